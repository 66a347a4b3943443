version: 2
models:
  - name: edges
    description: >-
      One row per period and pair of nodes with a weight, after cleaning. An undirected edge appears once,
      with source < target.
    data_tests:
      - unique:
          name: edges_has_one_row_per_key
          arguments: {column_name: "(analysis, period, source, target)"}
      - holds:
          name: edges_has_possible_values
          arguments:
            rule: >-
              weight > 0 and isfinite(weight) and source != target
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: source, data_type: varchar, description: "Node that the edge starts from; for UNHCR data, the origin."}
      - {name: target, data_type: varchar, description: "Node that the edge goes to; for UNHCR data, the country of asylum."}
      - name: weight
        data_type: double
        description: >-
          Summed weight. analyses.quantity says whether it is a year-end stock or arrivals.
      - {name: is_filled, data_type: boolean, description: Whether --fill-gaps interpolated it.}
      - {name: period_date, data_type: date, description: First day of the period.}
