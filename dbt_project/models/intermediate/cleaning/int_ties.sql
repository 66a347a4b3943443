{{ config(tags=['clean']) }}

with stg_rows as (
    select * from {{ ref('stg_rows') }}
),

analyses as (
    select * from {{ source('input', 'analyses') }}
),

oriented as (
    select
        stg_rows.analysis,
        stg_rows.period,
        stg_rows.weight,
        not analyses.is_directed and stg_rows.source > stg_rows.target as is_reversed,
        if(is_reversed, stg_rows.target, stg_rows.source) as first_node,
        if(is_reversed, stg_rows.source, stg_rows.target) as second_node
    from stg_rows
    inner join analyses using (analysis)
    where stg_rows.reason is null
),

pairs as (
    select
        analysis,
        period,
        first_node as source,
        second_node as target,
        {{ ordered_sum('if(is_reversed, 0, weight)') }} as forward_weight,
        {{ ordered_sum('if(is_reversed, weight, 0)') }} as backward_weight
    from oriented
    group by analysis, period, first_node, second_node
),

-- When the two directions nearly always agree, the input lists each tie twice. Otherwise they are two flows.
listings as (
    select
        analysis,
        period,
        avg((forward_weight = backward_weight)::int) >= 0.9 as is_mirrored
    from pairs
    where forward_weight > 0 and backward_weight > 0
    group by analysis, period
),

ties as (
    select
        pairs.analysis,
        pairs.period,
        pairs.source,
        pairs.target,
        if(listings.is_mirrored, least(pairs.forward_weight, pairs.backward_weight), 0) as repeated_weight,
        pairs.forward_weight + pairs.backward_weight - repeated_weight as weight,
        weight < analyses.min_weight as is_too_light
    from pairs
    inner join analyses using (analysis)
    left join listings using (analysis, period)
)

select * from ties
