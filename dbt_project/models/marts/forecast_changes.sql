with forecasts as not materialized (
    select * from {{ source('forecast', 'forecasts') }}
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

periods as not materialized (
    select * from {{ source('input', 'periods') }}
),

nodes as not materialized (
    select * from {{ ref('nodes') }}
),

edges as not materialized (
    select * from {{ ref('edges') }}
),

last_period as not materialized (
    select
        analysis,
        max_by(period, period_index) as period
    from periods
    where not is_forecast
    group by analysis
),

latest as not materialized (
    select
        nodes.analysis,
        nodes.node,
        nodes.name,
        memberships.community
    from nodes
    inner join last_period using (analysis)
    left join memberships using (analysis, period, node)
),

linked as not materialized (
    select
        edges.analysis,
        least(edges.source, edges.target) as node_a,
        greatest(edges.source, edges.target) as node_b,
        sum(edges.weight) as weight
    from edges
    inner join last_period using (analysis, period)
    group by all
),

compared as not materialized (
    select
        forecasts.analysis,
        forecasts.period,
        forecasts.horizon,
        forecasts.node_a,
        first_node.name as name_a,
        forecasts.node_b,
        second_node.name as name_b,
        case when first_node.community = second_node.community then 'part' else 'join' end as change,
        case
            when first_node.community = second_node.community then 1 - forecasts.probability
            else forecasts.probability
        end as change_probability,
        coalesce(linked.weight, 0) as weight_at_stake,
        forecasts.period_date
    from forecasts
    left join linked using (analysis, node_a, node_b)
    inner join latest as first_node
        on forecasts.analysis = first_node.analysis and forecasts.node_a = first_node.node
    inner join latest as second_node
        on forecasts.analysis = second_node.analysis and forecasts.node_b = second_node.node
)

select * from compared
where change_probability > 0
