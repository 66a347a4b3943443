{{ config(tags=['reload']) }}

with earlier_rows as not materialized (
    select * from {{ ref('int_earlier_rows') }}
),

input_rows as (
    select * from {{ source('state', 'input_rows') }}
),

touched as (
    select distinct
        analysis,
        period,
        period_start
    from earlier_rows
    where fate = 'replaced'
),

both_versions as (
    select
        analysis,
        period,
        source,
        target,
        weight as old_weight,
        case when fate = 'kept' then weight end as new_weight
    from earlier_rows
    where reason is null
    union all
    select
        analysis,
        period,
        source,
        target,
        null as old_weight,
        weight as new_weight
    from input_rows
    where reason is null
),

compared as (
    select
        touched.*,
        both_versions.source,
        both_versions.target,
        count(*) filter (both_versions.old_weight > 0) as previous_row_count,
        count(*) filter (both_versions.new_weight > 0) as row_count,
        case when count(both_versions.old_weight) > 0 then {{ ordered_sum('old_weight') }} end as previous_weight,
        case when count(both_versions.new_weight) > 0 then {{ ordered_sum('new_weight') }} end as weight
    from both_versions
    inner join touched using (analysis, period)
    group by touched.analysis, touched.period, touched.period_start, both_versions.source, both_versions.target
)

select * from compared
