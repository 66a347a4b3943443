-- One node's rows of node_partners. That view is not read here, because only a constant reaches the join
-- inside it: given a node that was looked up, it would form every pair first.
create or replace macro partners(analysis_name, node_id, in_period := null) as table
with chosen as (
    select
        periods.period,
        periods.period_index,
        case when periods.period_index + 1 >= analyses.window_size then analyses.window_size end as window_size
    from periods
    inner join analyses on periods.analysis = analyses.analysis
    where
        periods.analysis = analysis_name
        and periods.period = coalesce(in_period::varchar, last_period(analysis_name))
        and not periods.is_forecast
),

own as (
    select
        memberships.node,
        memberships.period,
        memberships.community
    from memberships
    inner join periods on memberships.analysis = periods.analysis and memberships.period = periods.period
    inner join chosen on chosen.period_index - periods.period_index between 0 and coalesce(chosen.window_size, 1) - 1
    where memberships.analysis = analysis_name and memberships.node = find_node(analysis_name, node_id)
),

pairs as (
    select
        chosen.period,
        other.node as partner,
        bool_or(own.period = chosen.period) as is_together,
        count(*) / chosen.window_size as pcam
    from own
    inner join memberships as other on own.period = other.period and own.community = other.community
    cross join chosen
    where other.analysis = analysis_name and other.node != own.node
    group by chosen.period, chosen.window_size, other.node
)

select
    pairs.period,
    pairs.partner,
    nodes.name as partner_name,
    nodes.region as partner_region,
    pairs.is_together,
    pairs.pcam
from pairs
inner join nodes on nodes.analysis = analysis_name and pairs.partner = nodes.node
order by pairs.is_together desc, pairs.pcam desc, pairs.partner asc;

comment on macro table partners is
'The nodes that shared a community with a node in the window that ends at a period, by default the last.'
