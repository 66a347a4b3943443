version: 2
models:
  - name: overlay_edges
    description: One row per edge that carries an overlay pair.
    data_tests:
      - unique:
          name: overlay_edges_has_one_row_per_key
          arguments: {column_name: "(analysis, period, source, target)"}
      - holds:
          name: overlay_edges_has_possible_values
          arguments:
            rule: >-
              community_a < community_b and share between 0 and 1
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: community_a, data_type: integer, description: The community with the lower id.}
      - {name: community_b, data_type: integer, description: The community with the higher id.}
      - {name: source, data_type: varchar, description: "Node that the edge leaves, in either community."}
      - {name: target, data_type: varchar, description: "Node that the edge reaches, in the other community."}
      - {name: weight, data_type: double, description: Weight of the edge.}
      - {name: share, data_type: double, description: The edge's share of the pair's link_strength.}
      - {name: period_date, data_type: date, description: First day of the period.}
