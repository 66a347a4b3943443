version: 2
models:
  - name: top_targets
    description: One row per analysis, period and node among the ten that receive the most weight.
    columns:
      - name: received_weight
        description: Weight of the edges into the node. If a test of yours fails, nothing is published.
        data_tests:
          - not_null
