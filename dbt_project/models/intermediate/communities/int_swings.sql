with inner_weights as (
    select * from {{ ref('int_inner_weights') }}
),

steps as (
    select * from {{ ref('int_steps') }}
),

totals as (
    select * from {{ ref('int_period_totals') }}
),

weights as (
    select * from {{ ref('int_community_weights') }}
),

-- The same members are weighed in both periods, so that a change of members is neither. A surge takes the members
-- of the later period, and a collapse those of the earlier.
sides as (
    select
        analysis,
        period,
        unnest([1, -1]) as direction,
        unnest([period, previous_period]) as own_period,
        unnest([previous_period, period]) as other_period
    from steps
),

shifts as (
    select
        sides.analysis,
        sides.period,
        weights.community,
        sides.direction,
        if(sides.direction = 1, coalesce(other.weight, 0), weights.inner_weight) as weight_before,
        if(sides.direction = 1, weights.inner_weight, coalesce(other.weight, 0)) as weight_after
    from sides
    inner join weights on sides.analysis = weights.analysis and sides.own_period = weights.period
    left join inner_weights as other
        on
            sides.analysis = other.analysis
            and sides.other_period = other.period
            and sides.direction = other.members_step
            and weights.community = other.community
),

-- What is usual is the median swing of the weighty communities in all earlier periods.
measured as (
    select
        shifts.*,
        steps.previous_period,
        greatest(totals.kept_weight, earlier.kept_weight) as total,
        shifts.direction * (shifts.weight_after - shifts.weight_before) as net_move,
        abs(net_move) / greatest(shifts.weight_after, shifts.weight_before) as swing,
        median(case when greatest(shifts.weight_after, shifts.weight_before) >= 0.01 * total then swing end) over (
            partition by shifts.analysis order by steps.period_index range between unbounded preceding and 1 preceding
        ) as usual_swing
    from shifts
    inner join steps using (analysis, period)
    inner join totals using (analysis, period)
    inner join totals as earlier on steps.analysis = earlier.analysis and steps.previous_period = earlier.period
)

select * from measured
where net_move >= 0.01 * total and swing >= greatest(0.125, least(2 * coalesce(usual_swing, 0), 0.75))
