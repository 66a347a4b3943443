{{ config(tags=['reload']) }}

with earlier_rows as (
    select * from {{ ref('int_earlier_rows') }}
),

earlier_loads as (
    select * from {{ source('state', 'earlier_loads') }}
),

loads as (
    select * from {{ source('input', 'loads') }}
),

kept as (
    select
        analysis,
        load_id,
        count(*) as row_count
    from earlier_rows
    where fate = 'kept'
    group by analysis, load_id
),

last_ids as (
    select
        analysis,
        max(load_id) as last_id
    from loads
    group by analysis
),

renumbered as (
    select
        earlier_loads.analysis,
        earlier_loads.role,
        earlier_loads.source,
        earlier_loads.checksum,
        earlier_loads.sources_key,
        earlier_loads.credit,
        kept.row_count,
        kept.load_id as earlier_id,
        last_ids.last_id + row_number() over (partition by kept.analysis order by kept.load_id) as load_id
    from earlier_loads
    inner join kept using (analysis, load_id)
    inner join last_ids using (analysis)
)

select * from renumbered
