with edges as not materialized (
    select * from {{ ref('edges') }}
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

ends as not materialized (
    select
        analysis,
        period,
        period_date,
        source as node,
        target as neighbour,
        weight
    from edges
    union all
    select
        analysis,
        period,
        period_date,
        target as node,
        source as neighbour,
        weight
    from edges
),

tied as not materialized (
    select
        ends.analysis,
        ends.period,
        ends.period_date,
        ends.node,
        memberships.community,
        {{ ordered_sum('ends.weight') }} as tied_weight
    from ends
    inner join memberships
        on
            ends.analysis = memberships.analysis
            and ends.period = memberships.period
            and ends.neighbour = memberships.node
    group by ends.analysis, ends.period, ends.period_date, ends.node, memberships.community
)

select
    analysis,
    period,
    node,
    community,
    tied_weight / list_sum(list_sort(list(tied_weight) over (partition by analysis, period, node))) as share,
    tied_weight as weight,
    period_date
from tied
