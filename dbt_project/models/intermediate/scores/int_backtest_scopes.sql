with backtests as (
    select * from {{ source('state', 'backtests') }}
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

sizes as (
    select
        backtest_nodes.analysis,
        backtest_nodes.cutoff,
        scopes.scope,
        cohorts.cohort,
        count(*) as size
    from backtest_nodes
    inner join cohorts using (analysis, node)
    inner join (values ('all'), ('persistent')) as scopes (scope)
        on scopes.scope = 'all' or backtest_nodes.is_persistent
    group by backtest_nodes.analysis, backtest_nodes.cutoff, scopes.scope, cohorts.cohort
),

targets as (
    select distinct
        analysis,
        cutoff,
        horizon,
        period
    from backtests
),

scoped as (
    select
        targets.*,
        sizes.scope,
        (sum(sizes.size) * (sum(sizes.size) - 1) // 2)::bigint as pair_count
    from targets
    inner join sizes using (analysis, cutoff)
    group by targets.analysis, targets.cutoff, targets.horizon, targets.period, sizes.scope
),

by_value as (
    select
        targets.*,
        a.scope,
        pairs.is_together,
        pairs.pcam,
        sum({{ pairs_between('a.cohort = b.cohort', 'a.size', 'b.size') }})::bigint as value_count
    from targets
    inner join cohort_pairs as pairs using (analysis, period)
    inner join sizes as a on targets.analysis = a.analysis and targets.cutoff = a.cutoff and pairs.cohort_a = a.cohort
    inner join sizes as b
        on a.analysis = b.analysis and a.cutoff = b.cutoff and a.scope = b.scope and pairs.cohort_b = b.cohort
    group by all
),

outcomes as (
    select
        scoped.*,
        coalesce(sum(by_value.value_count) filter (by_value.is_together), 0)::bigint as together_count,
        {{ ordered_sum('by_value.value_count * by_value.pcam ** 2') }} as pcam_squares
    from scoped
    left join by_value using (analysis, cutoff, horizon, period, scope)
    where scoped.pair_count > 0
    group by scoped.analysis, scoped.cutoff, scoped.horizon, scoped.period, scoped.scope, scoped.pair_count
)

select * from outcomes
