{{ config(materialized='view', tags=['reload']) }}

with versions as (
    select * from {{ ref('int_pair_versions') }}
),

totals as (
    select
        analysis,
        period,
        period_start,
        sum(previous_row_count) as previous_row_count,
        sum(row_count) as row_count,
        sum(previous_weight) filter (row_count = 0) / sum(previous_weight) as vanished_share
    from versions
    group by analysis, period, period_start
)

select * from totals
where previous_row_count > 0 and (2 * row_count < previous_row_count or vanished_share > 0.5)
