version: 2
models:
  - name: community_transitions
    description: >-
      One row per period and route that nodes took from their community in the period before.
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: The later period.}
      - name: from_community
        data_type: integer
        description: >-
          Community in the period before. Null for nodes that had no edge then.
      - {name: to_community, data_type: integer, description: Community in this period. Null for nodes that have no edge now.}
      - {name: node_count, data_type: integer, description: Nodes that took this route.}
      - {name: period_date, data_type: date, description: First day of the period.}
