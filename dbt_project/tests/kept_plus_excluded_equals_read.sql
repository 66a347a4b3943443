with ledger as (
    select
        analysis,
        period,
        weight as read_weight,
        0 as placed_weight
    from {{ source('state', 'input_rows') }}
    union all
    select
        analysis,
        period,
        0 as read_weight,
        weight as placed_weight
    from {{ ref('edges') }}
    where not is_filled
    union all
    select
        analysis,
        period,
        0 as read_weight,
        weight as placed_weight
    from {{ ref('excluded_rows') }}
)

select
    analysis,
    period,
    fsum(read_weight) as read_total,
    fsum(placed_weight) as kept_and_excluded_total
from ledger
group by analysis, period
having abs(read_total - kept_and_excluded_total) > 1e-9 * read_total
