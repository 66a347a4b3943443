-- The periods and nodes that the page holds. Its tables refer to them by position: t for a period, i and j for nodes.

-- Sums differ in their last digits with the order of adding, and forecasts need no more than three.
create temp macro steady(x) as printf('%.12g', x)::double;
create temp macro brief(x) as if(abs(x) >= 100, round(x), printf('%.3g', x)::double);

create temp table node_periods as
with ends as (
    select period, source as node, weight as out_weight, 0 as in_weight from edges where {{ mine }}
    union all
    select period, target, 0, weight from edges where {{ mine }}
),

totals as (
    select period, node, steady(fsum(out_weight)) as out_weight, steady(fsum(in_weight)) as in_weight
    from ends group by all
)

select totals.*, out_weight + in_weight as strength, community, firmness
from totals left join (from memberships where {{ mine }}) using (period, node);

-- The heaviest, by the last period and then overall.
create temp table shown_nodes as
with strengths as (
    select node, max(strength) filter (period = {{ last_period }}) as latest, max(strength) as peak
    from node_periods group by node
)

select row_number() over (order by latest desc nulls last, peak desc, node) - 1 as i, nodes.*
from nodes inner join strengths using (node)
where {{ mine }} order by i limit {{ limit.nodes }};

-- The latest that fit, and those forecast.
create temp table shown_periods as
with sizes as (
    select period, count(*) as size from node_periods semi join shown_nodes using (node) group by period
),

counted_back as (
    select
        period, period_index, is_forecast,
        count_if(not is_forecast) over back as period_count, coalesce(sum(size) over back, 0) as state_count
    from periods left join sizes using (period)
    where {{ mine }} and (not is_forecast or {{ facts.model is not none }})
    window back as (order by period_index desc)
)

select row_number() over (order by period_index) - 1 as t, period, is_forecast
from counted_back
where period_count <= 1 or (period_count <= {{ limit.periods }} and state_count <= {{ limit.states }});

create temp view shown_states as
from node_periods inner join shown_periods using (period) inner join (select node, i from shown_nodes) using (node);

create temp view shown_communities as
from communities inner join shown_periods using (period) where {{ mine }};

-- This analysis's rows of a table, with t.
create temp macro dated(name) as table
from query_table(name) inner join shown_periods using (period) where {{ mine }};

-- The same, with i and j for an edge's source and target.
create temp macro dated_edges(name) as table
from dated(name)
inner join (select node as source, i from shown_nodes) using (source)
inner join (select node as target, i as j from shown_nodes) using (target);

-- The same, with i and j for node_a and node_b.
create temp macro dated_pairs(name) as table
from dated(name)
inner join (select node as node_a, i from shown_nodes) using (node_a)
inner join (select node as node_b, i as j from shown_nodes) using (node_b);

-- The same for totals, with i if the total is a node's.
create temp macro dated_totals(name) as table
from dated(name) left join (select node, i from shown_nodes) using (node)
where node is null or i is not null;
