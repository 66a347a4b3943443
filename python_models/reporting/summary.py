"""The text that closes a run."""

import json
import shlex
import textwrap
from typing import Any

from coassoc.reporting.findings import Findings
from coassoc.settings import parse_settings
from coassoc.warehouse.file import DEFAULT_PATH, Warehouse

WIDTH = 100
NEWS = "This run"


def summarise(warehouse: Warehouse, analysis: str, news: list[str]) -> str:
    """`news`, which is about this run alone, then the findings, the method, and something to try next."""
    with warehouse.connect() as connection:
        findings = Findings(connection, analysis)
        subject, method = findings.subject(), findings.method()

    is_analysed = findings.facts["algorithm"] is not None
    lines = [f"{'Published' if is_analysed else 'Loaded'} {analysis} in {warehouse.name}"]
    if news:
        lines += ["", *_section(NEWS, news)]
    for title, paragraphs in subject.items():
        lines += ["", *_section(title, paragraphs)]
    lines += ["", "Method"]
    for title, paragraphs in method.items():
        lines += _section(title, paragraphs, indent="  ")
    lines += ["", "Try next", *(f"  {command}" for command in _next_commands(warehouse, findings, is_analysed))]
    return "\n".join(map(printable, lines))


def news_in(summary: str) -> list[str]:
    """The paragraphs that a summary has about its run alone. The warehouse does not keep them."""
    _, _, rest = summary.partition(f"\n\n{NEWS}\n")
    section, _, _ = rest.partition("\n\n")
    return [line.strip() for line in section.replace("\n    ", " ").splitlines()]


def _section(title: str, paragraphs: list[str], indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(
        WIDTH, initial_indent=f"{indent}  ", subsequent_indent=f"{indent}    ", break_on_hyphens=False
    )
    return [f"{indent}{title}", *(line for paragraph in paragraphs for line in wrapper.wrap(paragraph))]


def _next_commands(warehouse: Warehouse, findings: Findings, is_analysed: bool) -> list[str]:
    where = [] if warehouse.name == DEFAULT_PATH else ["--warehouse", warehouse.name]
    sql = f"select period, count(*) as edges, sum(weight) from edges where {findings.mine} group by 1 order by 1"
    if is_analysed:
        sql = f"select label, size, inner_weight from communities where {findings.last} order by weight_rank"
    # Double quotes read better, but only single ones keep a shell from expanding a name such as $x.
    quoted = shlex.quote(sql) if set(sql) & set('"$`\\!') else f'"{sql}"'
    commands = [f"{shlex.join(['coassoc', 'query', *where])} {quoted}"]
    if is_analysed:
        commands.append(shlex.join(["coassoc", "report", "--name", findings.name, *where]))
    return commands


def describe_status(rows: list[dict[str, Any]]) -> str:
    """The rows of `reading.status`, with the options that differ from the defaults."""
    defaults = parse_settings({}).parameters()
    lines = []
    for row in rows:
        fields = {"Updated": "never"}
        if row["updated_at"]:
            changed = [f"{key} = {json.dumps(v)}" for key, v in row["parameters"].items() if v != defaults.get(key)]
            span = "undated" if row["last_period"] == "all" else f"{row['first_period']} to {row['last_period']}"
            fields = {
                "Updated": f"{row['updated_at']} UTC, from {row['sources']}",
                "Data": f"{row['measure']} ({row['quantity']}), {span}, {row['node_count']:,} nodes",
                "Method": ", ".join(filter(None, [row["algorithm"], row["model"]])) or "loaded, not analysed",
                "Options": ", ".join(changed) or "the defaults",
            }
        if row["checked_at"]:
            fields["Last run"] = f"{row['checked_at']} UTC, {'FAILED' if row['last_error'] else 'succeeded'}"
        lines += ["", row["analysis"], *(f"  {title:<9} {text}" for title, text in fields.items())]
        lines += [f"    {line}" for line in (row["last_error"] or "").splitlines()]
    return "\n".join(map(printable, lines[1:])) or "The warehouse holds no analysis."


def printable(text: str) -> str:
    """Text with control characters spelt out, so that a node's name cannot drive the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
