with bins as (
    select * from {{ ref('int_backtest_bins') }}
),

weighted as (
    select * from {{ ref('int_weighted_scores') }}
),

-- n10 counts the pairs that were together and had been given less than a half, and so on.
counted as (
    select
        analysis,
        model,
        cutoff,
        horizon,
        scope,
        sum(pair_count)::double as n,
        sum(if(bin < 5, pair_count - together_count, 0))::double as n00,
        sum(if(bin >= 5, pair_count - together_count, 0))::double as n01,
        sum(if(bin < 5, together_count, 0))::double as n10,
        sum(if(bin >= 5, together_count, 0))::double as n11,
        {{ ordered_sum('squared_error') }} / n as brier,
        {{ ordered_sum('pcam_squared_error') }} / n as pcam_mse
    from bins
    group by analysis, model, cutoff, horizon, scope
),

-- The Rand index looks at couples of pairs, which each labelling puts alike or apart.
agreement as (
    select
        *,
        {{ entropy_term('(n00 + n01) / n') }} + {{ entropy_term('(n10 + n11) / n') }}
        + {{ entropy_term('(n00 + n10) / n') }} + {{ entropy_term('(n01 + n11) / n') }} as margin_entropies,
        {{ entropy_term('n00 / n') }} + {{ entropy_term('n01 / n') }}
        + {{ entropy_term('n10 / n') }} + {{ entropy_term('n11 / n') }} as joint_entropy,
        (n00 ** 2 + n01 ** 2 + n10 ** 2 + n11 ** 2 - n) / 2 as both_alike,
        n00 * n11 + n01 * n10 as both_apart,
        n00 * n01 + n10 * n11 as outcome_alike,
        n00 * n10 + n01 * n11 as forecast_alike
    from counted
),

scored as (
    select
        analysis,
        model,
        cutoff,
        horizon,
        scope,
        brier,
        pcam_mse,
        if(margin_entropies = 0, 1, least(greatest(2 - 2 * joint_entropy / margin_entropies, 0), 1)) as nmi,
        if(n < 2, 1, (both_alike + both_apart) / (n * (n - 1) / 2)) as rand_index,
        if(
            outcome_alike + forecast_alike = 0,
            1,
            2 * (both_alike * both_apart - outcome_alike * forecast_alike) / (
                (both_alike + outcome_alike) * (outcome_alike + both_apart)
                + (both_alike + forecast_alike) * (forecast_alike + both_apart)
            )
        ) as adjusted_rand_index,
        n::bigint as pair_count
    from agreement
    union all by name
    select
        *,
        'weighted' as scope
    from weighted
)

{{ dated('scored', 'cutoff') }}
