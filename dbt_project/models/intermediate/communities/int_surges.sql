with swings as (
    select * from {{ ref('int_swings') }}
),

edges as not materialized (
    select * from {{ ref('edges') }}
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

members as (
    select
        swings.analysis,
        swings.period,
        swings.community,
        swings.direction,
        memberships.node,
        unnest([swings.previous_period, swings.period]) as edge_period
    from swings
    inner join memberships
        on
            swings.analysis = memberships.analysis
            and if(swings.direction = 1, swings.period, swings.previous_period) = memberships.period
            and swings.community = memberships.community
),

-- Materialised, or DuckDB might pair all the members of a community before it looked at an edge.
sent as materialized (
    select
        members.analysis,
        members.period,
        members.community,
        members.direction,
        members.edge_period,
        edges.source,
        edges.target,
        edges.weight
    from edges
    inner join members
        on edges.analysis = members.analysis and edges.period = members.edge_period and edges.source = members.node
),

inside as (
    select
        sent.analysis,
        sent.period,
        sent.community,
        sent.direction,
        sent.source,
        sent.target,
        max(if(sent.edge_period = sent.period, 0, sent.weight)) as previous_weight,
        max(if(sent.edge_period = sent.period, sent.weight, 0)) as weight
    from sent
    semi join members
        on
            sent.analysis = members.analysis
            and sent.period = members.period
            and sent.direction = members.direction
            and sent.community = members.community
            and sent.target = members.node
    group by all
),

moves as (
    select
        *,
        direction * (weight - previous_weight) as move,
        greatest(weight, previous_weight) >= 1.5 * least(weight, previous_weight) as is_sharp
    from inside
),

causes as (
    select
        analysis,
        period,
        community,
        direction,
        {{ ordered_sum('if(is_sharp, move, 0)') }} as sharp_move,
        max(struct_pack(move, source, target, previous_weight, weight), 10) as drivers
    from moves
    group by analysis, period, community, direction
)

select
    swings.analysis,
    swings.period,
    swings.community,
    swings.weight_before as previous_weight,
    swings.weight_after as weight,
    causes.drivers,
    if(swings.direction = 1, 'surge', 'collapse') as event
from swings
inner join causes using (analysis, period, community, direction)
where
    causes.sharp_move >= 0.5 * swings.net_move
    -- A mild swing is news only if it has a cause to point to.
    and (swings.swing >= 1 / 3 or causes.drivers[1].move >= 0.25 * swings.net_move)
