-- The network itself, and what was left out of it.
-- A query with a limit in content.py puts first the rows that matter most.

-- name: periods
with totals as (
    select period, steady(fsum(weight)) as weight, count(*) as edge_count, min(weight) = max(weight) as is_even
    from edges where {{ mine }} group by period
),

sizes as (
    select period, count(*) as node_count from node_periods group by period
)

select
    t, period, is_forecast, coalesce(weight, 0) as weight, coalesce(edge_count, 0) as edge_count,
    coalesce(node_count, 0) as node_count, is_even
from shown_periods left join totals using (period) left join sizes using (period)
order by t

-- name: nodes
-- An absent pair in `forecasts` means zero only if both of its nodes were forecast.
with forecast_nodes as (
    select node from node_forecasts where {{ mine }}
    union select unnest([node_a, node_b]) from forecasts where {{ mine }}
)

select
    node, nullif(name, node) as name, round(latitude, 4) as latitude, round(longitude, 4) as longitude,
    {{ facts.forecast_node_count == facts.node_count }} or node in (from forecast_nodes) as is_forecast
from shown_nodes order by i

-- name: attributes
select i, attribute, value from node_attributes inner join (select node, i from shown_nodes) using (node)
where {{ mine }} order by i, attribute

-- name: states
-- A node in a period.
select t, i, community, out_weight, in_weight, round(firmness, 2) as firmness
from shown_states order by t, strength desc, i

-- name: edges
select t, i, j, weight, is_filled from dated_edges('edges') order by weight desc, t desc, i, j

-- name: exclusions
select period, reason, count(*) as row_count, steady(fsum(weight)) as weight
from excluded_rows left join periods using (analysis, period)
where {{ mine }} group by period, period_index, reason order by period_index desc, period, reason

-- name: excluded_rows
select t, i, j, source, target, reason, weight
from dated('excluded_rows')
left join (select node as source, i from shown_nodes) using (source)
left join (select node as target, i as j from shown_nodes) using (target)
where weight is distinct from 0
order by weight desc nulls last, t desc, source, target, reason

-- name: excluded_locations
select reason, count(*) as row_count from excluded_locations where {{ mine }} group by reason order by reason

-- name: warnings
select t, i, period, message, node is null as is_general
from data_warnings left join shown_periods using (period) left join (select node, i from shown_nodes) using (node)
where {{ mine }} order by is_general desc, period is null desc, t desc, weight_at_stake desc, message
