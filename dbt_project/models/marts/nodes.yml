version: 2
models:
  - name: nodes
    description: >-
      One row per node with an edge in any period.
    data_tests:
      - unique:
          name: nodes_has_one_row_per_key
          arguments: {column_name: "(analysis, node)"}
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: node, data_type: varchar, description: Id of the node; ISO3 for a country.}
      - {name: name, data_type: varchar, description: "Readable name, or else the id."}
      - {name: region, data_type: varchar, description: "Region, where known."}
      - {name: latitude, data_type: double, description: "Degrees north; for a country, of its population-weighted centre."}
      - {name: longitude, data_type: double, description: Degrees east.}
      - {name: attribute, data_type: double, description: Value of the column named by --distance-by.}
