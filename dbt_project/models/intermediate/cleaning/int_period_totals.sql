with strengths as (
    select * from {{ ref('int_node_strengths') }}
),

excluded_rows as (
    select * from {{ ref('excluded_rows') }}
),

periods as (
    select * from {{ source('input', 'periods') }}
    where not is_forecast
),

kept as (
    select
        analysis,
        period,
        count(*) as node_count,
        {{ ordered_sum('out_weight') }} as kept_weight
    from strengths
    group by analysis, period
),

unknowns as (
    select
        analysis,
        period,
        {{ ordered_sum('weight') }} as unknown_weight
    from excluded_rows
    where reason = 'unknown'
    group by analysis, period
),

totals as (
    select
        periods.analysis,
        periods.period,
        coalesce(kept.node_count, 0) as node_count,
        coalesce(kept.kept_weight, 0) as kept_weight,
        coalesce(unknowns.unknown_weight, 0) as unknown_weight,
        coalesce(kept.kept_weight, 0) / min(kept.kept_weight) over recent as share_of_recent_weight,
        coalesce(kept.node_count, 0) / median(kept.node_count) over (partition by periods.analysis)
            as share_of_usual_nodes,
        periods.period_index = max(periods.period_index) over (partition by periods.analysis) as is_last
    from periods
    left join kept using (analysis, period)
    left join unknowns using (analysis, period)
    window recent as (
        partition by periods.analysis order by periods.period_index rows between 3 preceding and 1 preceding
    )
)

select * from totals
