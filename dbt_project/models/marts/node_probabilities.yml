version: 2
models:
  - name: node_probabilities
    description: >-
      One row per node and period with a full window.
    data_tests:
      - holds:
          name: node_probabilities_has_possible_values
          arguments:
            rule: >-
              probability between 0 and 1
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: node, data_type: varchar, description: Id of the node.}
      - name: probability
        data_type: double
        description: >-
          Eq. 3, the node's mean PCAM with all other nodes of the analysis.
      - {name: period_date, data_type: date, description: First day of the period.}
