create or replace macro why_together(analysis_name, first_id, second_id, in_period := null) as table
with pair as (
    select
        find_node(analysis_name, first_id) as first_node,
        find_node(analysis_name, second_id) as second_node
),

members as (
    select
        memberships.node,
        memberships.community
    from memberships
    where
        memberships.analysis = analysis_name
        and memberships.period = coalesce(in_period::varchar, last_period(analysis_name))
),

period_edges as (
    select edges.*
    from edges
    where
        edges.analysis = analysis_name
        and edges.period = coalesce(in_period::varchar, last_period(analysis_name))
),

ends as (
    select
        period_edges.source as node,
        period_edges.target as neighbour,
        period_edges.weight
    from period_edges
    union all
    select
        period_edges.target as node,
        period_edges.source as neighbour,
        period_edges.weight
    from period_edges
),

ties as (
    select
        ends.node,
        members.community,
        ends.neighbour,
        sum(ends.weight) as weight,
        sum(ends.weight) / sum(sum(ends.weight)) over (partition by ends.node) as share
    from ends
    inner join members on ends.node = members.node
    where ends.node in (select unnest([pair.first_node, pair.second_node]) from pair)
    group by ends.node, members.community, ends.neighbour
)

select
    case when one.neighbour = other.neighbour then 'shared neighbour' else 'direct' end as tie,
    nodes.node as via,
    nodes.name as via_name,
    one.weight as first_weight,
    one.share as first_share,
    other.weight as second_weight,
    other.share as second_share,
    one.community = other.community as is_together,
    members.community = one.community and members.community = other.community as is_via_with_both
from pair
inner join ties as one on pair.first_node = one.node
inner join ties as other
    -- Each node stands for the other, so that their direct tie matches too.
    on (case when one.neighbour = pair.second_node then one.node else one.neighbour end) = other.neighbour
left join nodes
    on nodes.analysis = analysis_name and one.neighbour = nodes.node and other.neighbour = nodes.node
left join members on nodes.node = members.node
where other.node = pair.second_node and one.node != other.node
order by one.share * other.share desc, nodes.node asc;

comment on macro table why_together is
'What links two nodes in a period, by default the last: their direct tie and their shared neighbours.'
