-- Forecasts, scenarios beside them, and the record of earlier ones.

-- name: total_forecasts
select t, kind, i, community, brief(low) as low, brief(median) as median, brief(high) as high, last_weight
from dated_totals('total_forecasts') order by kind != 'overall', last_weight desc, kind, i, community, t

-- name: edge_forecasts
select t, i, j, brief(low) as low, brief(median) as median, brief(high) as high
from dated_edges('edge_forecasts') order by max(high) over (partition by i, j) desc, i, j, t

-- name: pair_forecasts
select t, i, j, round(probability, 3) as probability
from dated_pairs('forecasts') order by greatest(i, j), least(i, j), t

-- name: node_forecasts
select
    t, i, round(expected_size) as expected_size, size_low, size_high,
    round(change_probability, 3) as change_probability
from dated('node_forecasts') inner join (select node, i from shown_nodes) using (node) order by i, t

-- name: changes
select t, i, j, change, round(change_probability, 3) as probability, weight_at_stake
from dated_pairs('forecast_changes')
where horizon = 1 and change_probability >= {{ least_chance }} and weight_at_stake > 0
order by change_probability * weight_at_stake desc, i, j

-- name: scenarios
select scenario, description from scenarios where {{ mine }} order by scenario

-- name: scenario_totals
-- Here and below, only those that differ from the plain forecast.
select scenario, t, kind, i, community, brief(low) as low, brief(median) as median, brief(high) as high
from dated_totals('scenario_total_forecasts') as own
qualify bool_or(own.median != own.baseline_median) over (partition by scenario, kind, i, community)
order by kind != 'overall', own.median desc, scenario, kind, i, community, t

-- name: scenario_edges
select
    scenario, t, i, j, brief(low) as low, brief(median) as median, brief(high) as high,
    brief(baseline_median) as baseline_median
from dated_edges('scenario_edge_forecasts') as own
qualify bool_or(own.median != own.baseline_median) over (partition by scenario, i, j)
order by abs(own.median - own.baseline_median) desc, scenario, i, j, t

-- name: scenario_pairs
select scenario, t, i, j, round(probability, 3) as probability
from dated_pairs('scenario_forecasts') where change != 0 order by abs(change) desc, scenario, i, j, t

-- name: past_totals
-- What was forecast for each period from the one before. Outcomes are judged before rounding.
select
    t, kind, i, community, brief(low) as low, brief(median) as median, brief(high) as high,
    actual_weight between own.low and own.high as is_held
from dated_totals('backtest_total_forecasts') as own
where horizon = 1
order by kind != 'overall', max(own.high) over (partition by kind, i, community) desc, kind, i, community, t

-- name: past_edges
select
    t, i, j, brief(low) as low, brief(median) as median, brief(high) as high,
    coalesce(weight, 0) between own.low and own.high as is_held
from dated_edges('backtest_edge_forecasts') as own
left join (from edges where {{ mine }}) using (period, source, target)
where horizon = 1
order by max(own.high) over (partition by i, j) desc, i, j, t

-- name: weight_skill
select kind, horizon, forecast_count, coverage, absolute_error, no_change_error
from weight_skill where {{ mine }} and scope = 'all' order by kind, horizon

-- name: issued_skill
select kind, horizon, forecast_count, coverage, absolute_error, no_change_error
from issued_skill where {{ mine }} order by kind, horizon

-- name: calibration
select model, horizon, bin, mean_probability, observed_share, pair_count
from forecast_calibration where {{ mine }} and pair_count > 0 order by model, horizon, bin
