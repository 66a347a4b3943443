with both_ways as not materialized (
    select * from {{ ref('int_co_associations') }}
)

select
    analysis,
    period,
    member as node_a,
    partner as node_b,
    is_together,
    pcam,
    period_date
from both_ways
where member < partner
