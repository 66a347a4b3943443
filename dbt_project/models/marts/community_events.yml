version: 2
models:
  - name: community_events
    description: >-
      One row where a community's id begins (birth or split) or ends (death or merge), and one where the weight
      among its members jumps (surge) or falls away (collapse). The first period has none. Drift is no event, whether
      members move between continuing communities or one or two light ones leave or join a much larger community.
    data_tests:
      - unique:
          name: community_events_has_one_row_per_key
          arguments: {column_name: "(analysis, period, community, event)"}
      - holds:
          name: community_events_has_possible_values
          arguments:
            rule: >-
              (event in ('split', 'merge')) = (other_community is not null) and community != other_community
              and moved_count <= size
    columns:
      - {name: analysis, data_type: varchar, description: "Name of the analysis."}
      - {name: period, data_type: varchar, description: "The first period with the community (birth, split), without it (death, merge), or with the new weight."}
      - {name: community, data_type: integer, description: "Lasting id of the community."}
      - name: event
        data_type: varchar
        description: >-
          split: it is new, and at least half of it comes from one community. birth: it is new otherwise.
          merge: it ends, and at least half of it goes to one community. death: it ends otherwise.
          surge, collapse: event_edges has the edges behind it.
        data_tests:
          - accepted_values:
              name: an_event_is_one_of_six_kinds
              arguments:
                values: [birth, split, death, merge, surge, collapse]
      - {name: other_community, data_type: integer, description: "The community that it split from or merged into. Null for other events."}
      - {name: size, data_type: integer, description: "Its members in this period (birth, split, surge) or in the one before (death, merge, collapse)."}
      - {name: moved_count, data_type: integer, description: "Members that came from or went to the other community. Null for other events."}
      - {name: community_label, data_type: varchar, description: "The label of those members."}
      - {name: weight_before, data_type: double, description: "Weight among those members in the period before. Null for a birth or split."}
      - {name: weight_after, data_type: double, description: "Weight among those members in this period. Null for a death or merge."}
      - {name: period_date, data_type: date, description: First day of the period.}
