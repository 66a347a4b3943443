with moves as (
    select * from {{ ref('int_node_moves') }}
),

memberships as (
    select * from {{ source('detection', 'memberships') }}
),

changes as (
    select
        analysis,
        node,
        count(*) filter (from_community != to_community) as change_count,
        count(*) as step_count
    from moves
    where from_community is not null and to_community is not null
    group by analysis, node
),

presence as (
    select
        analysis,
        node,
        count(*) as period_count,
        count(distinct community) as community_count,
        {{ ordered_sum('firmness') }} / nullif(count(firmness), 0) as firmness
    from memberships
    group by analysis, node
),

combined as (
    select
        presence.analysis,
        presence.node,
        presence.period_count::integer as period_count,
        presence.community_count::integer as community_count,
        coalesce(changes.change_count, 0)::integer as change_count,
        changes.change_count / changes.step_count as flexibility,
        presence.firmness
    from presence
    left join changes using (analysis, node)
)

select * from combined
