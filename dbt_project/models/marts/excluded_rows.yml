version: 2
models:
  - name: excluded_rows
    description: >-
      What was read but is not in edges. In each period its weights and those of the unfilled edges add up
      to what was read.
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: source, data_type: varchar, description: Node that the row starts from.}
      - {name: target, data_type: varchar, description: Node that the row goes to.}
      - {name: weight, data_type: double, description: Weight left out. Null when it was missing.}
      - name: reason
        data_type: varchar
        description: >-
          Why: self loop, unknown, stateless, blank node, zero weight, missing weight, listed both
          ways, below min weight, total, part of a total, appeal, repeat claim, or
          superseded or duplicate where files overlap.
      - {name: period_date, data_type: date, description: First day of the period.}
