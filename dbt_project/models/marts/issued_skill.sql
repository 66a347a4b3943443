with outcomes as not materialized (
    select * from {{ ref('issued_outcomes') }}
)

select
    analysis,
    kind,
    horizon,
    count(distinct cutoff) as cutoff_count,
    {{ interval_scores() }},
    {{ ordered_sum('(probability - is_together::integer) ** 2') }} / nullif(count(is_together), 0) as brier
from outcomes
group by analysis, kind, horizon
