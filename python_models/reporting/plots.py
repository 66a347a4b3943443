"""`result.plot`: the report's charts one at a time, drawn by the report's own scripts from the rows that each needs."""

import html
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

from coassoc.errors import InputError
from coassoc.reporting import page
from coassoc.reporting.content import Content
from coassoc.reporting.findings import Findings
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.sql import literal

type Label = str | int
# A SQL condition on each query that a chart reads.
type Needs = dict[str, str]
ALL = "true"


@dataclass(frozen=True)
class Chart:
    """A chart that a notebook shows with no network. Its buttons save it as PNG or SVG, with the credit."""

    name: str
    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the chart as an HTML file that stands alone, and return the path."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{path} does not end in .html. For a picture, use the chart's PNG or SVG button.")
        page.save(self.html, path, "Choose another path.")
        return path

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 640px; border: 0"
        return f'<iframe title="{self.name} chart" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


@dataclass(frozen=True)
class Subject:
    """What a chart is about: as the page's address says it, and by position, as its tables do."""

    address: dict[str, Label]
    t: int
    nodes: list[int]
    communities: list[int]

    @property
    def now(self) -> str:
        return f"t = {self.t}"

    def is_node(self, column: str) -> str:
        return f"{column} in ({', '.join(map(str, self.nodes)) or 'null'})"

    def is_community(self, column: str) -> str:
        return f"{column} in ({', '.join(map(str, self.communities)) or 'null'})"


@dataclass(frozen=True)
class Plots:
    """A node goes by id or name, and a community by its number. `other` is a second of the same kind.

    The period is by default the last, or the last in which the node or community appears.
    """

    warehouse: Path
    analysis: str

    def map(
        self,
        period: Label | None = None,
        *,
        node: Label | None = None,
        community: int | None = None,
        other: Label | None = None,
    ) -> Chart:
        """Communities and flows on a map, or round a ring if nodes have no coordinates."""
        return self._chart("map", _map_needs, period, node, community, other)

    def alluvial(self) -> Chart:
        """The weight within each community over time, and the moves between them."""
        return self._chart("alluvial", lambda _: {"communities": ALL, "routes": ALL})

    def weights(self, node: Label | None = None, other: Label | None = None, *, community: int | None = None) -> Chart:
        """Weight over time with its forecast fan and scenarios: in all, or of a node, a pair or a community."""
        return self._chart("weights", _weights_needs, None, node, community, other)

    def history(self, node: Label, other: Label | None = None) -> Chart:
        """The community of a node, or of each of a pair, in every period."""
        return self._chart("history", _history_needs, None, node, None, other)

    def together(self, period: Label | None = None) -> Chart:
        """The PCAM of the heaviest nodes, as a heat map."""
        return self._chart("together", lambda about: {"states": f"t <= {about.t}", "communities": about.now}, period)

    def distance(self, period: Label | None = None) -> Chart:
        """The strength of links between communities against their distance, with far-apart ties marked."""
        return self._chart("distance", lambda about: {"links": about.now, "communities": about.now}, period)

    def calibration(self) -> Chart:
        """How often the backtest's chances came true."""
        return self._chart("calibration", lambda _: {"calibration": ALL})

    def _chart(
        self,
        name: str,
        needs: Callable[[Subject], Needs],
        period: Label | None = None,
        node: Label | None = None,
        community: int | None = None,
        other: Label | None = None,
    ) -> Chart:
        with Warehouse(self.warehouse).connect() as connection:
            findings = Findings(connection, self.analysis)
            content = Content(findings)
            subject = _subject(content, period, node, community, other)
            for query, condition in needs(subject).items():
                content.add(query, condition)
            address = urlencode(subject.address)
            return Chart(name, page.render("chart", findings, content, name == "map", chart=name, address=address))


def _map_needs(about: Subject) -> Needs:
    touches = f"({about.is_node('i')} or {about.is_node('j')})" if about.nodes else ALL
    return {
        "states": about.now,
        "communities": about.now,
        "edges": f"{about.now} and {touches}",
        "links": f"{about.now} and is_overlay",
    }


def _history_needs(about: Subject) -> Needs:
    lived_in = f"community in (select community from shown_states where {about.is_node('i')})"
    return {"states": about.is_node("i"), "communities": lived_in}


def _weights_needs(about: Subject) -> Needs:
    if len(about.nodes) == 2:
        between = f"{about.is_node('i')} and {about.is_node('j')}"
        return dict.fromkeys(("edges", "edge_forecasts", "scenario_edges", "past_edges"), between) | {"scenarios": ALL}
    own = f"kind = 'overall' or {about.is_node('i')} or {about.is_community('community')}"
    return dict.fromkeys(("total_forecasts", "scenario_totals", "past_totals"), own) | {
        "scenarios": ALL,
        "states": about.is_node("i"),
        "warnings": about.is_node("i"),
        "communities": about.is_community("community"),
        "links": f"{about.is_community('community_a')} and {about.is_community('community_b')}",
    }


def _subject(
    content: Content, period: Label | None, node: Label | None, community: int | None, other: Label | None
) -> Subject:
    if node is not None and community is not None:
        raise InputError("Give a node or a community, not both.")
    if other is not None and node is None and community is None:
        raise InputError("`other` needs a node or a community beside it.")
    kind, first = ("node", node) if community is None else ("community", community)
    find = _find_node if kind == "node" else _find_community
    found = {key: find(content, given) for key, given in ((kind, first), ("other", other)) if given is not None}
    positions = [position for _, position in found.values()]
    if len(set(positions)) < len(positions):
        raise InputError(f"`other` is the {kind} itself.")

    is_about = f"{'i' if kind == 'node' else 'community'} = {positions[0]}" if positions else ALL
    t, label = _find_period(content, period, is_about)
    address = {key: id_ for key, (id_, _) in found.items()} | {"period": label}
    return Subject(address, t, positions if kind == "node" else [], positions if kind == "community" else [])


def _find_node(content: Content, given: Label) -> tuple[Label, int]:
    """Its id and position."""
    wanted = literal(given)
    rows = content.scope.rows(f"from shown_nodes where lower({wanted}) in (lower(node), lower(name)) order by i")
    rows = [row for row in rows if row["node"] == str(given)] or rows
    if len(rows) > 1:
        raise InputError(f"Several nodes are called {given!r}. Use an id: {', '.join(r['node'] for r in rows[:5])}.")
    if not rows:
        among = f" among the {content.cuts['nodes']['held']:,} heaviest" if "nodes" in content.cuts else ""
        raise InputError(f"There is no node {given!r}{among}. The table `nodes` lists them.")
    return rows[0]["node"], rows[0]["i"]


def _find_community(content: Content, given: Label) -> tuple[Label, int]:
    rows = content.scope.rows(f"from shown_communities where community::varchar = {literal(given)} limit 1")
    if not rows:
        raise InputError(f"There is no community {given!r}. The table `communities` lists them.")
    return rows[0]["community"], rows[0]["community"]


def _find_period(content: Content, given: Label | None, is_about: str) -> tuple[int, str]:
    """The position and label of a period in which some node meets a condition: the given one, or else the last."""
    rows = content.scope.rows(f"select distinct t, period from shown_states where {is_about} order by t")
    if not rows:
        raise InputError("There are no edges to draw.")
    for row in reversed(rows):
        if given is None or row["period"] == str(given):
            return row["t"], row["period"]
    first, last = rows[0]["period"], rows[-1]["period"]
    raise InputError(f"There are no edges to draw in {given!r}. The first are in {first} and the last in {last}.")
