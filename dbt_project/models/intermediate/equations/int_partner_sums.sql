{{ config(tags=['screen']) }}

with candidate_memberships as (
    select * from {{ source('detection', 'candidate_memberships') }}
),

analyses as (
    select * from {{ source('input', 'analyses') }}
),

windows as (
    select * from {{ ref('int_windows') }}
    where window_size is not null
),

-- Σ_j D_ij(t) is the size of i's community less one, so no pair need be formed.
partner_counts as (
    select
        members.analysis,
        members.algorithm,
        members.period,
        members.node,
        count(*) over (partition by members.analysis, members.algorithm, members.period, members.community)
        - 1 as partner_count
    from candidate_memberships as members
    inner join analyses using (analysis)
    -- The paper compares its filter across algorithms.
    where members.algorithm = analyses.algorithm or analyses.entropy_filter = 'paper'
),

sums as (
    select
        windows.analysis,
        partner_counts.algorithm,
        windows.period,
        partner_counts.node,
        sum(partner_counts.partner_count) / windows.window_size as partner_sum
    from partner_counts
    inner join windows
        on partner_counts.analysis = windows.analysis and partner_counts.period = windows.member_period
    group by windows.analysis, partner_counts.algorithm, windows.period, windows.window_size, partner_counts.node
)

select * from sums
