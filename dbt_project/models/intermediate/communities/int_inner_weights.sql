with edges as not materialized (
    select * from {{ ref('edges') }}
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

steps as (
    select * from {{ ref('int_steps') }}
),

placed as (
    select
        memberships.analysis,
        memberships.period,
        memberships.node,
        memberships.community,
        earlier.community as earlier_community,
        later.community as later_community
    from memberships
    left join steps as last_step using (analysis, period)
    left join steps as next_step
        on memberships.analysis = next_step.analysis and memberships.period = next_step.previous_period
    left join memberships as earlier
        on
            memberships.analysis = earlier.analysis
            and last_step.previous_period = earlier.period
            and memberships.node = earlier.node
    left join memberships as later
        on memberships.analysis = later.analysis and next_step.period = later.period and memberships.node = later.node
),

-- Were equal communities a condition of the join, DuckDB might pair all their members before it looked at an edge.
judged as (
    select
        edges.analysis,
        edges.period,
        edges.weight,
        unnest([-1, 0, 1]) as members_step,
        unnest([
            case when sources.earlier_community = targets.earlier_community then sources.earlier_community end,
            case when sources.community = targets.community then sources.community end,
            case when sources.later_community = targets.later_community then sources.later_community end
        ]) as community
    from edges
    inner join placed as sources
        on edges.analysis = sources.analysis and edges.period = sources.period and edges.source = sources.node
    inner join placed as targets
        on edges.analysis = targets.analysis and edges.period = targets.period and edges.target = targets.node
),

summed as (
    select
        analysis,
        period,
        members_step,
        community,
        {{ ordered_sum('weight') }} as weight
    from judged
    where community is not null
    group by analysis, period, members_step, community
)

select * from summed
