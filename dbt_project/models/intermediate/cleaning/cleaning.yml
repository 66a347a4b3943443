version: 2
models:
  - name: int_ties
    description: One row per period and pair, with repeated rows summed and a tie that is listed both ways counted once.
  - name: int_filled_edges
    description: One row per period and pair that --fill-gaps interpolates.
  - name: int_node_strengths
    description: One row per period and node with an edge, with its outgoing and incoming weight.
  - name: int_steps
    description: One row per period with edges but the first, with the last period before it that has edges.
  - name: int_reporting_breaks
    description: One row per node, role and period in which a large total falls by over 90%.
  - name: int_exclusion_jumps
    description: One row per node and period in which much more of its weight is excluded than before.
  - name: int_period_totals
    description: One row per period, with what was kept in it and in the periods just before.
