"""An analysis as a notebook shows it. It has no scripts or colours, so that it suits any notebook and theme."""

from jinja2 import Environment, StrictUndefined

from coassoc.reporting.findings import Findings
from coassoc.reporting.scope import number
from coassoc.reporting.summary import NEWS, news_in
from coassoc.reporting.words import words_of
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.schema import public_tables

# The two classes keep MathJax from reading the text between two dollar signs as a formula.
TEMPLATE = """
{% macro bullets(lines) %}<ul>{% for line in lines %}<li>{{ line }}</li>{% endfor %}</ul>{% endmacro %}
<div class="tex2jax_ignore mathjax_ignore" style="max-width: 60em">
<h3>{{ findings.name }} <small>in {{ warehouse }}</small></h3>
{% for title, lines in sections.items() if lines %}
  {% if title == findings.communities_title %}
    <p><b>{{ title }}</b></p>
    <table>
      <thead><tr>
        <th>Community</th><th style="text-align: left">Main members</th><th>{{ words.nodes | capitalize }}</th>
        <th>Within it</th><th>Share of the total</th>
      </tr></thead>
      <tbody>
      {% for row in findings.largest_communities() %}
        <tr>
          <td>{{ row.community }}</td><td style="text-align: left">{{ row.label }}</td><td>{{ row.size | number }}</td>
          <td>{{ findings.amount(row.inner_weight) }}</td><td>{{ "{:.1%}".format(row.share) }}</td>
        </tr>
      {% endfor %}
      </tbody>
    </table>
    <p>{{ lines | last }}</p>
  {% else %}
    <details{{ " open" if title in open_titles }}><summary><b>{{ title }}</b></summary>{{ bullets(lines) }}</details>
  {% endif %}
{% endfor %}
<details><summary><b>Method</b></summary>
  {% for title, lines in findings.method().items() %}<p>{{ title }}</p>{{ bullets(lines) }}{% endfor %}
</details>
<details><summary><b>Tables</b>, each a polars frame, as in <code>.edges</code></summary>
  <ul>{% for table in tables %}<li><code>{{ table.name }}</code>: {{ table.description }}</li>{% endfor %}</ul>
</details>
<p>Also: {% for call, help in usage.items() %}<code title="{{ help }}">.{{ call }}</code> {% endfor %}</p>
</div>
"""


def display(warehouse: Warehouse, analysis: str, summary: str, usage: dict[str, str]) -> str:
    """The findings as the warehouse holds them now, the run's own news, the tables, and the calls in `usage`."""
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["number"] = number
    with warehouse.connect() as connection:
        findings = Findings(connection, analysis)
        return environment.from_string(TEMPLATE).render(
            findings=findings,
            warehouse=warehouse.name,
            sections={NEWS: news_in(summary)} | findings.subject(),
            open_titles=(NEWS, "Data", "Warnings"),
            words=words_of(findings),
            tables=public_tables(),
            usage=usage,
        )
