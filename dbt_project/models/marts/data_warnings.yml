version: 2
models:
  - name: data_warnings
    description: >-
      One row per thing in the data that could mislead.
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: "Period concerned, if it is one."}
      - {name: node, data_type: varchar, description: "Node concerned, if it is one."}
      - name: kind
        data_type: varchar
        description: >-
          Kind of warning, such as reporting_stopped, reporting_collapsed, exclusion_jump, mostly_unknown or
          provisional_period.
      - {name: message, data_type: varchar, description: The warning in words.}
      - {name: weight_at_stake, data_type: double, description: "The weight at stake, for a warning about a node."}
      - {name: period_date, data_type: date, description: First day of the period.}
