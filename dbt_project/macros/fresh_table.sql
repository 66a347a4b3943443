{#
    A table in a run's build database. That starts empty, so there is no older table to keep safe and swap,
    which is most of what dbt's own `table` spends on a small model.
#}
{% materialization fresh_table, default %}
    {% set relation = this.incorporate(type='table') %}
    {% call statement('main') %}
        create table {{ relation }} as {{ compiled_code }}
    {% endcall %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
