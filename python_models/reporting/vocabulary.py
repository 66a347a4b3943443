"""The words that a page's scripts build their sentences from, and whom the page credits."""

from coassoc.reporting.findings import Findings
from coassoc.reporting.method import BASELINE_NAMES
from coassoc.reporting.scope import UNITS
from coassoc.reporting.words import words_of
from coassoc.settings import method_name

SOURCES_NAMED = 3


def vocabulary(findings: Findings) -> dict[str, object]:
    facts, words = findings.facts, words_of(findings)
    unit, units = UNITS.get(facts["quantity"], ("", ""))
    return {
        "node": words.node,
        "nodes": words.nodes,
        "edge": words.edge,
        "edges": f"{words.edge}s",
        "source": words.roles["origin"].removesuffix("s"),
        "target": words.roles["host"].removesuffix("s"),
        "to": words.leads["host"].lower(),
        "unit": unit,
        "units": units,
        "weight": units or "weight",
        "community": words.community.format(nodes=words.nodes),
        "shocks": words.shocks,
        "reasons": words.reasons,
        "period": findings.unit,
        "definition": findings.weight(),
        "models": BASELINE_NAMES,
        "method": facts["algorithm"] and method_name(facts["algorithm"], facts["memory"]),
    }


def data_credit(findings: Findings) -> str:
    """One line, which goes on the page and on every picture and table saved from it."""
    if findings.facts["is_synthetic"]:
        return "Synthetic data: these places and numbers are generated, not real."
    loads = findings.rows(f"from loads where {findings.mine} order by load_id")
    names = list(dict.fromkeys(load["credit"] or load["source"] for load in loads))
    more = f" and {len(names) - SOURCES_NAMED} more" if len(names) > SOURCES_NAMED else ""
    return f"Data: {'; '.join(names[:SOURCES_NAMED])}{more}."
