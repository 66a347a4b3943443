"""Which column of an edge table is which."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from coassoc.errors import InputError
from coassoc.periods import HOUR, UNDATED
from coassoc.sources import headers as known
from coassoc.sources.grid import UnknownHeaderError
from coassoc.sources.headers import End, end_of, find_ends, first_matching, key, matching, measure_of
from coassoc.sources.table import MISSING, Table, is_plain

NONE = "none"
SAMPLE_ROWS = 1_000
DATE = r"\d{4}[-/.]\d\d?[-/.]\d.*|\d{4}-?[-QWM]\d\d?|(19|20)\d\d[-–/](19|20)\d\d|\d\d?[-/.]\d\d?[-/.]\d\d.*"
UNIX_TIME = r"([3-9]\d{8}|1\d{9})(\d{3}){0,3}(\.\d+)?"
YEAR = r"(19|20)\d\d(\.0)?"
NUMBER = r"[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?"
# A letter for what a column holds: dates, Unix times, years or other numbers. Anything else is text, t.
KINDS = {"d": DATE, "u": UNIX_TIME, "y": YEAR, "n": NUMBER}
# The orders in which SNAP, KONECT, SocioPatterns and this product write their columns, by a pattern of those letters.
ORDERS = {
    "[^d][^d]": "source target",
    "(uu|[tn][tn]|yy)[du]": "source target period",
    "(uu|[tn][tn]|yy)n": "source target weight",
    "(d[^d]|[yu]t)[^d]|unn": "period source target",
    "(uu|[tn][tn])n[du]": "source target weight period",
    "(d[^d][^d]|[yu]tt|ynn)[ny]": "period source target weight",
}

# The column of each role that is settled without a look at the headers' words. None stands for "no such column".
type Chosen = Mapping[str, str | None]


@dataclass(frozen=True)
class Columns:
    """The columns by role. `sources` and `targets` may each give one node several ways, best first.

    `measures` maps UNHCR's measures to their columns; in long form, `population_type` names the measure of
    each row's `weight` instead. `subperiod` is a month, quarter or week within the year in `period`, or an hour
    within its day.
    """

    sources: list[End]
    targets: list[End]
    period: str | None
    subperiod: str | None
    weight: str | None
    measures: dict[str, list[str]]
    population_type: str | None
    persons_or_cases: str | None
    is_unhcr: bool
    is_flow_table: bool

    @property
    def ends(self) -> list[End]:
        return self.sources + self.targets

    @property
    def used(self) -> set[str]:
        single = (self.period, self.subperiod, self.weight, self.population_type, self.persons_or_cases)
        return {end.header for end in self.ends}.union(filter(None, single), *self.measures.values())


def has_ends(headers: Sequence[str], chosen: Mapping[str, str]) -> bool:
    """Whether a source and a target are among the headers, as known ones or by --columns."""
    keys = set(map(key, headers))
    named = {role for role, name in chosen.items() if not name.isdigit() and key(name) in keys}
    return all(ends or role in named for role, ends in find_ends(headers).items())


def recognise(table: Table, asked: Mapping[str, str], grain: str | None) -> Columns:
    """Columns named by --columns or by the layout, and the rest by their headers or their order.

    `grain` is --period.
    """
    chosen = _chosen(table, asked)
    free = [name for name in table.headers if name not in chosen.values()]
    sources, targets = _ends(table, "source", chosen, free), _ends(table, "target", chosen, free)
    period, subperiod = _periods(table, chosen, free, grain)

    has_unhcr_ends = any(end.is_unhcr for end in sources + targets)
    measures = _measures(free, has_unhcr_ends)
    is_unhcr = has_unhcr_ends or bool(measures or matching(free, "populationtype"))
    if "weight" in chosen:
        weight, measures = chosen["weight"], {}
    else:
        weight = None if measures else _preferred(table, free, known.WEIGHTS, "weight")
    return Columns(
        sources=sources,
        targets=targets,
        period=period,
        subperiod=subperiod,
        weight=weight,
        measures=measures,
        population_type=first_matching(free, known.POPULATION_TYPE) if is_unhcr and weight else None,
        persons_or_cases=first_matching(free, known.PERSONS_OR_CASES),
        is_unhcr=is_unhcr,
        is_flow_table=is_unhcr and _is_flow_table(table.headers),
    )


def period_column(table: Table, free: Sequence[str]) -> str | None:
    """The column of periods, by its header. An export of an undated network has the one period `all`."""
    name = _preferred(table, free, known.PERIODS, "period")
    if name and table.frame[name].dtype == pl.String and table.frame[name].eq_missing(UNDATED).all():
        return None
    return name


def find_column(table: Table, name: str) -> str:
    """The column that the user means by `name`, whatever its case and punctuation."""
    found = [header for header in table.headers if header == name] or matching(table.headers, key(name))
    if not found:
        have = "the columns" if table.has_header else "no header, so its columns are"
        raise InputError(f"{table.name} has no column {name!r}. It has {have} {', '.join(table.headers)}.")
    return found[0]


def spare_columns(table: Table, used: set[str], pattern: str) -> list[str]:
    """Unused columns whose values look like `pattern`. Row numbers, remarks and coordinates are no candidates."""
    never = f"{known.ROW_NUMBER}|{known.REMARKS}|.*(latitude|longitude|lat|lon|lng)"
    skipped = used.union(matching(table.headers, never))
    return [name for name in table.headers if name not in skipped and not end_of(name) and fits(table, name, pattern)]


def fits(table: Table, column: str, pattern: str) -> bool:
    """Whether nine in ten of a column's values match."""
    values = table.frame[column].drop_nulls()
    if not is_plain(values.dtype):
        return False
    sample = values.gather_every(len(values) // SAMPLE_ROWS + 1).cast(pl.String)
    sample = sample.filter(~sample.str.to_lowercase().is_in(MISSING))
    return len(sample) > 0 and 10 * sample.str.contains(f"^({pattern})$").sum() >= 9 * len(sample)


def _chosen(table: Table, asked: Mapping[str, str]) -> Chosen:
    """By --columns, and else by the layout or, without a header, by the order."""
    named = {role: None if name.lower() == NONE else find_column(table, name) for role, name in asked.items()}
    columns = list(filter(None, named.values()))
    if len(set(columns)) < len(columns):
        raise InputError("--columns gives one column two roles. Name a different column for each.")
    given = table.roles
    if not table.has_header and not {"source", "target"} <= named.keys():
        given = _by_order(table)
    return {role: name for role, name in given.items() if name not in columns} | named


def _ends(table: Table, role: str, chosen: Chosen, free: list[str]) -> list[End]:
    """The columns that give the source, or the target, best first."""
    if header := chosen.get(role):
        return [end_of(header) or End(header, role, "any", known.mentions_countries(header))]
    ends = [end for end in find_ends(table.headers)[role] if end.header in free]
    if not ends:
        raise UnknownHeaderError(table.name, table.headers)
    # Beside origin and destination, a column called source says where the figures came from.
    if not any(key(name).startswith("target") for name in table.headers):
        ends = [end for end in ends if key(end.header) != "source"] or ends
    # A column that is plainly called source or target comes first, then the most reliable scheme.
    ends.sort(key=lambda end: (key(end.header) != role, known.SCHEMES.index(end.scheme)))
    _refuse_rival_ends(table, role, ends)
    return ends


def _refuse_rival_ends(table: Table, role: str, ends: list[End]) -> None:
    """A code and a name can give one end, but two columns of the same scheme are likely two different things."""
    best = ends[0]
    rivals = [end.header for end in ends[1:] if end.scheme == best.scheme]
    is_only_plain_one = key(best.header) == role and not matching(rivals, role)
    if not rivals or is_only_plain_one:
        return
    if not (best.counts_people and _are_synonyms(table, [best.header, *rivals])):
        raise _rivalry(table, role, [best.header, *rivals])


def _periods(table: Table, chosen: Chosen, free: list[str], grain: str | None) -> tuple[str | None, str | None]:
    """The columns of the period and of the subperiod."""
    period = chosen["period"] if "period" in chosen else period_column(table, free)
    if grain and not period:
        period = first_matching(free, known.SECONDS)
    others = [name for name in free if name != period]
    if period and "period" not in chosen and matching([period], "year|yr"):
        return period, first_matching(others, "month", "quarter", "week")
    return period, first_matching(others, "hour") if grain == HOUR else None


def _measures(free: list[str], is_unhcr: bool) -> dict[str, list[str]]:
    """The columns of each of UNHCR's measures."""
    measures: dict[str, list[str]] = {}
    for name in free:
        # REF or STA could be anything outside a UNHCR file.
        if (measure := measure_of(name)) and (is_unhcr or re.search("refugee|asylum", key(name))):
            measures.setdefault(measure, []).append(name)
    return measures


def _are_synonyms(table: Table, columns: list[str]) -> bool:
    """Whether the columns go together row by row, as a code and its label do."""
    pairs = table.frame.select(columns).unique()
    return all(values.is_unique().all() for values in pairs)


def _preferred(table: Table, free: Sequence[str], patterns: Sequence[str], role: str) -> str | None:
    """The one column that fits the first pattern to fit any."""
    found = next((names for pattern in patterns if (names := matching(free, pattern))), [])
    if len(found) > 1:
        # SDMX has an empty twin of its time column, and a `flow` beside a `value` may say import or export.
        found = [name for name in found if fits(table, name, NUMBER if role == "weight" else ".+")] or found
    if len(found) > 1:
        raise _rivalry(table, role, found)
    return found[0] if found else None


def _rivalry(table: Table, role: str, rivals: list[str]) -> InputError:
    return InputError(f"{table.name}: {' or '.join(rivals)} could be the {role}. Choose: --columns {role}=NAME.")


def _is_flow_table(headers: Sequence[str]) -> bool:
    """Only UNHCR's flow table lists refugee-like situations apart and has no IDPs or stateless people."""
    wide = set(map(measure_of, headers)) - {None}
    return bool(matching(headers, "pt")) or ("refugee_like" in wide and wide <= {*known.DEFAULT_MEASURES})


def _by_order(table: Table) -> dict[str, str]:
    """The roles in a file with no header, where its values tell them."""
    kinds = "".join(_kind(table, name) for name in table.headers)
    roles = next((roles for pattern, roles in ORDERS.items() if re.fullmatch(pattern, kinds)), None)
    if kinds == "nnn" and _has_ends_last(table):
        raise InputError(
            f"{table.name} has no header, and its first column may be a time. If it is seconds, give --columns "
            "period=1,source=2,target=3 and a --period; if not, --columns source=1,target=2,weight=3."
        )
    if not roles:
        raise InputError(
            f"{table.name} has {len(kinds)} columns and no header, and its values do not tell which is which. "
            "Add a header, or number them: --columns source=1,target=2,weight=3,period=4."
        )
    return dict(zip(roles.split(), table.headers, strict=True))


def _kind(table: Table, column: str) -> str:
    return next((letter for letter, pattern in KINDS.items() if fits(table, column, pattern)), "t")


def _has_ends_last(table: Table) -> bool:
    """Whether the second of three columns shares its ids with the third, and hardly with the first."""
    first, second, third = (table.text(name) for name in table.headers)
    is_log = first.head(SAMPLE_ROWS).cast(pl.Float64, strict=False).is_sorted() and not (second == third).any()
    return is_log and _shared(second, third) > max(0.2, 2 * _shared(first, second))


def _shared(a: pl.Series, b: pl.Series) -> float:
    """The share of all distinct values that are in both."""
    a, b = a.unique(), b.unique()
    both = int(a.is_in(b.implode()).sum())
    return both / (len(a) + len(b) - both)
