version: 2
sources:
  - name: forecast
    schema: main
    tables:
      - name: node_entropies
        description: One row per node, with how steadily it keeps its company over all full windows.
        data_tests:
          - unique:
              name: node_entropies_has_one_row_per_key
              arguments: {column_name: "(analysis, node)"}
          - holds:
              name: node_entropies_has_possible_values
              arguments:
                rule: >-
                  entropy_rate >= 0 and coalesce(partner_entropy, 0) >= 0
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: node, data_type: varchar, description: "The node's id."}
          - {name: entropy_rate, data_type: double, description: "Eq. 4, the sum over windows of -p ln p, in nats."}
          - {name: partner_entropy, data_type: double, description: "Sum of -P ln P over the node's pairs and windows, divided by the sum of P, in nats. 0 means the same partners throughout; null, that it never had one."}
          - {name: is_persistent, data_type: boolean, description: "Whether the entropy filter keeps the node."}
      - name: forecasts
        description: One row per future period and pair, from the first model asked for. An absent pair means zero.
        data_tests:
          - unique:
              name: forecasts_has_one_row_per_key
              arguments: {column_name: "(analysis, period, node_a, node_b)"}
          - holds:
              name: forecasts_has_possible_values
              arguments:
                rule: >-
                  node_a < node_b and probability between 0 and 1 and coalesce(pcam, 0) between 0 and 1
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: node_a, data_type: varchar, description: "The pair's first node, in the order of ids."}
          - {name: node_b, data_type: varchar, description: "The pair's second node."}
          - {name: probability, data_type: double, description: "Chance that the pair shares a community in the period."}
          - {name: pcam, data_type: double, description: "Forecast of Eq. 2, the share of the window spent together. Null until a full window exists."}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: backtest_forecasts
        description: One row per model, cutoff, horizon and pair, forecast from data up to the cutoff alone. An absent pair means zero.
        data_tests:
          - holds:
              name: backtest_forecasts_has_possible_values
              arguments:
                rule: >-
                  node_a < node_b and probability between 0 and 1 and coalesce(pcam, 0) between 0 and 1
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: model, data_type: varchar, description: "Name of the forecast model."}
          - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: node_a, data_type: varchar, description: "The pair's first node, in the order of ids."}
          - {name: node_b, data_type: varchar, description: "The pair's second node."}
          - {name: probability, data_type: double, description: "Chance that the pair shares a community in the period."}
          - {name: pcam, data_type: double, description: "Forecast of Eq. 2, the share of the window spent together. Null until a full window exists."}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: backtest_nodes
        description: One row per cutoff and node forecast at it. Scores are means over all pairs of these nodes.
        data_tests:
          - unique:
              name: backtest_nodes_has_one_row_per_key
              arguments: {column_name: "(analysis, cutoff, node)"}
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
          - {name: node, data_type: varchar, description: "The node's id."}
          - {name: is_persistent, data_type: boolean, description: "Whether the entropy filter, refitted at the cutoff, keeps the node."}
          - {name: cutoff_date, data_type: date, description: First day of the cutoff period.}
      - name: node_forecasts
        description: One row per future period and node forecast.
        data_tests:
          - unique:
              name: node_forecasts_has_one_row_per_key
              arguments: {column_name: "(analysis, period, node)"}
          - holds:
              name: node_forecasts_has_possible_values
              arguments:
                rule: >-
                  expected_size >= 1 and size_low between 1 and size_high and coalesce(change_probability,
                  0) between 0 and 1
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: node, data_type: varchar, description: "The node's id."}
          - {name: expected_size, data_type: double, description: "Expected size of the node's community, itself included."}
          - {name: size_low, data_type: integer, description: "Lower end of the 80% interval for that size, inclusive."}
          - {name: size_high, data_type: integer, description: "Upper end of the 80% interval, inclusive."}
          - {name: change_probability, data_type: double, description: "Chance that the node has another community id than in the last period, if it has an edge. Null if it had none in the last period."}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: backtest_node_forecasts
        description: One row per cutoff, horizon and node, from the first model asked for, beside what happened.
        data_tests:
          - unique:
              name: backtest_node_forecasts_has_one_row_per_key
              arguments: {column_name: "(analysis, cutoff, horizon, node)"}
          - holds:
              name: backtest_node_forecasts_has_possible_values
              arguments:
                rule: >-
                  expected_size >= 1 and size_low between 1 and size_high and coalesce(change_probability,
                  0) between 0 and 1
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: node, data_type: varchar, description: "The node's id."}
          - {name: expected_size, data_type: double, description: "Expected size of the node's community, itself included."}
          - {name: size_low, data_type: integer, description: "Lower end of the 80% interval for that size, inclusive."}
          - {name: size_high, data_type: integer, description: "Upper end of the 80% interval, inclusive."}
          - {name: change_probability, data_type: double, description: "Chance that the node has another community id than at the cutoff, if it has an edge. Null if it had none at the cutoff."}
          - {name: actual_size, data_type: integer, description: "Size of the node's community in the period. Null if it had no edge."}
          - {name: has_changed, data_type: boolean, description: "Whether its community id differs from that at the cutoff. Null if it lacks either."}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: forecast_memberships
        description: One row per future period and node, in the partition that agrees best with the forecast probabilities.
        data_tests:
          - unique:
              name: forecast_memberships_has_one_row_per_key
              arguments: {column_name: "(analysis, period, node)"}
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: node, data_type: varchar, description: "The node's id."}
          - {name: community, data_type: integer, description: "The lasting id of the community that it continues, or else a new id."}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: model_fits
        description: One row per model, cutoff and fact about the fit. The last period stands as the cutoff of the published forecast.
        data_tests:
          - unique:
              name: model_fits_has_one_row_per_key
              arguments: {column_name: "(analysis, model, cutoff, parameter)"}
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: model, data_type: varchar, description: "Name of the forecast model."}
          - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
          - {name: parameter, data_type: varchar, description: "ar_order, ma_order, distinct_series, failed_fits, draws, training_cutoffs, or weight_h1_STATE_PART for a blend weight at horizon 1."}
          - {name: value, data_type: double, description: "Its value."}
          - {name: cutoff_date, data_type: date, description: First day of the cutoff period.}
      - name: scenario_forecasts
        description: One row per scenario, future period and pair, with the ensemble's forecast if some corridors were changed. Not a causal claim.
        data_tests:
          - unique:
              name: scenario_forecasts_has_one_row_per_key
              arguments: {column_name: "(analysis, scenario, period, node_a, node_b)"}
          - holds:
              name: scenario_forecasts_has_possible_values
              arguments:
                rule: >-
                  node_a < node_b and probability between 0 and 1 and baseline_probability between 0 and 1
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: scenario, data_type: varchar, description: "Name of the scenario."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: node_a, data_type: varchar, description: "The pair's first node, in the order of ids."}
          - {name: node_b, data_type: varchar, description: "The pair's second node."}
          - {name: baseline_probability, data_type: double, description: "The ensemble's plain forecast."}
          - {name: probability, data_type: double, description: "The forecast under the scenario, on the same random draws. It is the plain one unless the move stands out from the detector's noise."}
          - {name: change, data_type: double, description: "probability - baseline_probability."}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: edge_forecasts
        description: >-
          One row per future period and edge of the last 12 periods whose 90th percentile is above zero. Percentiles do not add up: see total_forecasts.
        data_tests:
          - holds:
              name: edge_forecasts_has_ordered_quantiles
              arguments: {rule: low >= 0 and median between low and high and isfinite(high)}
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: source, data_type: varchar, description: "Node that the edge starts from."}
          - {name: target, data_type: varchar, description: "Node that the edge goes to."}
          - {name: low, data_type: double, description: "The 10th percentile of the weight."}
          - {name: median, data_type: double, description: "The 50th percentile."}
          - {name: high, data_type: double, description: "The 90th percentile."}
          - {name: period_date, data_type: date, description: "First day of the period."}
      - name: total_forecasts
        description: >-
          One row per future period and total, from the sums over each simulated network, new edges included.
        data_tests:
          - holds:
              name: total_forecasts_has_ordered_quantiles
              arguments: {rule: low >= 0 and median between low and high and isfinite(high)}
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: kind, data_type: varchar, description: "origin or host (node, if undirected): the weight from or to a node. community: that among the members that it had in the last period. overall: all of it."}
          - {name: node, data_type: varchar, description: "The node, for its total."}
          - {name: community, data_type: integer, description: "The community, for its total."}
          - {name: low, data_type: double, description: "The 10th percentile of the weight."}
          - {name: median, data_type: double, description: "The 50th percentile."}
          - {name: high, data_type: double, description: "The 90th percentile."}
          - {name: last_weight, data_type: double, description: "The weight in the last period that the model was shown."}
          - {name: period_date, data_type: date, description: "First day of the period."}
      - name: backtest_edge_forecasts
        description: >-
          As edge_forecasts, from the data up to each cutoff alone.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: source, data_type: varchar, description: "Node that the edge starts from."}
          - {name: target, data_type: varchar, description: "Node that the edge goes to."}
          - {name: low, data_type: double, description: "The 10th percentile of the weight."}
          - {name: median, data_type: double, description: "The 50th percentile."}
          - {name: high, data_type: double, description: "The 90th percentile."}
          - {name: period_date, data_type: date, description: "First day of the period."}
      - name: backtest_total_forecasts
        description: >-
          As total_forecasts, from the data up to each cutoff alone, beside what happened.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: kind, data_type: varchar, description: "origin or host (node, if undirected): the weight from or to a node. community: that among the members that it had in the last period. overall: all of it."}
          - {name: node, data_type: varchar, description: "The node, for its total."}
          - {name: community, data_type: integer, description: "The community, for its total."}
          - {name: low, data_type: double, description: "The 10th percentile of the weight."}
          - {name: median, data_type: double, description: "The 50th percentile."}
          - {name: high, data_type: double, description: "The 90th percentile."}
          - {name: last_weight, data_type: double, description: "The weight in the last period that the model was shown."}
          - {name: actual_weight, data_type: double, description: "The weight that the period turned out to have."}
          - {name: period_date, data_type: date, description: "First day of the period."}
      - name: scenario_edge_forecasts
        description: >-
          As edge_forecasts, under a scenario.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: scenario, data_type: varchar, description: "Name of the scenario."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: source, data_type: varchar, description: "Node that the edge starts from."}
          - {name: target, data_type: varchar, description: "Node that the edge goes to."}
          - {name: low, data_type: double, description: "The 10th percentile of the weight."}
          - {name: median, data_type: double, description: "The 50th percentile."}
          - {name: high, data_type: double, description: "The 90th percentile."}
          - {name: baseline_median, data_type: double, description: "The plain forecast's median."}
          - {name: period_date, data_type: date, description: "First day of the period."}
      - name: scenario_total_forecasts
        description: >-
          As total_forecasts, under a scenario.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: scenario, data_type: varchar, description: "Name of the scenario."}
          - {name: period, data_type: varchar, description: "The period forecast."}
          - {name: horizon, data_type: integer, description: "How many periods ahead that is."}
          - {name: kind, data_type: varchar, description: "origin or host (node, if undirected): the weight from or to a node. community: that among the members that it had in the last period. overall: all of it."}
          - {name: node, data_type: varchar, description: "The node, for its total."}
          - {name: community, data_type: integer, description: "The community, for its total."}
          - {name: low, data_type: double, description: "The 10th percentile of the weight."}
          - {name: median, data_type: double, description: "The 50th percentile."}
          - {name: high, data_type: double, description: "The 90th percentile."}
          - {name: baseline_median, data_type: double, description: "The plain forecast's median."}
          - {name: period_date, data_type: date, description: "First day of the period."}
