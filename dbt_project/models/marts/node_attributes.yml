version: 2
models:
  - name: node_attributes
    description: >-
      One row per node and attribute: the other columns of --locations, the attributes of a graph, and the region.
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: node, data_type: varchar, description: "Id of the node."}
      - {name: attribute, data_type: varchar, description: "Name of the attribute."}
      - {name: value, data_type: varchar, description: "Its value, as text."}
