with input_warnings as (
    select * from {{ source('state', 'input_warnings') }}
),

breaks as (
    select * from {{ ref('int_reporting_breaks') }}
),

jumps as (
    select * from {{ ref('int_exclusion_jumps') }}
),

totals as (
    select * from {{ ref('int_period_totals') }}
),

nodes as (
    select * from {{ ref('nodes') }}
),

analyses as (
    select * from {{ source('input', 'analyses') }}
),

about_nodes as (
    select
        breaks.analysis,
        breaks.period,
        breaks.node,
        if(breaks.weight = 0, 'reporting_stopped', 'reporting_collapsed') as kind,
        format(
            'As {}, {} goes from {:,.0f} in {} to {} in {}. That may be a break in reporting, not a real change.',
            breaks.role,
            nodes.name,
            breaks.previous_weight,
            breaks.previous_period,
            if(breaks.weight = 0, 'nothing', format('{:,.0f}', breaks.weight)),
            breaks.period
        ) as message,
        breaks.previous_weight - breaks.weight as weight_at_stake
    from breaks
    inner join nodes using (analysis, node)
    union all
    select
        jumps.analysis,
        jumps.period,
        jumps.node,
        'exclusion_jump' as kind,
        format(
            'For {}, the excluded weight (mostly: {}) goes from {:,.0f} in {} to {:,.0f} in {}, {:.0f}% of its total. '
            || 'Its edges understate it.',
            nodes.name,
            jumps.reason,
            jumps.previous_weight,
            jumps.previous_period,
            jumps.excluded_weight,
            jumps.period,
            100 * jumps.share
        ) as message,
        jumps.excluded_weight - jumps.previous_weight as weight_at_stake
    from jumps
    inner join nodes using (analysis, node)
),

about_periods as (
    select
        analysis,
        period,
        'empty_period' as kind,
        format('{} has no edges, so no pair counts as together in it.', period) as message
    from totals
    where node_count = 0
    union all
    select
        analysis,
        period,
        'mostly_unknown' as kind,
        format(
            'In {}, {:.0f}% of the people have an unknown origin or host and are excluded.',
            period, 100 * unknown_weight / (unknown_weight + kept_weight)
        ) as message
    from totals
    where unknown_weight > kept_weight
    union all
    select
        analysis,
        period,
        'thin_last_period' as kind,
        format(
            '{} may be incomplete: it has {}. Forecasts start from it, unless --to leaves it out.',
            period,
            if(
                share_of_usual_nodes < 0.6,
                format('{:.0f}% of the usual number of nodes', 100 * share_of_usual_nodes),
                format('{:.0f}% of the weight of the lightest recent period', 100 * share_of_recent_weight)
            )
        ) as message
    from totals
    where is_last and node_count > 0 and least(share_of_recent_weight, share_of_usual_nodes) < 0.6
    union all
    select
        totals.analysis,
        totals.period,
        'provisional_period' as kind,
        format(
            '{} may be provisional: UNHCR shows mid-year figures unmarked until June, and revises recent years.',
            totals.period
        ) as message
    from totals
    inner join analyses using (analysis)
    where
        totals.is_last
        and analyses.quantity in ('stock', 'arrivals', 'applications')
        and (analyses.parameters ->> 'to') is null
),

combined as (
    select * from input_warnings
    union all by name
    select * from about_nodes
    union all by name
    select * from about_periods
)

{{ dated('combined') }}
