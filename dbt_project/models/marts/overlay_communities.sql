with links as (
    select * from {{ ref('community_links') }}
    where is_overlay
),

communities as (
    select * from {{ ref('communities') }}
),

labelled as (
    select
        links.analysis,
        links.period,
        links.overlay_rank as rank,
        links.community_a,
        first_side.label as label_a,
        links.community_b,
        second_side.label as label_b,
        links.edge_count,
        links.effective_edge_count,
        links.link_strength,
        links.normalized_strength,
        links.distance,
        links.distance_km,
        links.expected_strength,
        links.distance_percentile,
        links.strength_percentile,
        links.excess,
        links.evidence,
        links.periods_lasted,
        links.edge_distance,
        links.edge_distance_percentile,
        links.p_value,
        links.q_value,
        links.period_date
    from links
    inner join communities as first_side
        on
            links.analysis = first_side.analysis
            and links.period = first_side.period
            and links.community_a = first_side.community
    inner join communities as second_side
        on
            links.analysis = second_side.analysis
            and links.period = second_side.period
            and links.community_b = second_side.community
)

select * from labelled
