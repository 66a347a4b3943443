version: 2
sources:
  - name: paper
    schema: main
    tables:
      - name: paper_quality
        description: "The paper's Table 1, from `coassoc reproduce`: one row per algorithm and metric, in 2018."
        data_tests:
          - unique:
              name: paper_quality_has_one_row_per_key
              arguments: {column_name: "(analysis, algorithm, metric)"}
        columns:
          - &analysis {name: analysis, data_type: varchar, description: Name of the analysis.}
          - &algorithm {name: algorithm, data_type: varchar, description: "SLPA, MODN or IMAP, as the paper names them."}
          - {name: metric, data_type: varchar, description: "LM (link modularity), IED (internal edge density), AID (average internal degree), CR (cut ratio) or ZM (Z-modularity)."}
          - {name: value, data_type: double, description: "As cdlib computes it, without weights, so it differs from partition_scores. Null where undefined."}
          - {name: published, data_type: double, description: The paper's value.}
      - name: paper_communities
        description: "The paper's Figure 2 (i, ii), from `coassoc reproduce`: one row per algorithm and year."
        data_tests:
          - unique:
              name: paper_communities_has_one_row_per_key
              arguments: {column_name: "(analysis, algorithm, period)"}
        columns:
          - *analysis
          - *algorithm
          - {name: period, data_type: varchar, description: The year.}
          - {name: community_count, data_type: integer, description: "Number of communities, those of one member included."}
          - {name: largest_size, data_type: integer, description: Members of the largest community.}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: paper_entropies
        description: "The paper's Figure 2 (iii), from `coassoc reproduce`: one row per algorithm and country with an edge by 2015."
        data_tests:
          - unique:
              name: paper_entropies_has_one_row_per_key
              arguments: {column_name: "(analysis, algorithm, node)"}
        columns:
          - *analysis
          - *algorithm
          - {name: node, data_type: varchar, description: The country's id.}
          - {name: entropy_rate, data_type: double, description: "Eq. 4 over the windows that end in 2004 to 2015, in nats."}
          - {name: rank, data_type: integer, description: "Place on the sorted curve, from 1: the countries that a threshold here would keep."}
          - {name: is_kept, data_type: boolean, description: Whether the paper's threshold keeps the country.}
      - name: paper_scores
        description: "The paper's Table 2, from `coassoc reproduce`: one row per model and year forecast from 2015, with IMAP."
        data_tests:
          - unique:
              name: paper_scores_has_one_row_per_key
              arguments: {column_name: "(analysis, model, period)"}
          - holds:
              name: paper_scores_has_possible_values
              arguments:
                rule: >-
                  nmi between 0 and 1 and rand_index between 0 and 1 and together_count <= pair_count
        columns:
          - *analysis
          - {name: model, data_type: varchar, description: "var1 to var3, arma11 to arma32, or a control: constant (no pair is together) or persistence (as in 2015)."}
          - {name: period, data_type: varchar, description: The year forecast.}
          - {name: pair_count, data_type: integer, description: Pairs of countries that the filter keeps.}
          - {name: together_count, data_type: integer, description: Those of them that shared a community in the year.}
          - {name: nmi, data_type: double, description: "Normalized mutual information of the forecast, cut at 0.5, and the actual CAM."}
          - {name: published_nmi, data_type: double, description: The paper's value. Null for a control.}
          - {name: rand_index, data_type: double, description: Rand index of the same two labellings.}
          - {name: published_rand_index, data_type: double, description: The paper's value. Null for a control.}
          - {name: brier, data_type: double, description: "Mean squared error of the uncut forecast against the actual CAM, which the paper does not report."}
          - {name: period_date, data_type: date, description: First day of the period.}
      - name: paper_facts
        description: "One row per figure in the paper's text, from `coassoc reproduce`: network sizes and the two examples."
        data_tests:
          - unique:
              name: paper_facts_has_one_row_per_key
              arguments: {column_name: "(analysis, fact)"}
        columns:
          - *analysis
          - {name: fact, data_type: varchar, description: "Short name, such as kept_imap or australia_2018_forecast."}
          - {name: description, data_type: varchar, description: What is counted.}
          - {name: value, data_type: integer, description: Our value. Null if the country is not in the data.}
          - {name: published, data_type: integer, description: The paper's value.}
