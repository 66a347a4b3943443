version: 2
models:
  - name: co_associations
    description: >-
      One row per period and pair of nodes that share a community in its window; an absent pair means
      zero. It is computed when asked, so on a network with very large communities use node_partners for
      one node at a time.
    config: {materialized: view}
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: node_a, data_type: varchar, description: The node whose id sorts first.}
      - {name: node_b, data_type: varchar, description: The other node.}
      - {name: is_together, data_type: boolean, description: "Eq. 1, whether the two share a community in this period."}
      - name: pcam
        data_type: double
        description: >-
          Eq. 2, the share of the window's periods in which they do. Null until a full window exists.
      - {name: period_date, data_type: date, description: First day of the period.}
