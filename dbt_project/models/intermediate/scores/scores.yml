version: 2
models:
  - name: int_backtest_scopes
    description: One row per cutoff, horizon and scope, with its number of pairs and what became of them.
  - name: int_backtest_bins
    description: Sums over the pairs of each model, cutoff, horizon, scope and tenth of the scale, in one or more rows.
  - name: int_weighted_scores
    description: One row per model, cutoff and horizon, with each pair weighted by its edges at the cutoff.
