with links as (
    select * from {{ ref('community_links') }}
    where is_overlay
),

memberships as not materialized (
    select * from {{ source('detection', 'memberships') }}
),

edges as (
    select * from {{ ref('edges') }}
),

-- Few communities are in a link, so their members' edges are picked out first.
linked as (
    select
        analysis,
        period,
        unnest([community_a, community_b]) as community
    from links
),

members as (
    select memberships.* from memberships
    semi join linked using (analysis, period, community)
),

sent as materialized (
    select
        edges.*,
        members.community as source_community
    from edges
    inner join members
        on edges.analysis = members.analysis and edges.period = members.period and edges.source = members.node
),

carrying as (
    select
        links.analysis,
        links.period,
        links.community_a,
        links.community_b,
        sent.source,
        sent.target,
        sent.weight,
        least(sent.weight / links.link_strength, 1) as share,
        links.period_date
    from sent
    inner join members as targets
        on sent.analysis = targets.analysis and sent.period = targets.period and sent.target = targets.node
    inner join links
        on
            sent.analysis = links.analysis
            and sent.period = links.period
            and least(sent.source_community, targets.community) = links.community_a
            and greatest(sent.source_community, targets.community) = links.community_b
)

select * from carrying
