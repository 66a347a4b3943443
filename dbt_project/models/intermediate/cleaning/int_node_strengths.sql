{{ config(tags=['clean']) }}

with edges as not materialized (
    select * from {{ ref('edges') }}
),

ends as (
    select
        analysis,
        period,
        source as node,
        {{ ordered_sum('weight') }} as out_weight,
        0 as in_weight
    from edges
    group by analysis, period, source
    union all
    select
        analysis,
        period,
        target as node,
        0 as out_weight,
        {{ ordered_sum('weight') }} as in_weight
    from edges
    group by analysis, period, target
),

strengths as (
    select
        analysis,
        period,
        node,
        max(out_weight) as out_weight,
        max(in_weight) as in_weight
    from ends
    group by analysis, period, node
)

select * from strengths
