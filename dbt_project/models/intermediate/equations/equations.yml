version: 2
models:
  - name: int_windows
    description: One row per period and period of the window that ends there.
  - name: int_co_associations
    description: Eq. 1 and 2, one row per period and ordered pair that is together in its window.
  - name: int_cohorts
    description: One row per node that is forecast, with its cohort, the nodes that were in the same communities throughout.
  - name: int_cohort_pairs
    description: >-
      Eq. 1 and 2 as the forecasters read them: one row per period and pair of cohorts that is together in its window.
      A cohort paired with itself stands for any two of its nodes.
  - name: int_partner_sums
    description: One row per algorithm, period with a full window and node, with the sum of its PCAM with all others.
  - name: int_probabilities
    description: Eq. 3 as it stood at each cutoff, one row per algorithm, cutoff, period up to it and node. Filter on cutoff.
  - name: int_entropy_rates
    description: Eq. 4 as it stood at each cutoff, one row per algorithm, cutoff and node. Filter on cutoff.

unit_tests:
  - name: a_window_is_the_last_periods_and_is_null_until_it_is_full
    model: int_windows
    given:
      - input: source('input', 'analyses')
        rows: [{analysis: x, window_size: 2}]
      - input: source('input', 'periods')
        format: csv
        rows: |
          analysis,period,period_index,is_forecast
          x,2001,0,false
          x,2002,1,false
          x,2003,2,false
          x,2004,3,true
    expect:
      format: csv
      rows: |
        period,window_size,member_period
        2001,,2001
        2002,2,2001
        2002,2,2002
        2003,2,2002
        2003,2,2003

  - name: eq_1_marks_shared_communities_and_eq_2_averages_them
    model: int_co_associations
    given:
      - input: ref('int_windows')
        format: sql
        rows: |
          select 'x' as analysis, null::date as period_date, * from (
            values ('2001', null, '2001'), ('2002', 2, '2001'), ('2002', 2, '2002')
          ) as windows (period, window_size, member_period)
      - input: source('detection', 'memberships')
        format: csv
        rows: |
          analysis,period,node,community
          x,2001,a,1
          x,2001,b,1
          x,2001,c,1
          x,2002,a,1
          x,2002,b,1
          x,2002,c,2
          other,2002,z,1
    expect:
      format: csv
      rows: |
        period,member,partner,is_together,pcam
        2001,a,b,true,
        2001,b,a,true,
        2001,a,c,true,
        2001,c,a,true,
        2001,b,c,true,
        2001,c,b,true,
        2002,a,b,true,1
        2002,b,a,true,1
        2002,a,c,false,0.5
        2002,c,a,false,0.5
        2002,b,c,false,0.5
        2002,c,b,false,0.5

  - name: eq_3_divides_by_the_other_nodes_seen_by_the_cutoff
    model: int_probabilities
    given:
      - input: ref('int_partner_sums')
        rows: [{analysis: x, period: "2001", node: a, partner_sum: 1.5}]
      - input: source('input', 'periods')
        rows:
          - {analysis: x, period: "2001", period_index: 0, is_forecast: false}
          - {analysis: x, period: "2002", period_index: 1, is_forecast: false}
      - input: ref('int_node_strengths')
        format: csv
        rows: |
          analysis,period,node
          x,2001,a
          x,2001,b
          x,2001,c
          x,2002,a
          x,2002,d
          x,2002,e
    expect:
      format: csv
      rows: |
        cutoff,period,node,probability
        2001,2001,a,0.75
        2002,2001,a,0.375
