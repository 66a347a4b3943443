version: 2
sources:
  - name: input
    schema: main
    tables:
      - name: analyses
        description: >-
          One row per analysis: what it was made from, its parameters, and what was decided from the data.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: measure, data_type: varchar, description: "What the weights are, such as refugees + oip."}
          - name: quantity
            data_type: varchar
            description: >-
              For UNHCR data, stock (people present at year end), arrivals or applications. Otherwise
              weight, or count when the input had no weights.
          - name: grain
            data_type: varchar
            description: >-
              Length of a period: year, quarter, month, week, day, hour, span (such as 1990-1995), step for numbered periods,
              or all for an undated network.
          - {name: is_directed, data_type: boolean, description: Whether edges have a direction.}
          - {name: is_countries, data_type: boolean, description: "Whether nodes are countries, identified by ISO3 code."}
          - {name: is_synthetic, data_type: boolean, description: "True for the demo, whose places and numbers are generated."}
          - name: algorithm
            data_type: varchar
            description: >-
              The community detector whose results the other tables hold. Null when the data is only
              loaded.
          - {name: algorithm_reason, data_type: varchar, description: Why that detector was chosen.}
          - {name: window_size, data_type: integer, description: Periods averaged in the PCAM.}
          - {name: horizon, data_type: integer, description: Periods ahead that were asked for.}
          - {name: seed, data_type: bigint, description: Seed of every random choice.}
          - {name: min_weight, data_type: double, description: Edges lighter than this are excluded.}
          - {name: fill_gaps, data_type: integer, description: "Longest reporting gap that is filled, in periods."}
          - name: entropy_filter
            data_type: varchar
            description: >-
              Which entropy marks a node as persistent: partner, paper or none.
          - {name: threshold, data_type: double, description: Highest entropy of a persistent node.}
          - {name: model, data_type: varchar, description: The model that fills forecasts. Null when nothing was forecast.}
          - {name: backtests, data_type: integer, description: Cutoffs in the backtest.}
          - {name: draws, data_type: integer, description: Futures whose communities were simulated.}
          - {name: node_count, data_type: integer, description: Nodes with an edge in any period.}
          - name: forecast_node_count
            data_type: integer
            description: >-
              Nodes whose pairs are forecast. Fewer than node_count past the pair budget.
          - {name: located_share, data_type: double, description: Share of nodes with coordinates.}
          - {name: notes, data_type: varchar, description: "What was left out or narrowed, and why. One note per line."}
          - {name: parameters, data_type: varchar, description: "Every option of the run, as JSON."}
          - {name: memory, data_type: double, description: "How much earlier periods count in detection, from 0 to 1."}

      - name: runs
        description: >-
          One row per run that changed the analysis.
        config: {meta: {accumulates: true}}
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: run_id, data_type: integer, description: "Number of the run, from 1."}
          - {name: command, data_type: varchar, description: run or load.}
          - {name: started_at, data_type: timestamp, description: "When the run started, in UTC."}
          - {name: seconds, data_type: double, description: Time from the start until publication began.}
          - {name: stage_seconds, data_type: varchar, description: "Seconds spent in each stage, as JSON."}
          - {name: jobs_computed, data_type: integer, description: "Detection, forecast and overlay jobs that were computed."}
          - {name: jobs_reused, data_type: integer, description: Jobs whose results were taken from the run before.}
          - name: fingerprint
            data_type: varchar
            description: >-
              Digest of the data, options and code. A run with the same one changes nothing.
          - {name: format_version, data_type: integer, description: Version of the warehouse's layout.}
          - {name: versions, data_type: varchar, description: "Versions of coassoc and its main libraries, as JSON."}

      - name: loads
        description: >-
          One row per file or download that the analysis's current data comes from.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: load_id, data_type: integer, description: Number of the load within the analysis.}
          - {name: role, data_type: varchar, description: "edges, locations or partitions."}
          - {name: source, data_type: varchar, description: File name or address.}
          - {name: checksum, data_type: varchar, description: Digest of what was read.}
          - name: sources_key
            data_type: varchar
            description: Digest of the sources as they were named. Naming the same again replaces this load whole.
          - {name: credit, data_type: varchar, description: "Whom to credit for the data, and its licence, where known."}
          - {name: row_count, data_type: bigint, description: Rows read from it.}

      - name: periods
        description: >-
          One row per period of the calendar, gaps and forecast periods included.
        data_tests:
          - unique:
              name: periods_has_one_row_per_key
              arguments: {column_name: "(analysis, period)"}
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - name: period
            data_type: varchar
            description: >-
              Label such as 2018, 2018-Q1, 2018-03, 2018-W07 or 2018-03-05; all for an undated network.
          - {name: period_index, data_type: integer, description: "Position in the calendar, from 0."}
          - {name: period_start, data_type: date, description: First day of the period.}
          - {name: is_forecast, data_type: boolean, description: Whether the period lies after the data.}

      - name: excluded_locations
        description: >-
          One row per point of the locations file that was not used.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: node, data_type: varchar, description: Node that the point belongs to.}
          - {name: latitude, data_type: double, description: Latitude as given.}
          - {name: longitude, data_type: double, description: Longitude as given.}
          - {name: reason, data_type: varchar, description: Why it was not used.}
