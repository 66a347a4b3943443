with membership_events as (
    select * from {{ source('state', 'membership_events') }}
),

surges as (
    select * from {{ ref('int_surges') }}
),

communities as (
    select * from {{ ref('communities') }}
),

steps as (
    select * from {{ ref('int_steps') }}
),

combined as (
    select * from membership_events
    union all by name
    select * exclude (drivers) from surges
),

-- A community that ends or collapses is described as it was in the period before.
described as (
    select
        combined.analysis,
        combined.period,
        combined.community,
        combined.event,
        combined.other_community,
        communities.size,
        combined.moved_count,
        communities.label as community_label,
        coalesce(combined.previous_weight, if(communities.period != combined.period, communities.inner_weight, null))
            as weight_before,
        coalesce(combined.weight, if(communities.period = combined.period, communities.inner_weight, null))
            as weight_after
    from combined
    inner join steps using (analysis, period)
    inner join communities
        on
            combined.analysis = communities.analysis
            and combined.community = communities.community
            and communities.period
            = if(combined.event in ('death', 'merge', 'collapse'), steps.previous_period, steps.period)
)

{{ dated('described') }}
