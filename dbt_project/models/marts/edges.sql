{{ config(tags=['clean']) }}

with ties as (
    select * from {{ ref('int_ties') }}
),

filled as (
    select * from {{ ref('int_filled_edges') }}
),

combined as (
    select
        analysis,
        period,
        source,
        target,
        weight,
        false as is_filled
    from ties
    where not is_too_light
    union all
    select
        analysis,
        period,
        source,
        target,
        weight,
        true as is_filled
    from filled
)

{{ dated('combined') }}
