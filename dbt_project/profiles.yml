coassoc:
  target: warehouse
  outputs:
    # `coassoc dbt` points this at a copy of the warehouse, which it swaps in afterwards.
    warehouse:
      type: duckdb
      path: "{{ env_var('COASSOC_WAREHOUSE', 'coassoc.duckdb') }}"
      schema: main
      threads: 2
      keep_open: false
    # A run builds its analysis in a named in-memory database, which it holds open.
    build:
      type: duckdb
      path: ":memory:coassoc"
      # DuckDB calls that database `memory`, a name that dbt-duckdb accepts only as an attachment's alias.
      database: memory
      attach: [{path: ":memory:", alias: memory}]
      schema: main
      threads: 2
      disable_transactions: true
      # Each run needs a new database: DuckDB cannot move the temporary folder of one that has used it.
      keep_open: false
