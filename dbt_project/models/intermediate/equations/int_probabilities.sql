{{ config(materialized='view', tags=['screen']) }}

with partner_sums as (
    select * from {{ ref('int_partner_sums') }}
),

strengths as (
    select * from {{ ref('int_node_strengths') }}
),

periods as not materialized (
    select * from {{ source('input', 'periods') }}
    where not is_forecast
),

arrivals as (
    select
        strengths.analysis,
        min(periods.period_index) as first_index
    from strengths
    inner join periods using (analysis, period)
    group by strengths.analysis, strengths.node
),

-- n counts the nodes seen by the cutoff, so that a backtest knows nothing of later ones.
cutoffs as (
    select
        periods.analysis,
        periods.period as cutoff,
        periods.period_index as cutoff_index,
        count(*) as node_count
    from periods
    inner join arrivals on periods.analysis = arrivals.analysis and periods.period_index >= arrivals.first_index
    group by periods.analysis, periods.period, periods.period_index
),

probabilities as (
    select
        partner_sums.analysis,
        partner_sums.algorithm,
        cutoffs.cutoff,
        partner_sums.period,
        partner_sums.node,
        -- Eq. 3: p_i(T) = Σ_j P_ij(T) / (n - 1)
        partner_sums.partner_sum / (cutoffs.node_count - 1) as probability
    from partner_sums
    inner join periods using (analysis, period)
    inner join cutoffs on periods.analysis = cutoffs.analysis and periods.period_index <= cutoffs.cutoff_index
)

select * from probabilities
