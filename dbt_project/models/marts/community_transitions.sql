with moves as (
    select * from {{ ref('int_node_moves') }}
),

counted as (
    select
        analysis,
        period,
        from_community,
        to_community,
        count(*)::integer as node_count
    from moves
    group by analysis, period, from_community, to_community
)

{{ dated('counted') }}
