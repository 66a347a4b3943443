version: 2
models:
  - name: int_earlier_rows
    description: One row per row that the analysis held before this load, with its fate, which is kept, replaced or cut off.
  - name: int_kept_loads
    description: One row per earlier load that still has rows, numbered after the new loads.
  - name: int_kept_rows
    description: The earlier rows that stay. A run adds them to input_rows before it cleans.
  - name: int_pair_versions
    description: One row per pair in a period that this load replaces rows of, with its weight before and after.
  - name: int_period_losses
    description: One row per period that would lose most of its rows, or pairs that held most of its weight.

unit_tests:
  - name: a_load_replaces_its_own_files_rows_and_the_dates_that_it_covers
    model: int_earlier_rows
    given:
      - input: source('state', 'reloads')
        rows: [{analysis: x, first_day: 2024-01-01, last_day: 2024-12-31, replaces_all: false}]
      - input: source('input', 'loads')
        rows: [{analysis: x, role: edges, sources_key: feb, checksum: new}]
      - input: source('state', 'earlier_loads')
        rows:
          - {analysis: x, load_id: 1, sources_key: jan, checksum: a}
          - {analysis: x, load_id: 2, sources_key: feb, checksum: b}
      - input: source('state', 'input_rows')
        rows:
          - {analysis: x, period: W05, observed_at: 2024-02-01}
          - {analysis: x, period: W05, observed_at: 2024-02-03}
      - input: source('state', 'earlier_rows')
        format: csv
        rows: |
          analysis,source,period,period_start,observed_at,load_id
          x,too early,W52,2023-12-25,2023-12-26,1
          x,same week,W05,2024-01-29,2024-01-31,1
          x,same days,W05,2024-01-29,2024-02-02,1
          x,same file,W09,2024-02-26,2024-02-27,2
    expect:
      format: csv
      rows: |
        source,fate
        too early,cut off
        same week,kept
        same days,replaced
        same file,replaced
