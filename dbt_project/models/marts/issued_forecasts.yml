version: 2
models:
  - name: issued_forecasts
    description: >-
      What each run forecast, kept: its 300 heaviest edges, 100 heaviest origins and hosts, and the overall total.
    config: {meta: {accumulates: true}}
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: run_id, data_type: integer, description: "The run that issued it."}
      - {name: measure, data_type: varchar, description: "What the weights were then."}
      - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
      - {name: period, data_type: varchar, description: "The period forecast."}
      - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
      - {name: kind, data_type: varchar, description: "edge, or a kind of total_forecasts."}
      - {name: source, data_type: varchar, description: "The edge's source, or the origin or node of a total."}
      - {name: target, data_type: varchar, description: "The edge's target, or the host of a total."}
      - {name: low, data_type: double, description: "The 10th percentile of the weight."}
      - {name: median, data_type: double, description: "The 50th percentile."}
      - {name: high, data_type: double, description: "The 90th percentile."}
      - {name: last_weight, data_type: double, description: "The weight in the last period that the model was shown."}
      - {name: probability, data_type: double, description: "For an edge, the chance that its ends share a community."}
      - {name: period_date, data_type: date, description: "First day of the period."}
