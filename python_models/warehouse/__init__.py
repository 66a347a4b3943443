"""The DuckDB file that users query: its layout, how it is replaced, and how it is read."""
