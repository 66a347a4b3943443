-- Communities: what they weigh, how they overlap and how they change.

-- name: lives
-- In order of their claim to a colour: the heaviest of the last period, then by their shares of all periods.
with shares as (
    select *, steady(inner_weight / fsum(strength) over (partition by t)) as share from shown_communities
)

select community, min(t) as first, max(t) as last
from shares group by community having max(size) > 1
order by min(weight_rank) filter ({{ last }} and weight_rank <= 10) nulls last, steady(fsum(share)) desc, community
limit 500

-- name: communities
select t, community, label, size, inner_weight, strength
from shown_communities order by t, weight_rank

-- name: routes
-- The ribbons of the alluvial chart: the weight of those who took a route, before and after.
-- Communities without a colour count as one, -1.
with banded as (
    select t, node, strength, if(community in {{ coloured }}, community, -1) as band
    from node_periods inner join shown_periods using (period) where community is not null
)

select
    later.t, earlier.band as source, later.band as target, count(*) as node_count,
    steady(fsum(earlier.strength)) as strength_before, steady(fsum(later.strength)) as strength_after
from banded as earlier inner join banded as later on earlier.node = later.node and earlier.t + 1 = later.t
group by all order by all

-- name: shares
select t, i, community, steady(weight) as weight
from dated('community_shares') inner join (select node, i from shown_nodes) using (node)
order by t desc, i, community

-- name: events
select t, community, event, other_community, moved_count, weight_before, weight_after
from dated('community_events')
order by t, abs(coalesce(weight_after, 0) - coalesce(weight_before, 0)) desc, community, event

-- name: event_edges
select t, community, i, j, previous_weight as before, weight
from dated_edges('event_edges') order by t, community, rank

-- name: links
select
    t, community_a, community_b, link_strength, edge_count, brief(normalized_strength) as normalized_strength,
    brief(distance) as distance, brief(edge_distance) as edge_distance, distance_km is not null as is_km,
    brief(excess) as excess, is_overlay, periods_lasted, brief(q_value) as q_value
from dated('community_links')
order by is_overlay desc, q_value nulls last, link_strength desc, t, community_a, community_b

-- name: tie_edges
-- The heaviest edge of each far-apart tie and lead.
with placed as (
    select
        t, i, j, weight,
        least(a.community, b.community) as community_a, greatest(a.community, b.community) as community_b
    from dated_edges('edges')
    inner join (select period, node as source, community from node_periods) as a using (period, source)
    inner join (select period, node as target, community from node_periods) as b using (period, target)
)

from placed semi join (from dated('community_links') where q_value is not null) using (t, community_a, community_b)
qualify row_number() over (partition by t, community_a, community_b order by weight desc, i, j) = 1
order by t, community_a, community_b
