version: 2
models:
  - name: revisions
    description: >-
      One row per run, period and pair whose weight as read changed when the period was loaded again.
    config: {meta: {accumulates: true}}
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: run_id, data_type: integer, description: The run that brought the change.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: source, data_type: varchar, description: Node that the row starts from.}
      - {name: target, data_type: varchar, description: Node that the row goes to.}
      - {name: previous_weight, data_type: double, description: Weight before. Null if there was none.}
      - {name: weight, data_type: double, description: Weight after. Null if there is none.}
      - {name: change, data_type: double, description: Weight after less weight before.}
      - {name: period_date, data_type: date, description: First day of the period.}
