version: 2
models:
  - name: communities
    description: >-
      One row per period and community of the selected algorithm.
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: period, data_type: varchar, description: "Label of the period."}
      - {name: community, data_type: integer, description: "Id of the community. It lasts across periods."}
      - {name: label, data_type: varchar, description: "Names of the three members with the most weight in this period."}
      - {name: size, data_type: integer, description: "Number of members."}
      - {name: latitude, data_type: double, description: "Latitude of the located members' centroid on the sphere, in degrees."}
      - {name: longitude, data_type: double, description: "Longitude of the located members' centroid on the sphere, in degrees."}
      - {name: radius_km, data_type: double, description: "Median distance of the located members from the centroid."}
      - {name: located_count, data_type: integer, description: "Members with coordinates, or with the --distance-by attribute."}
      - {name: attribute_mean, data_type: double, description: "Mean of the --distance-by attribute."}
      - {name: attribute_spread, data_type: double, description: "Median distance of the members' attribute from its mean."}
      - {name: strength, data_type: double, description: "Weight of the members' edges, in and out."}
      - {name: firmness, data_type: double, description: "Mean firmness of the members."}
      - {name: inner_weight, data_type: double, description: "Weight of the edges with both ends inside it."}
      - {name: weight_rank, data_type: integer, description: "Place among the period's communities by inner_weight, from 1."}
      - {name: period_date, data_type: date, description: First day of the period.}
