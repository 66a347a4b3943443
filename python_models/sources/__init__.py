"""From whatever the user names to one Dataset. `read` takes these steps, and `inspection` tells of them.

1. `gather` makes a Table of each source, through `files` (`text`, `sheets`, `grid`), `graphs`, `objects`, `query`
   or `api`.
2. `edges` makes a Part of each Table. `layouts` (`across`, `matrix`) gives it one edge per row, `columns` finds the
   roles, `rows` the rows of data, and `weights` (`numbers`) and `dates` their values.
3. `combine` makes a Dataset of the Parts, through `nodes`, `breakdowns`, `totals`, `overlap` and `timeline`.
4. `locations` and `partitions` add what is known about the nodes.

What words mean is in `headers`, `countries` and `groups`.
"""
