{{ config(tags=['reload']) }}

with earlier_rows as (
    select * from {{ source('state', 'earlier_rows') }}
),

earlier_loads as (
    select * from {{ source('state', 'earlier_loads') }}
),

reloads as (
    select * from {{ source('state', 'reloads') }}
),

input_rows as (
    select * from {{ source('state', 'input_rows') }}
),

loads as (
    select * from {{ source('input', 'loads') }}
    where role = 'edges'
),

-- The same path again, or the same content under another path.
read_again as (
    select distinct
        earlier_loads.analysis,
        earlier_loads.load_id
    from earlier_loads
    inner join loads using (analysis)
    where earlier_loads.sources_key = loads.sources_key or earlier_loads.checksum = loads.checksum
),

-- A row without a date of its own stands for its whole period.
covered as (
    select
        analysis,
        period,
        min(coalesce(observed_at, '-infinity')) as first_date,
        max(coalesce(observed_at, 'infinity')) as last_date
    from input_rows
    group by analysis, period
),

judged as (
    select
        earlier_rows.*,
        case
            when earlier_rows.period_start not between reloads.first_day and reloads.last_day then 'cut off'
            when reloads.replaces_all or read_again.load_id is not null then 'replaced'
            when covered.period is not null and earlier_rows.observed_at is null then 'replaced'
            when earlier_rows.observed_at between covered.first_date and covered.last_date then 'replaced'
            else 'kept'
        end as fate
    from earlier_rows
    inner join reloads using (analysis)
    left join read_again using (analysis, load_id)
    left join covered using (analysis, period)
)

select * from judged
