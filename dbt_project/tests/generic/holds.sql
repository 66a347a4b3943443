{# No row breaks the rule. dbt has no such test of its own, and packages cannot be fetched offline. #}
{% test holds(model, rule) %}

select * from {{ model }}
where not ({{ rule }})

{% endtest %}
