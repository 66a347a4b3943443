version: 2
models:
  - name: issued_outcomes
    description: >-
      The last of the issued_forecasts from each cutoff, for the periods that have since arrived, beside what happened.
    config: {materialized: view}
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: run_id, data_type: integer, description: "The run that issued it."}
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
      - {name: actual_weight, data_type: double, description: "The weight that the period turned out to have."}
      - {name: is_together, data_type: boolean, description: "Whether the edge's ends did share a community."}
      - {name: period_date, data_type: date, description: "First day of the period."}
