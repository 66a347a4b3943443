-- How well the method did: the algorithms, the backtest and the entropy filter.

-- name: algorithms
select
    algorithm, is_selected, median(community_count) as community_count, brief(avg(largest_share)) as largest_share,
    brief(avg(modularity)) as modularity, brief(avg(cut_ratio)) as cut_ratio,
    brief(avg(seed_agreement)) as seed_agreement
from partition_scores where {{ mine }} group by algorithm, is_selected order by is_selected desc, algorithm

-- name: modularities
select algorithm, t, round(modularity, 4) as modularity
from dated('partition_scores') where modularity is not null order by is_selected desc, algorithm, t

-- name: skills
select model, horizon, brier, skill, skill_low, skill_high
from forecast_skill where {{ mine }} and scope = 'all' order by horizon, brier, model

-- name: scores
select model, t, brier
from forecast_scores inner join shown_periods on cutoff = period
where {{ mine }} and scope = 'all' and horizon = 1 order by model, t

-- name: entropies
select
    i, is_persistent,
    round({{ 'entropy_rate' if facts.entropy_filter == 'paper' else 'partner_entropy' }}, 4) as entropy
from node_entropies inner join shown_nodes using (analysis, node)
where entropy is not null order by entropy, i
