with strengths as (
    select * from {{ ref('int_node_strengths') }}
),

periods as (
    select * from {{ source('input', 'periods') }}
    where not is_forecast
),

analyses as (
    select * from {{ source('input', 'analyses') }}
),

roles as (
    select
        strengths.analysis,
        strengths.period,
        strengths.node,
        analyses.quantity in ('arrivals', 'applications') as is_flow,
        unnest(case
            when not analyses.is_directed then ['a node']
            when analyses.is_countries then ['an origin', 'a host']
            else ['a source', 'a target']
        end) as role,
        unnest(if(
            analyses.is_directed,
            [strengths.out_weight, strengths.in_weight],
            [strengths.out_weight + strengths.in_weight]
        )) as weight
    from strengths
    inner join analyses using (analysis)
),

-- Small totals come and go by chance.
large as (
    select * from roles
    where role is not null
    qualify weight >= greatest(1000, 0.0005 * sum(weight) over (partition by analysis, period, role))
),

breaks as (
    select
        large.analysis,
        next_period.period,
        large.node,
        large.role,
        large.period as previous_period,
        large.weight as previous_weight,
        coalesce(roles.weight, 0) as weight
    from large
    inner join periods using (analysis, period)
    inner join periods as next_period
        on periods.analysis = next_period.analysis and periods.period_index + 1 = next_period.period_index
    left join roles
        on
            large.analysis = roles.analysis
            and next_period.period = roles.period
            and large.node = roles.node
            and large.role = roles.role
    where case
        -- Arrivals fall away when a crisis ends, so only a host that falls silent is suspect.
        when large.is_flow then large.role = 'a host' and coalesce(roles.weight, 0) = 0
        else coalesce(roles.weight, 0) < 0.1 * large.weight
    end
)

select * from breaks
