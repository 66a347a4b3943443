{{ config(tags=['clean']) }}

with strengths as (
    select * from {{ ref('int_node_strengths') }}
),

places as (
    select * from {{ source('state', 'input_places') }}
),

connected as (
    select distinct
        analysis,
        node
    from strengths
),

described as (
    select
        connected.analysis,
        connected.node,
        coalesce(places.name, connected.node) as name,
        places.region,
        places.latitude,
        places.longitude,
        places.attribute
    from connected
    left join places using (analysis, node)
)

select * from described
