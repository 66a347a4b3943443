version: 2
sources:
  - name: state
    description: >-
      What Python hands to dbt and is not for users. A transient table has rows only while a load is under way.
    schema: coassoc_state
    tables:
      - name: input_rows
        description: >-
          One row per row read, before cleaning. Kept so that a reload can replace some periods and leave the
          rest.
        columns: &rows
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: period_start, data_type: date, description: First day of the period.}
          - {name: source, data_type: varchar, description: Node that the row starts from.}
          - {name: target, data_type: varchar, description: Node that the row goes to.}
          - {name: weight, data_type: double, description: Sum of the chosen measures. Null when missing.}
          - {name: reason, data_type: varchar, description: "Why the reader set the row aside, if it did."}
          - {name: load_id, data_type: integer, description: The load that the row came from.}
          - {name: observed_at, data_type: timestamp, description: "The row's own date or time. Null if it stands for its whole period."}

      - name: earlier_rows
        description: The input_rows that the analysis held before this load.
        config: {meta: {transient: true}}
        columns: *rows

      - name: earlier_loads
        description: >-
          The loads that the analysis held before this one.
        config: {meta: {transient: true}}
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: load_id, data_type: integer, description: "As in loads."}
          - {name: role, data_type: varchar, description: "As in loads."}
          - {name: source, data_type: varchar, description: "As in loads."}
          - {name: checksum, data_type: varchar, description: "As in loads."}
          - {name: sources_key, data_type: varchar, description: "As in loads."}
          - {name: credit, data_type: varchar, description: "As in loads."}
          - {name: row_count, data_type: bigint, description: "As in loads."}

      - name: reloads
        description: >-
          One row for the load that is under way.
        config: {meta: {transient: true}}
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: run_id, data_type: integer, description: "Number of its run."}
          - {name: first_day, data_type: date, description: "Periods that start earlier are cut off by --from."}
          - {name: last_day, data_type: date, description: "Periods that start later are cut off by --to."}
          - {name: replaces_all, data_type: boolean, description: "Whether no earlier row can stay, as when the measure is another."}
          - {name: is_taken_over, data_type: boolean, description: "Whether unrelated data takes the name, so that the earlier records go too."}

      - name: input_places
        description: >-
          One row per node that the input or the country table describes.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: node, data_type: varchar, description: Id of the node.}
          - {name: name, data_type: varchar, description: Readable name.}
          - {name: region, data_type: varchar, description: Region.}
          - {name: latitude, data_type: double, description: Degrees north.}
          - {name: longitude, data_type: double, description: Degrees east.}
          - {name: attribute, data_type: double, description: The number that distance is measured along.}

      - name: input_attributes
        description: >-
          One row per node and attribute that the input gives.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: node, data_type: varchar, description: "Id of the node."}
          - {name: attribute, data_type: varchar, description: "Name of the attribute."}
          - {name: value, data_type: varchar, description: "Its value, as text."}

      - name: input_warnings
        description: >-
          Warnings found in Python, by the readers and the overlay step.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: node, data_type: varchar, description: Node concerned.}
          - {name: kind, data_type: varchar, description: Kind of warning.}
          - {name: message, data_type: varchar, description: The warning in words.}

      - name: memory_resets
        description: >-
          One row per period and node whose past the detector forgot, because its community had plainly changed.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: period, data_type: varchar, description: "Label of the period."}
          - {name: node, data_type: varchar, description: "Id of the node."}

      - name: membership_events
        description: >-
          One row where an id begins or ends. community_events adds surges and collapses.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: period, data_type: varchar, description: "Label of the period."}
          - {name: community, data_type: integer, description: "Lasting id of the community."}
          - {name: event, data_type: varchar, description: "birth, split, death or merge."}
          - {name: other_community, data_type: integer, description: "As in community_events."}
          - {name: moved_count, data_type: integer, description: "As in community_events."}

      - name: forecast_nodes
        description: >-
          One row per node whose pairs are forecast at some cutoff.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: node, data_type: varchar, description: "Id of the node."}

      - name: backtests
        description: >-
          One row per model, cutoff and horizon that was forecast and can be scored.
        columns:
          - {name: analysis, data_type: varchar, description: "Name of the analysis."}
          - {name: model, data_type: varchar, description: "Name of the forecast model."}
          - {name: cutoff, data_type: varchar, description: "Last period that the model was shown."}
          - {name: horizon, data_type: integer, description: "How many periods ahead it forecast."}
          - {name: period, data_type: varchar, description: "The period forecast."}

      - name: community_places
        description: One row per period and community, with where its located members are.
        data_tests:
          - unique:
              name: community_places_has_one_row_per_key
              arguments: {column_name: "(analysis, period, community)"}
          - holds:
              name: community_places_has_possible_values
              arguments:
                rule: >-
                  abs(latitude) <= 90 and abs(longitude) <= 180 and radius_km >= 0
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: period, data_type: varchar, description: Label of the period.}
          - {name: community, data_type: integer, description: Lasting id of the community.}
          - {name: latitude, data_type: double, description: "Latitude of the located members' centroid on the sphere, in degrees."}
          - {name: longitude, data_type: double, description: "Longitude of the located members' centroid on the sphere, in degrees."}
          - {name: radius_km, data_type: double, description: Median distance of the located members from the centroid.}
          - {name: located_count, data_type: integer, description: "Members with coordinates, or with the --distance-by attribute."}
          - {name: attribute_mean, data_type: double, description: Mean of the --distance-by attribute.}
          - {name: attribute_spread, data_type: double, description: Median distance of the members' attribute from its mean.}

      - name: community_pairs
        description: One row per period and pair of communities joined by an edge, as measured. community_links judges them.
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
          - {name: edge_distance, data_type: double, description: "Length of the edges between the two: the median by weight, over those with both ends located."}
          - {name: p_value, data_type: double, description: "Chance of so strong a link if distance alone were at work."}

      - name: job_results
        description: >-
          Results of the last run's jobs, which the next run reuses.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: fingerprint, data_type: varchar, description: Digest of the job's function and arguments.}
          - {name: code, data_type: varchar, description: Digest of the code that computed it.}
          - {name: result, data_type: blob, description: "The arrays, in numpy's npz format."}
