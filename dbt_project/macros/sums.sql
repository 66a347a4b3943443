{#
    A sum whose last digits depend on neither row order nor thread count. Whole numbers add up exactly
    in any order, and the rest are added in ascending order. It is 0 where there is nothing to add.
#}
{% macro ordered_sum(expression) -%}
    (
        coalesce(sum({{ expression }}) filter ({{ expression }} = floor({{ expression }})), 0)
        + coalesce(list_sum(list_sort(list({{ expression }}) filter ({{ expression }} != floor({{ expression }})))), 0)
    )
{%- endmacro %}

{# The same for values within ±1,000, and far quicker: they are rounded to 15 decimals and added as integers. #}
{% macro exact_sum(expression) -%}
    (coalesce(sum((({{ expression }}) * 1e15)::bigint), 0) / 1e15)
{%- endmacro %}
