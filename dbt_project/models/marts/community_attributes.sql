with memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

attributes as not materialized (
    select * from {{ ref('node_attributes') }}
),

strengths as not materialized (
    select * from {{ ref('int_node_strengths') }}
),

communities as not materialized (
    select * from {{ ref('communities') }}
),

counted as not materialized (
    select
        memberships.analysis,
        memberships.period,
        memberships.community,
        attributes.attribute,
        attributes.value,
        count(*)::integer as node_count,
        {{ ordered_sum('strengths.out_weight + strengths.in_weight') }} as strength
    from memberships
    inner join attributes using (analysis, node)
    inner join strengths using (analysis, period, node)
    group by memberships.analysis, memberships.period, memberships.community, attributes.attribute, attributes.value
)

select
    counted.analysis,
    counted.period,
    counted.community,
    counted.attribute,
    counted.value,
    counted.node_count,
    counted.node_count / communities.size as node_share,
    counted.strength / communities.strength as weight_share,
    communities.period_date
from counted
inner join communities using (analysis, period, community)
