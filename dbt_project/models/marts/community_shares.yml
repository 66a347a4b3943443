version: 2
models:
  - name: community_shares
    description: >-
      One row per period, node and community that it has an edge into, its own included: how a node belongs to several. A node's shares add up to 1.
    config: {materialized: view}
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: period, data_type: varchar, description: "Label of the period."}
      - {name: node, data_type: varchar, description: "Id of the node."}
      - {name: community, data_type: integer, description: "Lasting id of the community."}
      - {name: share, data_type: double, description: "The part of the node's weight, in and out, that is tied to the community's members."}
      - {name: weight, data_type: double, description: "That weight."}
      - {name: period_date, data_type: date, description: First day of the period.}
