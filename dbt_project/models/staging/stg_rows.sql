{{ config(tags=['clean']) }}

with input_rows as (
    select * from {{ source('state', 'input_rows') }}
),

analyses as (
    select * from {{ source('input', 'analyses') }}
),

judged as (
    select
        input_rows.analysis,
        input_rows.period,
        input_rows.source,
        input_rows.target,
        input_rows.weight,
        case
            when input_rows.reason is not null then input_rows.reason
            when input_rows.source is null or input_rows.target is null then 'blank node'
            -- These two are not places, and as nodes they would be hubs.
            when analyses.is_countries and 'UNK' in (input_rows.source, input_rows.target) then 'unknown'
            when analyses.is_countries and 'STA' in (input_rows.source, input_rows.target) then 'stateless'
            when input_rows.source = input_rows.target then 'self loop'
            when input_rows.weight is null then 'missing weight'
            when input_rows.weight = 0 then 'zero weight'
        end as reason
    from input_rows
    inner join analyses using (analysis)
)

select * from judged
