version: 2
models:
  - name: community_attributes
    description: >-
      One row per period, community, attribute and value: what the community is made up of. Members that lack the attribute count in the whole.
    config: {materialized: view}
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: period, data_type: varchar, description: "Label of the period."}
      - {name: community, data_type: integer, description: "Lasting id of the community."}
      - {name: attribute, data_type: varchar, description: "Name of the attribute."}
      - {name: value, data_type: varchar, description: "Its value."}
      - {name: node_count, data_type: integer, description: "Members with that value."}
      - {name: node_share, data_type: double, description: "Their share of the members."}
      - {name: weight_share, data_type: double, description: "Their share of the community's strength."}
      - {name: period_date, data_type: date, description: First day of the period.}
