-- Each run adds its own rows, which could never be made again.
{{ config(materialized='incremental', incremental_strategy='append', full_refresh=false) }}

with edge_forecasts as (
    select * from {{ source('forecast', 'edge_forecasts') }}
),

total_forecasts as (
    select * from {{ source('forecast', 'total_forecasts') }}
),

forecasts as (
    select * from {{ source('forecast', 'forecasts') }}
),

node_forecasts as (
    select * from {{ source('forecast', 'node_forecasts') }}
),

edges as (
    select * from {{ ref('edges') }}
),

steps as (
    select * from {{ ref('int_steps') }}
),

issues as (
    select
        analyses.analysis,
        analyses.measure,
        max(runs.run_id) as run_id,
        max_by(steps.period, steps.period_index) as cutoff
    from {{ source('input', 'analyses') }} as analyses
    inner join {{ source('input', 'runs') }} as runs using (analysis)
    inner join steps using (analysis)
    group by analyses.analysis, analyses.measure
),

heaviest as (
    select
        edges.analysis,
        edges.source,
        edges.target,
        edges.weight as last_weight
    from edges
    inner join issues on edges.analysis = issues.analysis and edges.period = issues.cutoff
    qualify
        row_number() over (partition by edges.analysis order by edges.weight desc, edges.source asc, edges.target asc)
        <= 300
),

-- A pair that is not listed has probability zero, if both of its nodes were forecast.
of_edges as (
    select
        edge_forecasts.*,
        heaviest.last_weight,
        'edge' as kind,
        case when a.node is not null and b.node is not null then coalesce(forecasts.probability, 0) end as probability
    from edge_forecasts
    inner join heaviest using (analysis, source, target)
    left join node_forecasts as a
        on edge_forecasts.analysis = a.analysis and edge_forecasts.period = a.period and edge_forecasts.source = a.node
    left join node_forecasts as b
        on edge_forecasts.analysis = b.analysis and edge_forecasts.period = b.period and edge_forecasts.target = b.node
    left join forecasts
        on
            edge_forecasts.analysis = forecasts.analysis
            and edge_forecasts.period = forecasts.period
            and least(edge_forecasts.source, edge_forecasts.target) = forecasts.node_a
            and greatest(edge_forecasts.source, edge_forecasts.target) = forecasts.node_b
),

of_totals as (
    select
        * exclude (node, community),
        case when kind != 'host' then node end as source,
        case when kind = 'host' then node end as target
    from total_forecasts
    where kind != 'community'
    qualify row_number() over (partition by analysis, period, kind order by last_weight desc, node asc) <= 100
),

combined as (
    select * from of_edges
    union all by name
    select * from of_totals
)

select
    combined.analysis,
    issues.run_id,
    issues.measure,
    issues.cutoff,
    combined.period,
    combined.horizon,
    combined.kind,
    combined.source,
    combined.target,
    combined.low,
    combined.median,
    combined.high,
    combined.last_weight,
    combined.probability,
    combined.period_date
from combined
inner join issues using (analysis)
{% if is_incremental() %}
    anti join {{ this }} using (analysis, run_id)
{% endif %}
