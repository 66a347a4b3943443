{{ config(materialized='view', tags=['reload']) }}

with earlier_rows as (
    select * from {{ ref('int_earlier_rows') }}
    where fate = 'kept'
),

kept_loads as (
    select * from {{ ref('int_kept_loads') }}
),

renumbered as (
    select
        earlier_rows.analysis,
        earlier_rows.period,
        earlier_rows.period_start,
        earlier_rows.observed_at,
        earlier_rows.source,
        earlier_rows.target,
        earlier_rows.weight,
        earlier_rows.reason,
        kept_loads.load_id
    from earlier_rows
    inner join kept_loads
        on earlier_rows.analysis = kept_loads.analysis and earlier_rows.load_id = kept_loads.earlier_id
)

select * from renumbered
