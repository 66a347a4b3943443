with backtests as (
    select * from {{ source('state', 'backtests') }}
),

forecasts as (
    select * from {{ source('forecast', 'backtest_forecasts') }}
),

backtest_nodes as (
    select * from {{ source('forecast', 'backtest_nodes') }}
),

cohorts as (
    select * from {{ ref('int_cohorts') }}
),

cohort_pairs as (
    select * from {{ ref('int_cohort_pairs') }}
),

scopes as (
    select * from {{ ref('int_backtest_scopes') }}
),

nodes as (
    select
        backtest_nodes.*,
        cohorts.cohort
    from backtest_nodes
    inner join cohorts using (analysis, node)
),

compared as (
    select
        forecasts.*,
        a.is_persistent and b.is_persistent as is_persistent,
        least(floor(forecasts.probability * 10), 9)::integer as bin,
        coalesce(actual.is_together, false)::integer as outcome,
        coalesce(actual.pcam, 0) as actual_pcam
    from forecasts
    inner join
        nodes as a
        on forecasts.analysis = a.analysis and forecasts.cutoff = a.cutoff and forecasts.node_a = a.node
    inner join
        nodes as b
        on forecasts.analysis = b.analysis and forecasts.cutoff = b.cutoff and forecasts.node_b = b.node
    left join cohort_pairs as actual
        on
            forecasts.analysis = actual.analysis
            and forecasts.period = actual.period
            and least(a.cohort, b.cohort) = actual.cohort_a
            and greatest(a.cohort, b.cohort) = actual.cohort_b
),

summed as (
    select
        analysis,
        model,
        cutoff,
        horizon,
        is_persistent,
        bin,
        count(*) as pair_count,
        sum(outcome) as together_count,
        {{ exact_sum('probability') }} as probability_sum,
        {{ exact_sum('(probability - outcome) * (probability - outcome)') }} as squared_error,
        {{ exact_sum('(pcam - actual_pcam) * (pcam - actual_pcam)') }} as pcam_squared_error,
        {{ exact_sum('actual_pcam * actual_pcam') }} as pcam_squares
    from compared
    group by analysis, model, cutoff, horizon, is_persistent, bin
),

listed as (
    select
        * exclude (is_persistent),
        unnest(if(is_persistent, ['all', 'persistent'], ['all'])) as scope
    from summed
),

-- A pair that a model does not list has probability zero, so the rest of a scope falls into the first bin.
unlisted as (
    select
        backtests.analysis,
        backtests.model,
        backtests.cutoff,
        backtests.horizon,
        scopes.scope,
        0 as bin,
        scopes.pair_count - coalesce(sum(listed.pair_count), 0) as pair_count,
        scopes.together_count - coalesce(sum(listed.together_count), 0) as together_count,
        0 as probability_sum,
        scopes.together_count - coalesce(sum(listed.together_count), 0) as squared_error,
        greatest(round(scopes.pcam_squares - {{ ordered_sum('listed.pcam_squares') }}, 7), 0) as pcam_squared_error
    from backtests
    inner join scopes using (analysis, cutoff, horizon)
    left join listed using (analysis, model, cutoff, horizon, scope)
    group by
        backtests.analysis, backtests.model, backtests.cutoff, backtests.horizon,
        scopes.scope, scopes.pair_count, scopes.together_count, scopes.pcam_squares
),

combined as (
    select * exclude (pcam_squares) from listed
    union all by name
    select * from unlisted
)

select * from combined
