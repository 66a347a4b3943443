version: 2
models:
  - name: event_edges
    description: >-
      The edges that drove each surge and collapse: up to ten, those that moved most.
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: period, data_type: varchar, description: "Label of the period."}
      - {name: community, data_type: integer, description: "Lasting id of the community."}
      - {name: event, data_type: varchar, description: "surge or collapse."}
      - {name: rank, data_type: integer, description: "From 1 for the edge that moved most."}
      - {name: source, data_type: varchar, description: "Node that the edge starts from."}
      - {name: target, data_type: varchar, description: "Node that the edge goes to."}
      - {name: previous_weight, data_type: double, description: "Its weight in the period before, or 0."}
      - {name: weight, data_type: double, description: "Its weight in this period, or 0."}
      - {name: share, data_type: double, description: "Its change over the community's. Above 1 if other edges moved the other way."}
      - {name: period_date, data_type: date, description: First day of the period.}
