{{ config(tags=['associate']) }}

with forecast_nodes as (
    select * from {{ source('state', 'forecast_nodes') }}
),

memberships as (
    select * from {{ source('detection', 'memberships') }}
),

histories as (
    select
        memberships.analysis,
        memberships.node,
        list_sort(list(memberships.period || ':' || memberships.community)) as history
    from memberships
    inner join forecast_nodes using (analysis, node)
    group by memberships.analysis, memberships.node
),

numbered as (
    select
        analysis,
        node,
        dense_rank() over (partition by analysis order by history)::integer as cohort
    from histories
)

select * from numbered
