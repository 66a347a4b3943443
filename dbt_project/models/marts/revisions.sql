-- Each load adds its own rows. Outside a load there are none to add, and none could be made again.
{{ config(materialized='incremental', incremental_strategy='append', full_refresh=false, tags=['reload']) }}

with versions as (
    select * from {{ ref('int_pair_versions') }}
),

reloads as (
    select * from {{ source('state', 'reloads') }}
    where not replaces_all
),

changed as (
    select
        versions.analysis,
        reloads.run_id,
        versions.period,
        versions.source,
        versions.target,
        versions.previous_weight,
        versions.weight,
        coalesce(versions.weight, 0) - coalesce(versions.previous_weight, 0) as change,
        versions.period_start as period_date
    from versions
    inner join reloads using (analysis)
    where change != 0
)

select * from changed
