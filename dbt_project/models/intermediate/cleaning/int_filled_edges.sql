{{ config(materialized='ephemeral') }}

with ties as (
    select * from {{ ref('int_ties') }}
),

stg_rows as (
    select * from {{ ref('stg_rows') }}
),

periods as (
    select * from {{ source('input', 'periods') }}
),

filling as (
    select * from {{ source('input', 'analyses') }}
    where fill_gaps > 0
),

-- A reported zero is a report, so it ends a gap and is never filled over.
reports as (
    select
        ties.analysis,
        ties.period,
        ties.source,
        ties.target,
        if(ties.is_too_light, 0, ties.weight) as weight
    from ties
    inner join filling using (analysis)
    union all
    select
        stg_rows.analysis,
        stg_rows.period,
        if(filling.is_directed, stg_rows.source, least(stg_rows.source, stg_rows.target)) as source,
        if(filling.is_directed, stg_rows.target, greatest(stg_rows.source, stg_rows.target)) as target,
        0 as weight
    from stg_rows
    inner join filling using (analysis)
    where stg_rows.reason = 'zero weight'
),

spans as (
    select
        reports.analysis,
        reports.source,
        reports.target,
        periods.period_index as first_index,
        max(reports.weight) as first_weight,
        lead(periods.period_index) over pair as last_index,
        lead(max(reports.weight)) over pair as last_weight
    from reports
    inner join periods using (analysis, period)
    group by reports.analysis, reports.source, reports.target, periods.period_index
    window pair as (
        partition by reports.analysis, reports.source, reports.target order by periods.period_index
    )
),

interpolated as (
    select
        spans.analysis,
        periods.period,
        spans.source,
        spans.target,
        spans.first_weight
        + (spans.last_weight - spans.first_weight)
        * (periods.period_index - spans.first_index) / (spans.last_index - spans.first_index) as weight
    from spans
    inner join filling using (analysis)
    inner join periods
        on
            spans.analysis = periods.analysis
            and spans.first_index < periods.period_index
            and spans.last_index > periods.period_index
    where
        spans.last_index - spans.first_index between 2 and filling.fill_gaps + 1
        and least(spans.first_weight, spans.last_weight) > 0
)

select * from interpolated
