name: coassoc
profile: coassoc
require-dbt-version: ">=1.12.0"

flags:
  send_anonymous_usage_stats: false
  # Hints write to ~/.dbt, and recommend a parser that is not installed.
  hints_enabled: false

vars:
  format_version: 2

on-run-start:
  - "{{ prepare_warehouse() }}"

# A run builds one analysis in memory (the target `build`), where intermediate tables save work. The warehouse
# holds every analysis, and there they are views, which take no room.
models:
  coassoc:
    +materialized: "{{ 'fresh_table' if target.name == 'build' else 'table' }}"
    +persist_docs:
      relation: "{{ target.name != 'build' }}"
      columns: "{{ target.name != 'build' }}"
    staging:
      +schema: coassoc_state
      +materialized: view
    intermediate:
      +schema: coassoc_state
      +materialized: "{{ 'fresh_table' if target.name == 'build' else 'view' }}"
