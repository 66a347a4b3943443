-- As in partners, the past comes from memberships, because node_partners is slow for a node that was looked up.
create or replace macro pair_history(analysis_name, first_id, second_id) as table
with pair as (
    select nodes.node
    from nodes
    where
        nodes.analysis = analysis_name
        and nodes.node in (select unnest([find_node(analysis_name, first_id), find_node(analysis_name, second_id)]))
),

together as (
    select memberships.period
    from memberships
    inner join pair on memberships.node = pair.node
    where memberships.analysis = analysis_name
    group by memberships.period, memberships.community
    having count(*) = 2
),

expected as (
    select forecasts.*
    from forecasts
    where
        forecasts.analysis = analysis_name
        and forecasts.node_a = (select min(pair.node) from pair)
        and forecasts.node_b = (select max(pair.node) from pair)
),

-- An absent pair means zero only if both of its nodes were forecast.
covered as (
    select node_forecasts.period
    from node_forecasts
    inner join pair on node_forecasts.node = pair.node
    where node_forecasts.analysis = analysis_name
    group by node_forecasts.period
    having count(*) = 2
),

calendar as (
    select
        periods.period,
        periods.period_index,
        periods.is_forecast,
        together.period is not null as is_together,
        count(together.period) over (order by periods.period_index rows analyses.window_size - 1 preceding)
        / analyses.window_size as observed_pcam,
        case when covered.period is not null then 0 end as if_absent,
        periods.period_index + 1 >= analyses.window_size as has_full_window
    from periods
    inner join analyses on periods.analysis = analyses.analysis
    left join together on periods.period = together.period
    left join covered on periods.period = covered.period
    where periods.analysis = analysis_name and (select count(*) from pair) = 2
)

select
    calendar.period,
    calendar.is_forecast,
    case when not calendar.is_forecast then calendar.is_together end as is_together,
    case when calendar.is_forecast then coalesce(expected.probability, calendar.if_absent) end as probability,
    case
        when not calendar.has_full_window then null
        when calendar.is_forecast then coalesce(expected.pcam, calendar.if_absent)
        else calendar.observed_pcam
    end as pcam
from calendar
left join expected on calendar.period = expected.period
order by calendar.period_index;

comment on macro table pair_history is
'Whether two nodes shared a community in each period, then the forecast probability that they will.'
