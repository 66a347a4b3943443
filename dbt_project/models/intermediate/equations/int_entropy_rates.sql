{{ config(materialized='view', tags=['screen']) }}

with probabilities as (
    select * from {{ ref('int_probabilities') }}
),

rates as (
    select
        analysis,
        algorithm,
        cutoff,
        node,
        -- Eq. 4: H_i = Σ_T -p_i(T) ln p_i(T)
        {{ exact_sum(entropy_term('probability')) }} as entropy_rate
    from probabilities
    group by analysis, algorithm, cutoff, node
)

select * from rates
