with probabilities as (
    select * from {{ ref('int_probabilities') }}
),

analyses as (
    select * from {{ source('input', 'analyses') }}
    where algorithm is not null
),

periods as (
    select * from {{ source('input', 'periods') }}
    where not is_forecast
),

nodes as (
    select * from {{ ref('nodes') }}
),

full_windows as (
    select
        periods.analysis,
        periods.period,
        periods.period_start,
        analyses.algorithm,
        max_by(periods.period, periods.period_index) over (partition by periods.analysis) as cutoff
    from periods
    inner join analyses using (analysis)
    where periods.period_index + 1 >= analyses.window_size
),

known as (
    select probabilities.*
    from probabilities
    semi join full_windows using (analysis, algorithm, cutoff)
),

-- A node that is absent from a window has no partner in it.
complete as (
    select
        nodes.analysis,
        full_windows.period,
        nodes.node,
        coalesce(known.probability, 0) as probability,
        full_windows.period_start as period_date
    from nodes
    inner join full_windows using (analysis)
    left join known using (analysis, period, node)
)

select * from complete
