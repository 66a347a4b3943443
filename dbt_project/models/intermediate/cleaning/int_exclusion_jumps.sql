with excluded_rows as (
    select * from {{ ref('excluded_rows') }}
    where weight > 0
),

strengths as (
    select * from {{ ref('int_node_strengths') }}
),

steps as (
    select * from {{ ref('int_steps') }}
),

totals as (
    select * from {{ ref('int_period_totals') }}
),

by_reason as (
    select
        excluded_rows.analysis,
        excluded_rows.period,
        ends.node,
        excluded_rows.reason,
        {{ ordered_sum('excluded_rows.weight') }} as weight
    from excluded_rows, unnest(list_distinct([excluded_rows.source, excluded_rows.target])) as ends (node)
    group by excluded_rows.analysis, excluded_rows.period, ends.node, excluded_rows.reason
),

by_node as (
    select
        by_reason.analysis,
        by_reason.period,
        by_reason.node,
        max_by(by_reason.reason, (by_reason.weight, by_reason.reason)) as reason,
        {{ ordered_sum('by_reason.weight') }} as excluded_weight,
        excluded_weight / (excluded_weight + coalesce(max(strengths.out_weight + strengths.in_weight), 0)) as share
    from by_reason
    left join strengths using (analysis, period, node)
    group by by_reason.analysis, by_reason.period, by_reason.node
),

-- A jump at least doubles the excluded weight, takes another tenth of the node's, and matters in its period.
jumps as (
    select
        by_node.*,
        steps.previous_period,
        coalesce(earlier.excluded_weight, 0) as previous_weight
    from by_node
    inner join steps using (analysis, period)
    inner join totals using (analysis, period)
    left join by_node as earlier
        on
            by_node.analysis = earlier.analysis
            and steps.previous_period = earlier.period
            and by_node.node = earlier.node
    where
        by_node.excluded_weight >= greatest(2 * previous_weight, 0.0005 * totals.kept_weight)
        and by_node.share >= coalesce(earlier.share, 0) + 0.1
)

select * from jumps
