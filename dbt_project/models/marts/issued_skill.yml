version: 2
models:
  - name: issued_skill
    description: >-
      One row per kind and horizon: the record of the forecasts that were really issued, to set beside weight_skill.
    config: {materialized: view}
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: kind, data_type: varchar, description: "edge, or a kind of total_forecasts."}
      - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
      - {name: cutoff_count, data_type: bigint, description: "Cutoffs that they were issued at."}
      - {name: forecast_count, data_type: bigint, description: "Forecasts scored."}
      - {name: coverage, data_type: double, description: "Share of outcomes from low to high. It is meant to be 0.8."}
      - {name: absolute_error, data_type: double, description: "The median's mean absolute error."}
      - {name: no_change_error, data_type: double, description: "That of saying that nothing changes."}
      - {name: brier, data_type: double, description: "Brier score of probability. Null for totals."}
