with memberships as (
    select * from {{ source('detection', 'memberships') }}
),

periods as (
    select * from {{ source('input', 'periods') }}
    where not is_forecast
),

steps as (
    select
        analysis,
        period,
        lag(period) over (partition by analysis order by period_index) as previous_period
    from periods
    qualify previous_period is not null
),

earlier as (
    select
        steps.analysis,
        steps.period,
        memberships.node,
        memberships.community as from_community
    from steps
    inner join memberships
        on steps.analysis = memberships.analysis and steps.previous_period = memberships.period
),

later as (
    select
        steps.analysis,
        steps.period,
        memberships.node,
        memberships.community as to_community
    from steps
    inner join memberships using (analysis, period)
),

moves as (
    select
        earlier.from_community,
        later.to_community,
        coalesce(earlier.analysis, later.analysis) as analysis,
        coalesce(earlier.period, later.period) as period,
        coalesce(earlier.node, later.node) as node
    from earlier
    full join later using (analysis, period, node)
)

select * from moves
