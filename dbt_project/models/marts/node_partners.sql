with both_ways as not materialized (
    select * from {{ ref('int_co_associations') }}
),

nodes as not materialized (
    select * from {{ ref('nodes') }}
)

select
    both_ways.analysis,
    both_ways.period,
    own.node,
    own.name,
    own.region,
    other.node as partner,
    other.name as partner_name,
    other.region as partner_region,
    both_ways.is_together,
    both_ways.pcam,
    both_ways.period_date
from both_ways
inner join nodes as own on both_ways.analysis = own.analysis and both_ways.member = own.node
inner join nodes as other on both_ways.analysis = other.analysis and both_ways.partner = other.node
