with backtests as (
    select * from {{ source('state', 'backtests') }}
),

forecasts as (
    select * from {{ source('forecast', 'backtest_forecasts') }}
),

backtest_nodes as (
    select * from {{ source('forecast', 'backtest_nodes') }}
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

edges as (
    select * from {{ ref('edges') }}
),

linked as (
    select
        edges.analysis,
        edges.period as cutoff,
        least(edges.source, edges.target) as node_a,
        greatest(edges.source, edges.target) as node_b,
        sum(edges.weight) as weight
    from edges
    semi join backtest_nodes as a on edges.analysis = a.analysis and edges.period = a.cutoff and edges.source = a.node
    semi join backtest_nodes as b on edges.analysis = b.analysis and edges.period = b.cutoff and edges.target = b.node
    group by all
),

targets as (
    select distinct
        analysis,
        cutoff,
        horizon,
        period
    from backtests
),

outcomes as (
    select
        linked.analysis,
        linked.cutoff,
        linked.node_a,
        linked.node_b,
        targets.horizon,
        linked.weight / max(linked.weight) over (partition by linked.analysis, linked.cutoff) as relative_weight,
        coalesce(a.community = b.community, false)::integer as outcome
    from linked
    inner join targets using (analysis, cutoff)
    left join memberships as a on linked.analysis = a.analysis and targets.period = a.period and linked.node_a = a.node
    left join memberships as b on linked.analysis = b.analysis and targets.period = b.period and linked.node_b = b.node
),

-- What a model would score if it listed no pair, so that every probability were zero.
unlisted as (
    select
        analysis,
        cutoff,
        horizon,
        {{ exact_sum('relative_weight * outcome') }} as squared_error,
        {{ exact_sum('relative_weight') }} as total_weight,
        count(*) as pair_count
    from outcomes
    group by analysis, cutoff, horizon
),

-- A listed pair has the error (p - outcome)² in place of that, which is p (p - 2 outcome) more.
listed as (
    select
        forecasts.analysis,
        forecasts.model,
        forecasts.cutoff,
        forecasts.horizon,
        {{ exact_sum('outcomes.relative_weight * forecasts.probability * (forecasts.probability - 2 * outcome)') }}
            as added_error
    from forecasts
    inner join outcomes using (analysis, cutoff, horizon, node_a, node_b)
    group by forecasts.analysis, forecasts.model, forecasts.cutoff, forecasts.horizon
),

scored as (
    select
        backtests.analysis,
        backtests.model,
        backtests.cutoff,
        backtests.horizon,
        greatest(unlisted.squared_error + coalesce(listed.added_error, 0), 0) / unlisted.total_weight as brier,
        unlisted.pair_count
    from backtests
    inner join unlisted using (analysis, cutoff, horizon)
    left join listed using (analysis, model, cutoff, horizon)
)

select * from scored
