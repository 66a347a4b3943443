{#
    For plain dbt. A new file gets the sources, empty, so that every model builds. A file in another format is
    refused, because its marts would be rebuilt from sources that it lacks.
#}
{% macro prepare_warehouse() %}
    {% if execute and target.name != 'build' %}
        {% if adapter.get_relation(target.database, 'coassoc_state', 'format') %}
            select error('This warehouse has another format. Use `coassoc dbt`, which upgrades it first.')
            from coassoc_state.format
            where version != {{ var('format_version') }}
        {% else %}
            create schema if not exists coassoc_state;
            create table coassoc_state.format as select {{ var('format_version') }} as version;
            {% for table in graph.sources.values() if table.package_name == 'coassoc' %}
                create table {{ table.schema }}.{{ table.name }} (
                    {% for column in table.columns.values() %} "{{ column.name }}" {{ column.data_type }}, {% endfor %}
                );
                comment on table {{ table.schema }}.{{ table.name }} is '{{ table.description | replace("'", "''") }}';
            {% endfor %}
        {% endif %}
    {% endif %}
{% endmacro %}
