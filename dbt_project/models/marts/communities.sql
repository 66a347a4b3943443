with memberships as (
    select * from {{ source('detection', 'memberships') }}
),

strengths as (
    select * from {{ ref('int_node_strengths') }}
),

weights as (
    select * from {{ ref('int_community_weights') }}
),

nodes as (
    select * from {{ ref('nodes') }}
),

places as (
    select * from {{ source('state', 'community_places') }}
),

members as (
    select
        memberships.analysis,
        memberships.period,
        memberships.community,
        array_to_string(
            min_by(nodes.name, (-(strengths.out_weight + strengths.in_weight), nodes.node), 3), ', '
        ) as label,
        count(*)::integer as size,
        {{ ordered_sum('memberships.firmness') }} / nullif(count(memberships.firmness), 0) as firmness
    from memberships
    inner join strengths using (analysis, period, node)
    inner join nodes using (analysis, node)
    group by memberships.analysis, memberships.period, memberships.community
),

described as (
    select
        members.analysis,
        members.period,
        members.community,
        members.label,
        members.size,
        places.* exclude (analysis, period, community),
        weights.strength,
        members.firmness,
        weights.inner_weight,
        weights.weight_rank
    from members
    inner join weights using (analysis, period, community)
    left join places using (analysis, period, community)
)

{{ dated('described') }}
