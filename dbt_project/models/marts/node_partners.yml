version: 2
models:
  - name: node_partners
    description: >-
      co_associations from both sides, with names and regions: one row per period, node and partner.
      Filter on node.
    config: {materialized: view}
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: node, data_type: varchar, description: Id of the node.}
      - {name: name, data_type: varchar, description: Its name.}
      - {name: region, data_type: varchar, description: Its region.}
      - {name: partner, data_type: varchar, description: Id of the partner.}
      - {name: partner_name, data_type: varchar, description: The partner's name.}
      - {name: partner_region, data_type: varchar, description: The partner's region.}
      - {name: is_together, data_type: boolean, description: "Eq. 1, whether the two share a community in this period."}
      - name: pcam
        data_type: double
        description: >-
          Eq. 2, the share of the window's periods in which they do. Null until a full window exists.
      - {name: period_date, data_type: date, description: First day of the period.}
