"""What the findings call things: origins, hosts and corridors in UNHCR's data, and plain terms in any other."""

from dataclasses import dataclass, field, replace

from coassoc.reporting.scope import Scope, counted, number

LABELLED_MEMBERS = 3  # A community's label names this many.


@dataclass(frozen=True)
class Words:
    """`roles` and `leads` go by the kinds of `total_forecasts`, and `reasons` by those of `excluded_rows`."""

    node: str = "node"
    nodes: str = "nodes"
    edge: str = "edge"
    community: str = "A community is a group of {nodes} that are tied more to each other than to the rest."
    shocks: str = "Sudden changes"
    roles: dict[str, str] = field(default_factory=lambda: {"origin": "sources", "host": "targets", "node": "nodes"})
    leads: dict[str, str] = field(default_factory=lambda: {"origin": "From", "host": "To", "node": "At"})
    reasons: dict[str, str] = field(default_factory=dict)
    has_unit: bool = False


MIGRATION = Words(
    edge="corridor",
    community="A community is a group of origins and hosts that are tied more to each other than to the rest.",
    shocks="New crises",
    roles={"origin": "origins", "host": "hosts", "node": "countries"},
    reasons={"unknown": "origin or host unknown", "self loop": "in their own country"},
    has_unit=True,
)
BY_QUANTITY = {
    "stock": replace(MIGRATION, leads=MIGRATION.leads | {"host": "Hosted by"}),
    "arrivals": MIGRATION,
    "applications": MIGRATION,
}


def words_of(scope: Scope) -> Words:
    words = BY_QUANTITY.get(scope.facts["quantity"], Words())
    return replace(words, node="country", nodes="countries") if scope.facts["is_countries"] else words


def weighing(scope: Scope, weight: float) -> str:
    """A weight where nothing else in the sentence says that it is one: "5 people", or "a weight of 5"."""
    return scope.amount(weight) if words_of(scope).has_unit else f"a weight of {number(weight)}"


def members(label: str, size: int) -> str:
    """A community, as in "Sudan, South Sudan, Uganda and 11 more"."""
    others = size - LABELLED_MEMBERS
    return f"{label} and {others:,} more" if others > 0 else label


def edges_counted(scope: Scope, count: int) -> str:
    return counted(count, words_of(scope).edge)
