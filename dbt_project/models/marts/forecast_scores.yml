version: 2
models:
  - name: forecast_scores
    description: One row per model, cutoff, horizon and scope, comparing backtest_forecasts with co_associations.
    data_tests:
      - unique:
          name: forecast_scores_has_one_row_per_key
          arguments: {column_name: "(analysis, model, cutoff, horizon, scope)"}
      - holds:
          name: forecast_scores_has_possible_values
          arguments:
            rule: >-
              brier between 0 and 1 and pcam_mse between 0 and 1 and nmi between 0 and 1 and pair_count > 0
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: model, data_type: varchar, description: "Name of the forecast model."}
      - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
      - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
      - {name: scope, data_type: varchar, description: "all: every pair of the cutoff's nodes in backtest_nodes. persistent: of those marked persistent. weighted: all, each by the weight of its edges at the cutoff, with the Brier score only."}
      - {name: brier, data_type: double, description: "Mean of (probability - is_together) squared. Lower is better."}
      - {name: pcam_mse, data_type: double, description: "Mean squared error of pcam."}
      - {name: nmi, data_type: double, description: "Normalized mutual information of probability >= 0.5 and is_together, as labels of the pairs."}
      - {name: rand_index, data_type: double, description: "Rand index of the same two labellings."}
      - {name: adjusted_rand_index, data_type: double, description: "The Rand index adjusted for chance."}
      - {name: pair_count, data_type: bigint, description: "Pairs in the scope, absent ones included."}
      - {name: cutoff_date, data_type: date, description: First day of the cutoff period.}
