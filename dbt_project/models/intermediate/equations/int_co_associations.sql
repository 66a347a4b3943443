{{ config(materialized='ephemeral') }}

with members as not materialized (
    select
        analysis,
        period,
        community,
        node as member
    from {{ source('detection', 'memberships') }}
),

windows as not materialized (
    select * from {{ ref('int_windows') }}
),

pairs as not materialized (
    {{ co_association('members', 'windows') }}
)

select * from pairs
where member != partner
