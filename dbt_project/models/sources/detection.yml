version: 2
sources:
  - name: detection
    schema: main
    tables:
      - name: memberships
        description: >-
          One row per period and node with an edge in it: the community that the selected algorithm puts it
          in.
        data_tests:
          - unique:
              name: memberships_has_one_row_per_key
              arguments: {column_name: "(analysis, period, node)"}
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: node, data_type: varchar, description: Id of the node.}
          - {name: community, data_type: integer, description: Id of the community. It lasts across periods and is never reused.}
          - name: firmness
            data_type: double
            description: >-
              How firmly the node belongs, from 0 to 1: the mean Jaccard index of its community and the
              one it gets with other seeds and weights shaken by about 10%. Null on very large snapshots.
          - {name: period_date, data_type: date, description: First day of the period.}

      - name: candidate_memberships
        description: >-
          One row per candidate algorithm, period and node. Filter on algorithm, or counts double.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: algorithm, data_type: varchar, description: The candidate.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: node, data_type: varchar, description: Id of the node.}
          - {name: community, data_type: integer, description: Number of the community within this algorithm and period only.}
          - {name: period_date, data_type: date, description: First day of the period.}

      - name: partition_scores
        description: >-
          One row per candidate algorithm and period with edges: the quality of its partition.
        data_tests:
          - holds:
              name: partition_scores_has_possible_values
              arguments:
                rule: >-
                  modularity between -1 and 1 and internal_edge_density <= 1 and cut_ratio <= 1
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: algorithm, data_type: varchar, description: The candidate.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: is_selected, data_type: boolean, description: Whether this algorithm won.}
          - {name: community_count, data_type: integer, description: "Communities, single nodes included."}
          - {name: largest_share, data_type: double, description: Share of the period's nodes in the largest community.}
          - {name: singleton_share, data_type: double, description: Share of the period's nodes that are alone.}
          - {name: modularity, data_type: double, description: Weighted modularity; Leicht and Newman's on a directed network.}
          - name: erdos_renyi_modularity
            data_type: double
            description: >-
              Share of weight inside communities, less the share of node pairs inside them.
          - name: z_modularity
            data_type: double
            description: >-
              Modularity over its standard deviation by chance (ZM). Null for one community.
          - {name: link_modularity, data_type: double, description: Nicosia's link modularity (LM).}
          - name: internal_edge_density
            data_type: double
            description: >-
              Mean over communities of the share of possible inner edges that exist (IED).
          - name: average_internal_degree
            data_type: double
            description: >-
              Mean over communities of inner edges per member, in and out (AID).
          - name: cut_ratio
            data_type: double
            description: >-
              Mean over communities of the share of possible edges to and from outside that exist (CR).
              Lower is better.
          - name: distance_modularity
            data_type: double
            description: >-
              Modularity against a null model that decays with distance. Null without locations or past
              its size limit.
          - name: seed_agreement
            data_type: double
            description: >-
              Mean Jaccard index of each node's community under two seeds. Null unless algorithms were
              compared.
          - {name: memory, data_type: double, description: "How much earlier periods counted: the best value for this algorithm, if several were tried."}
          - {name: period_date, data_type: date, description: First day of the period.}

      - name: candidate_scores
        description: >-
          One row per algorithm and memory that auto tried.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: algorithm, data_type: varchar, description: "The candidate."}
          - {name: memory, data_type: double, description: "How much earlier periods counted."}
          - {name: next_period_score, data_type: double, description: "How well each period's partition explains the next period's edges, in nats. Higher is better."}
          - {name: largest_share, data_type: double, description: "Mean share of the nodes in the largest community."}
          - {name: is_selected, data_type: boolean, description: "Whether it won."}
