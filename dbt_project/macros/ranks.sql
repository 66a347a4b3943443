{# Without rounding noise, which would break ties differently in another unit of weight. #}
{% macro steady(value) -%}
    printf('%.9e', {{ value }})::double
{%- endmacro %}

{# The share of the period's other rows, among those with a value, whose value is lower. #}
{% macro percentile(value) -%}
    case
        when {{ value }} is not null
            then (rank() over (partition by analysis, period order by {{ steady(value) }} nulls last) - 1)
            / nullif(count({{ value }}) over (partition by analysis, period) - 1, 0)
    end
{%- endmacro %}
