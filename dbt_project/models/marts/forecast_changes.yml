version: 2
models:
  - name: forecast_changes
    description: >-
      One row per forecast period and pair that may join or part, against the last period with data. Sort by
      change_probability * weight_at_stake for those that matter.
    config: {materialized: view}
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: period, data_type: varchar, description: "The forecast period."}
      - {name: horizon, data_type: integer, description: "Periods after the last one with data."}
      - {name: node_a, data_type: varchar, description: "The node whose id sorts first."}
      - {name: name_a, data_type: varchar, description: "Its name."}
      - {name: node_b, data_type: varchar, description: "The other node."}
      - {name: name_b, data_type: varchar, description: "Its name."}
      - {name: change, data_type: varchar, description: "part if the two are together now, otherwise join."}
      - {name: change_probability, data_type: double, description: "Chance that they have joined or parted by then."}
      - {name: weight_at_stake, data_type: double, description: "Weight of the edges between the two in the last period."}
      - {name: period_date, data_type: date, description: First day of the period.}
