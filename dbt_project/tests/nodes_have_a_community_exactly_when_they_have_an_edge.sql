with detected as (
    select analysis from {{ source('input', 'analyses') }}
    where algorithm is not null
),

strengths as (
    select * from {{ ref('int_node_strengths') }}
),

memberships as (
    select * from {{ source('detection', 'memberships') }}
),

unmatched as (
    select
        coalesce(strengths.analysis, memberships.analysis) as analysis,
        coalesce(strengths.period, memberships.period) as period,
        strengths.node as node_with_edge,
        memberships.node as node_with_community
    from strengths
    full join memberships using (analysis, period, node)
    where strengths.node is null or memberships.node is null
)

select unmatched.*
from unmatched
inner join detected using (analysis)
