-- Format 1 kept only the marts of some steps. Their sources are filled from those, so that dbt can rebuild them.
insert into coassoc_state.input_places by name
select analysis, node, name, region, latitude, longitude, attribute from nodes;

insert into coassoc_state.input_warnings by name
select analysis, period, node, kind, message
from data_warnings
where kind not in (
    'reporting_stopped', 'reporting_collapsed', 'empty_period', 'mostly_unknown', 'thin_last_period', 'provisional_period'
);

insert into coassoc_state.community_places by name
select analysis, period, community, latitude, longitude, radius_km, located_count, attribute_mean, attribute_spread
from communities
where located_count is not null;

insert into coassoc_state.community_pairs by name
select
    analysis, period, community_a, community_b, edge_count, effective_edge_count, link_strength, normalized_strength,
    distance, distance_km, is_separate, expected_strength, link_p_values.p_value
from community_links
left join link_p_values using (analysis, period, community_a, community_b);

insert into coassoc_state.membership_events by name
select analysis, period, community, event, other_community, moved_count from community_events;

insert into coassoc_state.forecast_nodes by name
select analysis, node from backtest_nodes union select analysis, node from node_forecasts;

insert into coassoc_state.backtests by name
select distinct scores.analysis, scores.model, scores.cutoff, scores.horizon, targets.period
from forecast_scores as scores
inner join periods as cutoffs on scores.analysis = cutoffs.analysis and scores.cutoff = cutoffs.period
inner join periods as targets
    on scores.analysis = targets.analysis and cutoffs.period_index + scores.horizon = targets.period_index;

-- Detection had no memory.
update analyses set memory = 0 where algorithm is not null;
update partition_scores set memory = 0;
