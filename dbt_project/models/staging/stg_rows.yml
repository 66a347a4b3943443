version: 2
models:
  - name: stg_rows
    description: One row per row read, with the reason to exclude it, if there is one.
