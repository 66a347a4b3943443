version: 2
models:
  - name: node_stability
    description: >-
      One row per node: how much it moves between communities.
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: node, data_type: varchar, description: Id of the node.}
      - {name: period_count, data_type: integer, description: Periods in which it has an edge.}
      - {name: community_count, data_type: integer, description: Communities that it has been in.}
      - {name: change_count, data_type: integer, description: Times it changed community from one period to the next.}
      - name: flexibility
        data_type: double
        description: >-
          Share of its steps between consecutive periods that were changes. Null if it has no such
          step.
      - {name: firmness, data_type: double, description: Mean of memberships.firmness.}
