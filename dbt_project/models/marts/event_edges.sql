with surges as (
    select * from {{ ref('int_surges') }}
),

drivers as (
    select
        surges.analysis,
        surges.period,
        surges.community,
        surges.event,
        listed.rank::integer as rank,
        listed.edge.source,
        listed.edge.target,
        listed.edge.previous_weight,
        listed.edge.weight,
        listed.edge.move / abs(surges.weight - surges.previous_weight) as share
    from surges, unnest(surges.drivers) with ordinality as listed (edge, rank)
    where listed.edge.move > 0
)

{{ dated('drivers') }}
