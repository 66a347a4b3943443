with periods as (
    select * from {{ source('input', 'periods') }}
),

strengths as (
    select * from {{ ref('int_node_strengths') }}
),

steps as (
    select
        periods.analysis,
        periods.period,
        periods.period_index,
        lag(periods.period) over (partition by periods.analysis order by periods.period_index) as previous_period
    from periods
    semi join strengths using (analysis, period)
    qualify previous_period is not null
)

select * from steps
