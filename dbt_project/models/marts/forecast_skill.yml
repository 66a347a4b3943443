version: 2
models:
  - name: forecast_skill
    description: One row per model, horizon and scope, with its gain over saying "same as last period".
    data_tests:
      - unique:
          name: forecast_skill_has_one_row_per_key
          arguments: {column_name: "(analysis, model, horizon, scope)"}
      - holds:
          name: forecast_skill_has_possible_values
          arguments:
            rule: >-
              skill <= 1 and skill_low <= skill_high
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: model, data_type: varchar, description: "Name of the forecast model."}
      - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
      - {name: scope, data_type: varchar, description: "all: every pair of the cutoff's nodes in backtest_nodes. persistent: of those marked persistent. weighted: all, each by the weight of its edges at the cutoff, with the Brier score only."}
      - {name: cutoff_count, data_type: integer, description: "Cutoffs at which the model was scored."}
      - {name: brier, data_type: double, description: "Mean Brier score over those cutoffs."}
      - {name: persistence_brier, data_type: double, description: "Persistence's mean Brier score over the same cutoffs."}
      - {name: skill, data_type: double, description: "1 - brier / persistence_brier. Null if persistence made no error."}
      - {name: skill_low, data_type: double, description: "Lower end of a 90% bootstrap interval over cutoffs. Null with fewer than three."}
      - {name: skill_high, data_type: double, description: "Upper end of that interval."}
      - {name: best_baseline, data_type: varchar, description: "Of persistence, window_mean, baseline_mean and var1, the other one that did best."}
      - {name: gain, data_type: double, description: "1 - the model's Brier score / that baseline's. Negative if the baseline wins, and null if it made no error."}
