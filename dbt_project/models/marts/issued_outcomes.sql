with issued as not materialized (
    select * from {{ ref('issued_forecasts') }}
),

edges as not materialized (
    select * from {{ ref('edges') }}
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

analyses as (
    select * from {{ source('input', 'analyses') }}
),

-- The last word from each cutoff, on periods that have come, while the analysis still measures the same thing.
due as (
    select issued.*
    from issued
    semi join analyses using (analysis, measure)
    semi join edges using (analysis, period)
    qualify issued.run_id = max(issued.run_id) over (partition by issued.analysis, issued.cutoff)
),

arrived as (
    select edges.*
    from edges
    semi join due using (analysis, period)
),

-- With a null target, the sum over all targets, and likewise for sources.
sums as (
    select
        analysis,
        period,
        source,
        target,
        {{ ordered_sum('weight') }} as weight
    from arrived
    group by grouping sets (
        (analysis, period, source, target), (analysis, period, source), (analysis, period, target), (analysis, period)
    )
)

select
    due.analysis,
    due.run_id,
    due.cutoff,
    due.period,
    due.horizon,
    due.kind,
    due.source,
    due.target,
    due.low,
    due.median,
    due.high,
    due.last_weight,
    due.probability,
    coalesce(sums.weight, 0) + coalesce(other_way.weight, 0) as actual_weight,
    case
        when
            due.probability is not null and analyses.algorithm is not null
            then coalesce(a.community = b.community, false)
    end as is_together,
    due.period_date
from due
inner join analyses on due.analysis = analyses.analysis
left join sums
    on
        due.analysis = sums.analysis
        and due.period = sums.period
        and due.source is not distinct from sums.source
        and due.target is not distinct from sums.target
left join sums as other_way
    on
        due.analysis = other_way.analysis
        and due.period = other_way.period
        and case when due.kind = 'node' then due.source end = other_way.target
        and other_way.source is null
left join memberships as a on due.analysis = a.analysis and due.period = a.period and due.source = a.node
left join memberships as b on due.analysis = b.analysis and due.period = b.period and due.target = b.node
