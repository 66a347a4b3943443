version: 2
models:
  - name: forecast_calibration
    description: One row per model, horizon and tenth of the probability scale, over all pairs and cutoffs.
    data_tests:
      - unique:
          name: forecast_calibration_has_one_row_per_key
          arguments: {column_name: "(analysis, model, horizon, bin)"}
      - holds:
          name: forecast_calibration_has_possible_values
          arguments:
            rule: >-
              observed_share between 0 and 1 and pair_count > 0
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: model, data_type: varchar, description: "Name of the forecast model."}
      - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
      - {name: bin, data_type: integer, description: "0 for probabilities under 0.1, up to 9 for those from 0.9."}
      - {name: mean_probability, data_type: double, description: "Mean forecast probability in the bin."}
      - {name: observed_share, data_type: double, description: "Share of the bin's pairs that did share a community."}
      - {name: pair_count, data_type: bigint, description: "Pairs in the bin, summed over cutoffs."}
