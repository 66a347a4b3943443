{#
    Eq. 1 and 2 of CAP-DSDN, for every ordered pair of members that is together in a window.
    `members` has (analysis, period, community, member). A member is a node, or a cohort that stands for several.
    Nothing here is materialized, so a filter on a member reaches the join and no other pair is formed.
#}
{% macro co_association(members, windows) -%}
    select
        own.analysis,
        {{ windows }}.period,
        {{ windows }}.period_date,
        own.member,
        other.member as partner,
        -- Eq. 1: D_ij(t) = 1 when i and j share a community in period t.
        bool_or(own.period = {{ windows }}.period) as is_together,
        -- Eq. 2: P_ij(T) is the mean of D_ij over the window that ends at T.
        count(*) / {{ windows }}.window_size as pcam
    from {{ members }} as own
    inner join {{ members }} as other
        on own.analysis = other.analysis and own.period = other.period and own.community = other.community
    inner join {{ windows }} on own.analysis = {{ windows }}.analysis and own.period = {{ windows }}.member_period
    group by
        own.analysis, {{ windows }}.period, {{ windows }}.period_date, {{ windows }}.window_size,
        own.member, other.member
{%- endmacro %}

{# −p ln p, which is 0 at 0. #}
{% macro entropy_term(p) -%}
    (case when {{ p }} > 0 then -({{ p }}) * ln({{ p }}) else 0 end)
{%- endmacro %}

{# The pairs between two cohorts, or within one. #}
{% macro pairs_between(is_same, first_size, second_size) -%}
    (case when {{ is_same }} then {{ first_size }} * ({{ first_size }} - 1) // 2 else {{ first_size }} * {{ second_size }} end)
{%- endmacro %}
