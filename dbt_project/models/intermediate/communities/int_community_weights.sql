with inside as (
    select * from {{ ref('int_inner_weights') }}
    where members_step = 0
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

strengths as (
    select * from {{ ref('int_node_strengths') }}
),

touching as (
    select
        memberships.analysis,
        memberships.period,
        memberships.community,
        {{ ordered_sum('strengths.out_weight + strengths.in_weight') }} as strength
    from memberships
    inner join strengths using (analysis, period, node)
    group by memberships.analysis, memberships.period, memberships.community
),

ranked as (
    select
        touching.*,
        coalesce(inside.weight, 0) as inner_weight,
        row_number() over (
            partition by touching.analysis, touching.period
            order by inside.weight desc nulls last, touching.strength desc, touching.community asc
        )::integer as weight_rank
    from touching
    left join inside using (analysis, period, community)
)

select * from ranked
