version: 2
models:
  - name: weight_skill
    description: >-
      One row per kind of weight, horizon and scope: how the backtest of edges and totals went.
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: kind, data_type: varchar, description: "edge, or a kind of total_forecasts."}
      - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
      - {name: scope, data_type: varchar, description: "all: those with any weight at the cutoff. from 1000: those with at least 1,000."}
      - {name: forecast_count, data_type: bigint, description: "Forecasts scored."}
      - {name: coverage, data_type: double, description: "Share of outcomes from low to high. It is meant to be 0.8."}
      - {name: absolute_error, data_type: double, description: "The median's mean absolute error."}
      - {name: no_change_error, data_type: double, description: "That of saying that nothing changes."}
