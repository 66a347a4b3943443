{# How forecasts with an interval did, over rows that have low, median, high, last_weight and actual_weight. #}
{% macro interval_scores() -%}
    count(*) as forecast_count,
    avg((actual_weight between low * (1 - 1e-6) and high * (1 + 1e-6))::integer) as coverage,
    {{ ordered_sum('abs(median - actual_weight)') }} / count(*) as absolute_error,
    {{ ordered_sum('abs(last_weight - actual_weight)') }} / count(*) as no_change_error
{%- endmacro %}
