with scores as (
    select * from {{ ref('forecast_scores') }}
),

paired as (
    select
        scores.analysis,
        scores.model,
        scores.horizon,
        scores.scope,
        list(scores.brier order by scores.cutoff) as briers,
        list(reference.brier order by scores.cutoff) as reference_briers
    from scores
    inner join scores as reference using (analysis, cutoff, horizon, scope)
    where reference.model = 'persistence'
    group by scores.analysis, scores.model, scores.horizon, scores.scope
),

-- A bootstrap over cutoffs. Its picks are hashes, so that every run draws the same ones.
resamples as (
    select
        lengths.cutoff_count,
        list(1 + (hash(draws.draw, picks.pick) % lengths.cutoff_count::ubigint)::integer order by picks.pick) as picked
    from (select distinct len(briers) as cutoff_count from paired) as lengths
    cross join range(1000) as draws (draw)
    cross join range(lengths.cutoff_count) as picks (pick)
    where lengths.cutoff_count >= 3
    group by lengths.cutoff_count, draws.draw
),

intervals as (
    select
        paired.analysis,
        paired.model,
        paired.horizon,
        paired.scope,
        quantile_cont(
            1 - list_sum(list_select(paired.briers, resamples.picked))
            / nullif(list_sum(list_select(paired.reference_briers, resamples.picked)), 0),
            [0.05, 0.95]
        ) as bounds
    from paired
    inner join resamples on len(paired.briers) = resamples.cutoff_count
    group by paired.analysis, paired.model, paired.horizon, paired.scope
),

-- Each baseline is met on the cutoffs that it shares with the model. The best is the one that leaves the least gain.
rivalries as (
    select
        scores.analysis,
        scores.model,
        scores.horizon,
        scores.scope,
        rivals.model as best_baseline,
        1 - {{ ordered_sum('scores.brier') }} / nullif({{ ordered_sum('rivals.brier') }}, 0) as gain
    from scores
    inner join scores as rivals using (analysis, cutoff, horizon, scope)
    where rivals.model in ('persistence', 'window_mean', 'baseline_mean', 'var1') and rivals.model != scores.model
    group by scores.analysis, scores.model, scores.horizon, scores.scope, rivals.model
    qualify row_number() over (
        partition by scores.analysis, scores.model, scores.horizon, scores.scope order by gain nulls first, rivals.model
    ) = 1
),

skills as (
    select
        paired.analysis,
        paired.model,
        paired.horizon,
        paired.scope,
        len(paired.briers)::integer as cutoff_count,
        list_avg(paired.briers) as brier,
        list_avg(paired.reference_briers) as persistence_brier,
        1 - brier / nullif(persistence_brier, 0) as skill,
        intervals.bounds[1] as skill_low,
        intervals.bounds[2] as skill_high,
        rivalries.best_baseline,
        rivalries.gain
    from paired
    left join intervals using (analysis, model, horizon, scope)
    left join rivalries using (analysis, model, horizon, scope)
)

select * from skills
