{{ config(tags=['associate']) }}

with cohorts as (
    select * from {{ ref('int_cohorts') }}
),

memberships as (
    select * from {{ source('detection', 'memberships') }}
),

windows as (
    select * from {{ ref('int_windows') }}
),

members as (
    select distinct
        memberships.analysis,
        memberships.period,
        memberships.community,
        cohorts.cohort as member
    from memberships
    inner join cohorts using (analysis, node)
),

pairs as (
    {{ co_association('members', 'windows') }}
)

select
    analysis,
    period,
    member as cohort_a,
    partner as cohort_b,
    is_together,
    pcam
from pairs
where member <= partner
