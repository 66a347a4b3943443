with edge_forecasts as (
    select * from {{ source('forecast', 'backtest_edge_forecasts') }}
),

total_forecasts as (
    select * from {{ source('forecast', 'backtest_total_forecasts') }}
),

edges as not materialized (
    select * from {{ ref('edges') }}
),

targets as (
    select
        analysis,
        cutoff,
        horizon,
        period
    from total_forecasts
    where kind = 'overall'
),

-- An edge that was there at the cutoff and is not listed was forecast to be gone.
of_edges as (
    select
        targets.analysis,
        targets.horizon,
        'edge' as kind,
        coalesce(edge_forecasts.low, 0) as low,
        coalesce(edge_forecasts.median, 0) as median,
        coalesce(edge_forecasts.high, 0) as high,
        known.weight as last_weight,
        coalesce(actual.weight, 0) as actual_weight
    from targets
    inner join edges as known on targets.analysis = known.analysis and targets.cutoff = known.period
    left join edge_forecasts
        on
            targets.analysis = edge_forecasts.analysis
            and targets.cutoff = edge_forecasts.cutoff
            and targets.horizon = edge_forecasts.horizon
            and known.source = edge_forecasts.source
            and known.target = edge_forecasts.target
    left join edges as actual
        on
            targets.analysis = actual.analysis
            and targets.period = actual.period
            and known.source = actual.source
            and known.target = actual.target
),

combined as (
    select * from of_edges
    union all by name
    select * from total_forecasts
    where last_weight > 0
),

scored as (
    select
        combined.analysis,
        combined.kind,
        combined.horizon,
        scopes.scope,
        {{ interval_scores() }}
    from combined
    inner join (values ('all'), ('from 1000')) as scopes (scope) on scopes.scope = 'all' or combined.last_weight >= 1000
    group by combined.analysis, combined.kind, combined.horizon, scopes.scope
)

select * from scored
