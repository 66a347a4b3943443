-- An example of your own model. It is built and published with every refresh, beside coassoc's tables.
with edges as (
    select * from {{ ref('edges') }}
),

nodes as (
    select * from {{ ref('nodes') }}
),

received as (
    select
        edges.analysis,
        edges.period,
        edges.period_date,
        nodes.node,
        nodes.name,
        sum(edges.weight) as received_weight
    from edges
    inner join nodes on edges.analysis = nodes.analysis and edges.target = nodes.node
    group by edges.analysis, edges.period, edges.period_date, nodes.node, nodes.name
)

select * from received
qualify rank() over (partition by analysis, period order by received_weight desc) <= 10
