version: 2
sources:
  - name: overlay
    schema: main
    tables:
      - name: community_centralities
        description: One row per period and community, with its place in the undirected network whose nodes are communities and whose edges are community_links.
        data_tests:
          - unique:
              name: community_centralities_has_one_row_per_key
              arguments: {column_name: "(analysis, period, community)"}
          - holds:
              name: community_centralities_has_possible_values
              arguments:
                rule: >-
                  size > 0 and (degree > 0) = (strength > 0) and betweenness >= 0 and pagerank > 0
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: community, data_type: integer, description: Lasting id of the community.}
          - {name: size, data_type: integer, description: Number of members.}
          - {name: degree, data_type: integer, description: Number of communities that it is linked to.}
          - {name: strength, data_type: double, description: Sum of the link_strength of its links.}
          - {name: betweenness, data_type: double, description: "Share of the shortest paths between other communities that pass through it, ignoring weights. Estimated on large networks."}
          - {name: pagerank, data_type: double, description: "PageRank weighted by link_strength, with damping 0.85. Sums to 1 in a period."}
          - {name: period_date, data_type: date, description: First day of the period.}

      - name: community_networks
        description: One row per period with edges, describing its network of communities. An exponent is null with fewer than ten values or three distinct ones.
        data_tests:
          - unique:
              name: community_networks_has_one_row_per_key
              arguments: {column_name: "(analysis, period)"}
          - holds:
              name: community_networks_has_possible_values
              arguments:
                rule: >-
                  component_count between 1 and community_count and located_count <= node_count and
                  distance_decay >= 0
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: node_count, data_type: integer, description: Nodes with an edge.}
          - {name: located_count, data_type: integer, description: "Those with coordinates, or with the --distance-by attribute."}
          - {name: community_count, data_type: integer, description: Number of communities.}
          - {name: link_count, data_type: integer, description: Pairs of communities joined by an edge.}
          - {name: component_count, data_type: integer, description: Connected components. A community with no link is one.}
          - {name: assortativity, data_type: double, description: Correlation of the degrees at the two ends of a link. Null if they are all equal.}
          - {name: betweenness_source_count, data_type: integer, description: Communities that betweenness started paths from. It is exact if this is community_count.}
          - {name: distance_decay, data_type: double, description: Gravity expects link strength to fall with distance to this power. Null if it could not be fitted.}
          - {name: size_exponent, data_type: double, description: "Maximum-likelihood exponent of a discrete power law of community sizes, from the smallest size up."}
          - {name: size_histogram_exponent, data_type: double, description: Minus the slope of a least-squares line through the log-log histogram of sizes.}
          - {name: size_histogram_correlation, data_type: double, description: Absolute correlation of that histogram's points.}
          - {name: degree_exponent, data_type: double, description: "As size_exponent, for the degrees of linked communities."}
          - {name: degree_histogram_exponent, data_type: double, description: "As size_histogram_exponent, for degrees."}
          - {name: degree_histogram_correlation, data_type: double, description: "As size_histogram_correlation, for degrees."}
          - {name: period_date, data_type: date, description: First day of the period.}

      - name: community_robustness
        description: One row per period and share of communities removed, with how much of the community network still holds together.
        data_tests:
          - unique:
              name: community_robustness_has_one_row_per_key
              arguments: {column_name: "(analysis, period, removed_share)"}
          - holds:
              name: community_robustness_has_possible_values
              arguments:
                rule: >-
                  largest_share_without_hubs between 0 and 1 and largest_share_without_random between 0 and
                  1
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: removed_share, data_type: double, description: "Share of the communities removed, from 0 to 0.5."}
          - {name: removed_count, data_type: integer, description: "That share as a number of communities, rounded down."}
          - {name: largest_share_without_hubs, data_type: double, description: Share of all communities in the largest component once those of highest degree are removed.}
          - {name: largest_share_without_random, data_type: double, description: "The same with random communities removed, as the mean of five draws."}
          - {name: period_date, data_type: date, description: First day of the period.}
