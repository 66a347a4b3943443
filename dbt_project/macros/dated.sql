{# The rows of a CTE, with the first day of their period as the last column. #}
{% macro dated(rows, column='period') -%}
    select
        {{ rows }}.*,
        calendar.period_start as {{ column }}_date
    from {{ rows }}
    left join {{ source('input', 'periods') }} as calendar
        on {{ rows }}.analysis = calendar.analysis and {{ rows }}.{{ column }} = calendar.period
{%- endmacro %}
