version: 2
models:
  - name: community_links
    description: One row per period and pair of communities joined by an edge, with the figures that decide whether it is an overlay pair.
    data_tests:
      - unique:
          name: community_links_has_one_row_per_key
          arguments: {column_name: "(analysis, period, community_a, community_b)"}
      - holds:
          name: community_links_has_possible_values
          arguments:
            rule: >-
              community_a < community_b and edge_count > 0 and link_strength > 0 and distance >= 0 and
              is_overlay = (overlay_rank is not null) and is_overlay = (periods_lasted is not null)
    columns:
      - {name: analysis, data_type: varchar, description: Name of the analysis.}
      - {name: period, data_type: varchar, description: Label of the period.}
      - {name: community_a, data_type: integer, description: The community with the lower id.}
      - {name: community_b, data_type: integer, description: The community with the higher id.}
      - {name: edge_count, data_type: integer, description: "Edges between the two, in either direction."}
      - {name: effective_edge_count, data_type: double, description: "Squared sum of those edges' weights over their sum of squares: edge_count if they are equal, near 1 if one dominates."}
      - {name: link_strength, data_type: double, description: Sum of those edges' weights.}
      - {name: normalized_strength, data_type: double, description: link_strength over the product of the two sizes.}
      - {name: distance, data_type: double, description: "Distance between the centroids, in km or in the units of the --distance-by attribute. Null if either is unlocated."}
      - {name: distance_km, data_type: double, description: Great-circle distance between the centroids. Null with --distance-by.}
      - {name: is_separate, data_type: boolean, description: "The distance exceeds the sum of the radii, and each centroid rests on three members or half of them."}
      - {name: expected_strength, data_type: double, description: The link_strength that the period's gravity model expects. Null if unlocated or not fitted.}
      - {name: distance_percentile, data_type: double, description: "Share of the period's other located links that are shorter, from 0 to 1."}
      - {name: strength_percentile, data_type: double, description: "Share of the period's other links with a lower normalized_strength, from 0 to 1."}
      - {name: excess, data_type: double, description: link_strength over expected_strength.}
      - {name: evidence, data_type: double, description: "How far link_strength is above expected_strength, in standard deviations of a Poisson count of effective edges."}
      - {name: is_overlay, data_type: boolean, description: "The pair is separate, passes the four --overlay thresholds and has a q_value of at most 0.05."}
      - {name: overlay_rank, data_type: integer, description: "Rank by evidence among the period's overlay pairs, from 1. Null for other links."}
      - {name: periods_lasted, data_type: integer, description: "Consecutive periods, up to and including this one, in which it was an overlay pair. Null for other links."}
      - {name: edge_distance, data_type: double, description: "Length of the edges between the two: the median by weight, over those with both ends located."}
      - {name: edge_distance_percentile, data_type: double, description: "As distance_percentile, for edge_distance, or for distance where that is unknown."}
      - {name: p_value, data_type: double, description: "Chance of so strong a link if distance alone were at work."}
      - {name: q_value, data_type: double, description: "p_value adjusted for the number of pairs (Benjamini-Hochberg). Null unless the pair passes every other condition."}
      - {name: period_date, data_type: date, description: First day of the period.}
