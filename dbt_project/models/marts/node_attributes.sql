with input_attributes as (
    select * from {{ source('state', 'input_attributes') }}
),

nodes as (
    select * from {{ ref('nodes') }}
),

combined as (
    select input_attributes.*
    from input_attributes
    semi join nodes using (analysis, node)
    union all
    select
        analysis,
        node,
        'region' as attribute,
        region as value
    from nodes
    where region is not null
)

select * from combined
