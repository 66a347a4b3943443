version: 2
models:
  - name: overlay_communities
    description: >-
      One row per period and pair of communities that are far apart yet strongly tied: the flagged rows of
      community_links. overlay_edges has the edges that carry each.
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: period, data_type: varchar, description: "Label of the period."}
      - {name: rank, data_type: integer, description: "Rank within the period, from 1 for the best evidence."}
      - {name: community_a, data_type: integer, description: "The community with the lower id."}
      - {name: label_a, data_type: varchar, description: "Its label."}
      - {name: community_b, data_type: integer, description: "The community with the higher id."}
      - {name: label_b, data_type: varchar, description: "Its label."}
      - {name: edge_count, data_type: integer, description: "Edges between the two, in either direction."}
      - {name: effective_edge_count, data_type: double, description: "As community_links.effective_edge_count."}
      - {name: link_strength, data_type: double, description: "Sum of those edges' weights."}
      - {name: normalized_strength, data_type: double, description: "link_strength over the product of the two sizes."}
      - {name: distance, data_type: double, description: "As community_links.distance."}
      - {name: distance_km, data_type: double, description: "Great-circle distance between the centroids. Null with --distance-by."}
      - {name: expected_strength, data_type: double, description: "As community_links.expected_strength."}
      - {name: distance_percentile, data_type: double, description: "As community_links.distance_percentile."}
      - {name: strength_percentile, data_type: double, description: "As community_links.strength_percentile."}
      - {name: excess, data_type: double, description: "link_strength over expected_strength."}
      - {name: evidence, data_type: double, description: "As community_links.evidence."}
      - {name: periods_lasted, data_type: integer, description: "As community_links.periods_lasted."}
      - {name: edge_distance, data_type: double, description: "As community_links.edge_distance."}
      - {name: edge_distance_percentile, data_type: double, description: "As community_links.edge_distance_percentile."}
      - {name: p_value, data_type: double, description: "As community_links.p_value."}
      - {name: q_value, data_type: double, description: "As community_links.q_value."}
      - {name: period_date, data_type: date, description: First day of the period.}
