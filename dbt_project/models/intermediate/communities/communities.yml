version: 2
models:
  - name: int_node_moves
    description: One row per period and node, with its community before and after.
  - name: int_community_weights
    description: One row per period and community, with the weight inside it and on its members' edges.
  - name: int_surges
    description: One row per surge or collapse, with the ten edges that moved most with it.
  - name: int_swings
    description: One row per period and community whose weight surged or collapsed.
