"""What a user in a hurry would write for an undated network: communities, centroids and links, on igraph and DuckDB.

    python benchmarks/overlay_script.py edges.parquet locations.parquet tables.duckdb

It has no cleaning, gravity model or tests. It prints the modularity.
"""

import random
import sys

import duckdb
import igraph
import pyarrow as pa

NUMBER_NODES = """
    create temp table nodes as
    select node, row_number() over (order by node) - 1 as number
    from (select distinct unnest([source, target]) as node from edges)
"""
NUMBERED_EDGES = """
    select a.number as a, b.number as b from edges join nodes as a on source = a.node join nodes as b on target = b.node
"""
TABLES = """
    create table memberships as select node, community from nodes join found using (number);
    create table centroids as
    select community, count(*) as size, avg(latitude) as latitude, avg(longitude) as longitude
    from memberships left join locations using (node) group by community;
    create table links as
    select least(a.community, b.community) as a, greatest(a.community, b.community) as b, count(*) as strength
    from edges join memberships as a on source = a.node join memberships as b on target = b.node
    where a.community != b.community group by all
"""


def main(edges: str, locations: str, output: str) -> None:
    with duckdb.connect(output) as connection:
        connection.register("edges", connection.read_parquet(edges))
        connection.register("locations", connection.read_parquet(locations))
        connection.execute(NUMBER_NODES)
        ends = connection.sql(NUMBERED_EDGES).fetchnumpy()
        graph = igraph.Graph(zip(ends["a"].tolist(), ends["b"].tolist(), strict=True))
        random.seed(1)
        found = graph.community_leiden("modularity", n_iterations=2)
        connection.register("found", pa.table({"number": range(graph.vcount()), "community": found.membership}))
        connection.execute(TABLES)
    print(found.quality)


if __name__ == "__main__":
    main(*sys.argv[1:])
