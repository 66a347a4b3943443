{{ config(materialized='ephemeral') }}

with periods as not materialized (
    select * from {{ source('input', 'periods') }}
    where not is_forecast
),

analyses as not materialized (
    select * from {{ source('input', 'analyses') }}
),

-- A period with no full window stands alone, with no window size, so that averages over it are null.
sized as not materialized (
    select
        periods.analysis,
        periods.period,
        periods.period_index,
        periods.period_start,
        case when periods.period_index + 1 >= analyses.window_size then analyses.window_size end as window_size
    from periods
    inner join analyses using (analysis)
),

windows as not materialized (
    select
        sized.analysis,
        sized.period,
        sized.period_start as period_date,
        sized.window_size,
        periods.period as member_period
    from sized
    inner join periods
        on
            sized.analysis = periods.analysis
            and sized.period_index - periods.period_index between 0 and coalesce(sized.window_size, 1) - 1
)

select * from windows
