with pairs as (
    select * from {{ source('state', 'community_pairs') }}
),

places as (
    select * from {{ source('state', 'community_places') }}
),

periods as (
    select * from {{ source('input', 'periods') }}
),

thresholds as (
    select
        analysis,
        (parameters ->> 'overlay_distance')::double as least_distance_percentile,
        (parameters ->> 'overlay_strength')::double as least_strength_percentile,
        (parameters ->> 'overlay_excess')::double as least_excess,
        (parameters ->> 'overlay_edges')::integer as fewest_edges
    from {{ source('input', 'analyses') }}
),

-- Every pair of located communities was a chance to find something, linked or not.
chances as (
    select
        analysis,
        period,
        count(*) * (count(*) - 1) / 2 as test_count
    from places
    where located_count > 0
    group by analysis, period
),

measured as (
    select
        *,
        {{ percentile('distance') }} as distance_percentile,
        {{ percentile('coalesce(edge_distance, distance)') }} as edge_distance_percentile,
        {{ percentile('normalized_strength') }} as strength_percentile,
        link_strength / nullif(expected_strength, 0) as excess,
        -- The signed root of the Poisson deviance, with strength counted in effective edges.
        sign(excess - 1) * sqrt(2 * effective_edge_count * (ln(excess) - 1 + 1 / excess + 1e-15)) as evidence
    from pairs
),

screened as (
    select
        measured.*,
        coalesce(
            measured.is_separate
            and least(measured.distance_percentile, measured.edge_distance_percentile)
            >= thresholds.least_distance_percentile
            and measured.strength_percentile >= thresholds.least_strength_percentile
            and {{ steady('measured.excess') }} >= thresholds.least_excess
            and measured.edge_count >= thresholds.fewest_edges,
            false
        ) as is_candidate
    from measured
    inner join thresholds using (analysis)
),

-- Benjamini and Hochberg's adjustment, with a p-value of 1 for each pair that is no candidate.
adjusted as (
    select
        screened.*,
        screened.p_value * chances.test_count / row_number() over (
            partition by screened.analysis, screened.period, screened.is_candidate
            order by screened.p_value, screened.community_a, screened.community_b
        ) as bound
    from screened
    left join chances using (analysis, period)
),

flagged as (
    select
        * exclude (bound, is_candidate),
        case when is_candidate then least(min(bound) over from_weakest, 1) end as q_value,
        coalesce(q_value <= 0.05, false) as is_overlay
    from adjusted
    window from_weakest as (partition by analysis, period, is_candidate order by p_value desc)
),

-- Along an unbroken run of periods, the period's index and the count of flags rise together.
runs as (
    select
        flagged.*,
        periods.period_index,
        periods.period_start,
        periods.period_index - row_number() over (
            partition by flagged.analysis, flagged.community_a, flagged.community_b, flagged.is_overlay
            order by periods.period_index
        ) as run
    from flagged
    inner join periods using (analysis, period)
)

select
    analysis,
    period,
    community_a,
    community_b,
    edge_count,
    effective_edge_count,
    link_strength,
    normalized_strength,
    distance,
    distance_km,
    is_separate,
    expected_strength,
    distance_percentile,
    strength_percentile,
    excess,
    evidence,
    is_overlay,
    case when is_overlay then row_number() over by_evidence end::integer as overlay_rank,
    case when is_overlay then row_number() over along_run end::integer as periods_lasted,
    edge_distance,
    edge_distance_percentile,
    p_value,
    q_value,
    period_start as period_date
from runs
window
    by_evidence as (
        partition by analysis, period, is_overlay
        order by {{ steady('evidence') }} desc, community_a asc, community_b asc
    ),
    along_run as (partition by analysis, community_a, community_b, is_overlay, run order by period_index)
