-- Eq. 1 and 2 are summed over pairs, and compared with what the sizes of the communities alone give.
with cohorts as (
    select * from {{ ref('int_cohorts') }}
),

cohort_sizes as (
    select
        analysis,
        cohort,
        count(*) as size
    from cohorts
    group by analysis, cohort
),

from_pairs as (
    select
        pairs.analysis,
        pairs.period,
        sum({{ pairs_between('pairs.cohort_a = pairs.cohort_b', 'a.size', 'b.size') }} * pairs.is_together::int)
            as together_count,
        fsum({{ pairs_between('pairs.cohort_a = pairs.cohort_b', 'a.size', 'b.size') }} * pairs.pcam) as pcam_sum
    from {{ ref('int_cohort_pairs') }} as pairs
    inner join cohort_sizes as a on pairs.analysis = a.analysis and pairs.cohort_a = a.cohort
    inner join cohort_sizes as b on pairs.analysis = b.analysis and pairs.cohort_b = b.cohort
    group by pairs.analysis, pairs.period
),

communities as (
    select
        memberships.analysis,
        memberships.period,
        count(*) * (count(*) - 1) / 2 as pair_count
    from {{ source('detection', 'memberships') }} as memberships
    inner join cohorts using (analysis, node)
    group by memberships.analysis, memberships.period, memberships.community
),

from_sizes as (
    select
        windows.analysis,
        windows.period,
        sum(communities.pair_count) filter (communities.period = windows.period) as together_count,
        sum(communities.pair_count) / windows.window_size as pcam_sum
    from {{ ref('int_windows') }} as windows
    inner join communities on windows.analysis = communities.analysis and windows.member_period = communities.period
    group by windows.analysis, windows.period, windows.window_size
)

select
    from_sizes.*,
    from_pairs.together_count as together_count_from_pairs,
    from_pairs.pcam_sum as pcam_sum_from_pairs
from from_sizes
left join from_pairs using (analysis, period)
where
    coalesce(from_pairs.together_count, 0) != coalesce(from_sizes.together_count, 0)
    or abs(coalesce(from_pairs.pcam_sum, 0) - from_sizes.pcam_sum) > 1e-9 * from_sizes.pcam_sum
