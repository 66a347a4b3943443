with bins as (
    select * from {{ ref('int_backtest_bins') }}
    where scope = 'all'
),

pooled as (
    select
        bins.analysis,
        bins.model,
        bins.horizon,
        bins.bin,
        {{ ordered_sum('probability_sum') }} / sum(bins.pair_count) as mean_probability,
        sum(bins.together_count) / sum(bins.pair_count) as observed_share,
        sum(bins.pair_count)::bigint as pair_count
    from bins
    group by bins.analysis, bins.model, bins.horizon, bins.bin
    having sum(bins.pair_count) > 0
)

select * from pooled
