"""The source and target of every row: as typed, or one ISO3 code per country."""

from collections.abc import Sequence

import polars as pl

from coassoc.sources import countries
from coassoc.sources.dataset import UNKNOWN, DataWarning
from coassoc.sources.edges import Part
from coassoc.sources.headers import End
from coassoc.sources.log import Log, some
from coassoc.sources.table import MISSING, Table, are_numbers, recode

# With more distinct ids than this, there is no need to look whether they are countries.
MAX_COUNTRY_IDS = 2_000
SAMPLE_ROWS = 20_000
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
GUARD = r"^'(\s*[=+\-@])"


def are_countries(parts: Sequence[Part]) -> bool:
    """Whether the nodes are countries, judged on all files together."""
    ends = [(part.table, side[0]) for part in parts for side in (part.columns.sources, part.columns.targets)]
    if any(end.is_unhcr for _, end in ends):
        return True
    if any(table.frame[end.header].head(SAMPLE_ROWS).n_unique() > MAX_COUNTRY_IDS for table, end in ends):
        return False
    ids = pl.concat(table.text(end.header).unique() for table, end in ends).unique().drop_nulls()
    is_expected = any(end.is_country for _, end in ends) or any(part.columns.is_unhcr for part in parts)
    return 0 < len(ids) <= MAX_COUNTRY_IDS and countries.are_countries(ids.to_list(), is_expected)


def read_ends(part: Part, is_countries: bool, log: Log) -> dict[str, pl.Series]:
    sides = {"source": part.columns.sources, "target": part.columns.targets}
    if not is_countries:
        return {role: _as_typed(part.table, ends[0].header, log) for role, ends in sides.items()}
    # Origins and hosts are judged together: either may hold the code that shows which scheme is in use.
    ids: dict[str, set[str]] = {}
    for end in part.columns.ends:
        ids.setdefault(end.scheme, set()).update(part.table.text(end.header).unique().drop_nulls())
    nodes = {scheme: countries.resolve(texts, _code_scheme(part, scheme, texts)) for scheme, texts in ids.items()}
    renamed = {text: node for found in nodes.values() for text, node in sorted(found.items()) if text != node}
    # What is not a place comes first, since its rows will be excluded.
    changes = sorted(renamed.items(), key=lambda change: change[1] not in countries.NOT_PLACES)
    if changes:
        log.detail(f"Read in {part.table.name}: {some((f'{text} as {node}' for text, node in changes), 10)}")
    return {role: _country(part, ends, nodes) for role, ends in sides.items()}


def unplaced_warnings(rows: pl.DataFrame) -> list[DataWarning]:
    kept = rows.filter(pl.col("reason").is_null())
    nodes = pl.concat([kept["source"].unique(), kept["target"].unique()]).unique().sort().to_list()
    placed = countries.resolve(nodes)
    message = "is not a known country, so it stays a node of its own. Correct it, or place it with --locations."
    return [
        DataWarning(None, node, "unplaced_name", f"{node!r} {message}") for node in nodes if placed.get(node) != node
    ]


def _as_typed(table: Table, column: str, log: Log) -> pl.Series:
    cells, ids = table.frame[column], table.text(column)
    if cells.dtype != pl.String:
        return ids
    if table.delimiter and ids.str.starts_with("'").any():
        ids = ids.str.replace(GUARD, "$1")
    if len(changed := (cells != ids).arg_true()):
        log.detail(f"Read in {column} of {table.name}: {cells[changed[0]]} as {ids[changed[0]]}, and others like it")
    return ids


def _code_scheme(part: Part, scheme: str, ids: set[str]) -> str:
    if scheme == "iso" or not any(end.is_unhcr for end in part.columns.ends):
        return "iso"
    # The flow workbook's bare `origin` and `asylum` hold UNHCR's codes, like the API's `coo` and `coa`.
    is_own = scheme == "unhcr" or (scheme == "any" and part.columns.is_flow_table)
    return countries.code_scheme(ids, "unhcr" if is_own else "iso")


def _country(part: Part, ends: list[End], nodes: dict[str, dict[str, str]]) -> pl.Series:
    """The first column that places the row; failing that, its name as typed; failing that, Unknown."""
    texts = {end: part.table.text(end.header) for end in ends}
    placed = []
    # Publishers number countries in many ways, so a name is surer than a number.
    for end in sorted(ends, key=lambda end: are_numbers(texts[end])):
        found = nodes[end.scheme]
        old, new = (pl.Series(list(values), dtype=pl.String) for values in (found, found.values()))
        placed.append(recode(texts[end], old, new))
        if not placed[-1].null_count():
            return placed[-1] if len(placed) == 1 else pl.select(pl.coalesce(placed)).to_series()
    blanks = [mark for word in MISSING for mark in {word, word.upper()}]
    typed = [text.replace(blanks, None) for text in reversed(texts.values())]
    return pl.select(pl.coalesce(*placed, *typed, pl.lit(UNKNOWN))).to_series()
