with stg_rows as (
    select * from {{ ref('stg_rows') }}
),

ties as not materialized (
    select * from {{ ref('int_ties') }}
),

combined as (
    select
        analysis,
        period,
        source,
        target,
        weight,
        reason
    from stg_rows
    where reason is not null
    union all
    select
        analysis,
        period,
        target as source,
        source as target,
        repeated_weight as weight,
        'listed both ways' as reason
    from ties
    where repeated_weight > 0
    union all
    select
        analysis,
        period,
        source,
        target,
        weight,
        'below min weight' as reason
    from ties
    where is_too_light
)

{{ dated('combined') }}
