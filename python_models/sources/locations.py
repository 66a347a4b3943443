"""Where nodes are, and what they are like: from a file with a row per node, or from check-ins."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

import polars as pl

from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources import countries
from coassoc.sources.columns import find_column
from coassoc.sources.dataset import ATTRIBUTES, EXCLUDED_LOCATIONS, PLACES, Dataset
from coassoc.sources.files import Reader
from coassoc.sources.grid import UnknownHeaderError
from coassoc.sources.headers import by_role, key
from coassoc.sources.log import Log, counted, some
from coassoc.sources.numbers import read_numbers
from coassoc.sources.rows import NOTES, report_skipped, without_repeated_headers
from coassoc.sources.table import LINE, Row, Table

# Patterns of header keys, in order of preference.
COLUMNS = {
    "node": (
        "node|nodeid",
        "user|userid",
        "id",
        "iso3?|isocode|code|fips|geoid|iata",
        "country",
        "name|label",
    ),
    "name": ("name", "label"),
    "region": ("region",),
    "latitude": ("latitude|lat|latitudedeg",),
    "longitude": ("longitude|lon|long|lng|longitudedeg",),
}
# A node file, and SNAP's check-ins without and with their place id.
POSITIONS = {
    3: {"node": "1", "latitude": "2", "longitude": "3"},
    4: {"node": "1", "latitude": "3", "longitude": "4"},
    5: {"node": "1", "latitude": "3", "longitude": "4"},
}
# Cho, Myers and Leskovec (2011) find homes on a grid of 25 km.
CELL_DEGREES = 25 / 111.195
LATITUDE, LONGITUDE = pl.col("latitude"), pl.col("longitude")
# Why a point is excluded, or null.
FLAW = (
    pl.when(LATITUDE.is_null() != LONGITUDE.is_null())
    .then(pl.lit("missing_coordinate"))
    .when((LATITUDE.abs() > 90) | (LONGITUDE.abs() > 180))
    .then(pl.lit("out_of_range"))
    .when(LATITUDE == 0, LONGITUDE == 0)
    .then(pl.lit("zero_coordinates"))
)


def add_locations(dataset: Dataset, node_tables: Sequence[Table], settings: Settings, log: Log) -> Dataset:
    """The data set with the places and attributes in --locations, or else in the nodes of its graphs."""
    try:
        if settings.locations:
            score = partial(_header_score, distance_by=settings.distance_by)
            table = Reader(score, settings.encoding, log).only_table("--locations", settings.locations)
        elif node_tables:
            table = _joined(node_tables)
            if not settings.distance_by and len(table.headers) == 1:
                return dataset
        elif settings.distance_by and not dataset.places["attribute"].count():
            raise InputError(
                f"--distance-by needs a --locations file with the columns node and {settings.distance_by}."
            )
        else:
            return dataset
        log.heading(f"Nodes in {table.name}")
        places, attributes, excluded = _read_places(table, settings, dataset.is_countries, log)
    except UnknownHeaderError as error:
        wanted = settings.distance_by or "latitude and longitude or other attributes"
        raise InputError(f"{error} Locations need the columns node, {wanted}. Rename them.") from None
    require_known_nodes(dataset, table.name, places["node"])
    log.detail(f"{counted(len(places), 'node')}, {places['latitude'].count():,} of them with coordinates")
    if len(attributes):
        log.detail(f"Attributes: {some(attributes['attribute'].unique().sort(), 20)}")
    if len(excluded):
        log.detail(f"Excluded: {counted(len(excluded), 'point')}, as {some(excluded['reason'].unique().sort())}")
    dataset = dataset.with_load("locations", table.name, table.checksum, len(table.frame))
    return replace(dataset, places=places, attributes=attributes, excluded_locations=excluded)


def require_known_nodes(dataset: Dataset, name: str, nodes: pl.Series) -> None:
    """Refuse a file about nodes if none of them is in the network."""
    if not any(dataset.rows[end].is_in(nodes.implode()).any() for end in ("source", "target")):
        raise InputError(
            f"No node of {name} is in the network: it has {nodes.unique().sort().head(3).to_list()}, and "
            f"the edges have {dataset.rows['source'].unique().sort().head(3).to_list()}. "
            "Use the same ids, leading zeros included."
        )


def _joined(tables: Sequence[Table]) -> Table:
    if len(tables) == 1:
        return tables[0]
    checksum = sha256("".join(table.checksum for table in tables).encode()).hexdigest()
    frame = pl.concat([table.frame for table in tables], how="diagonal")
    return replace(tables[0], checksum=checksum, frame=frame.with_columns(pl.int_range(1, pl.len() + 1).alias(LINE)))


def _header_score(cells: Row, below: Sequence[Row], distance_by: str | None) -> int:
    found = by_role(cells, COLUMNS)
    if "node" not in found or sum(map(bool, cells)) < 2:
        return 0
    has_attribute = key(distance_by or "") in filter(None, map(key, cells))
    return len(set(found.values())) + has_attribute


def _read_places(
    table: Table, settings: Settings, is_countries: bool, log: Log
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """A row of PLACES per node, the nodes' ATTRIBUTES, and the points that were excluded."""
    columns = by_role(table.headers, COLUMNS) if table.has_header else _by_position(table)
    if "node" not in columns or ("latitude" in columns) != ("longitude" in columns):
        raise UnknownHeaderError(table.name, table.headers)
    table = _data_rows(table, columns["node"])
    report_skipped(table, log)
    table.refuse_overflow()
    values: dict[str, pl.Series] = {}
    values |= {role: table.text(columns[role]) for role in ("node", "name", "region") if role in columns}
    values |= {role: _degrees(table, columns[role]) for role in ("latitude", "longitude") if role in columns}
    if settings.distance_by:
        column = find_column(table, settings.distance_by)
        values["attribute"] = read_numbers(table, [column], settings.decimal)[0]
    if is_countries:
        values["node"] = values["node"].replace(countries.resolve(values["node"].unique().drop_nulls().to_list()))
    points = pl.concat([PLACES.to_frame(), pl.DataFrame(values)], how="diagonal").drop_nulls("node")
    _refuse_swapped(table, points)
    points = points.with_columns(reason=FLAW)
    excluded = points.drop_nulls("reason").select(EXCLUDED_LOCATIONS.names()).unique().sort(pl.all())
    homes = _homes(points.filter(pl.col("reason").is_null(), LATITUDE.is_not_null()))
    facts = points.group_by("node").agg(pl.col("name", "region").min(), pl.col("attribute").median())
    places = facts.join(homes, on="node", how="left").select(PLACES.names()).sort("node")
    others = [name for name in table.headers if table.has_header and name not in columns.values()]
    return places, _attributes(table, values["node"], others), excluded


def _attributes(table: Table, nodes: pl.Series, columns: list[str]) -> pl.DataFrame:
    """The values of those columns that describe a node. One that varies within a node describes a check-in."""
    found = [ATTRIBUTES.to_frame()]
    for column in columns:
        if not table.frame[column].dtype.is_nested():
            values = pl.DataFrame({"node": nodes, "attribute": column, "value": table.text(column)})
            values = values.drop_nulls().unique()
            if values["node"].is_unique().all():
                found.append(values)
    return pl.concat(found).sort("node", "attribute")


def _by_position(table: Table) -> dict[str, str]:
    width = len(table.headers)
    if width == 3 or (width in POSITIONS and table.text("2").str.contains(r"^\d{4}-\d\d-|^\d{9,}$").any()):
        return POSITIONS[width]
    raise InputError(f"{table.name} has no header. Add one, such as node,latitude,longitude.")


def _data_rows(table: Table, node: str) -> Table:
    """Without repeated headers, a last row of totals, and notes below the data in the first column."""
    table = without_repeated_headers(table)
    table.refuse_empty()
    data = table.frame
    if len(data) > 1 and key(str(data[node][-1])) == "total":
        data = data.head(-1)
    if table.delimiter and len(filled := data.filter(pl.any_horizontal(pl.col(table.headers[1:]).is_not_null()))):
        data = filled
    return table.without(table.frame[LINE] > data[LINE].max(), NOTES)


def _degrees(table: Table, column: str) -> pl.Series:
    """No coordinate reaches a thousand, so a comma in one is a decimal mark."""
    values = table.frame[column]
    has_comma = values.dtype == pl.String and values.str.contains(",", literal=True).any()
    return read_numbers(table, [column], "comma" if has_comma else "point")[0]


def _refuse_swapped(table: Table, points: pl.DataFrame) -> None:
    """One impossible latitude is a slip. Many, while every longitude would do as one, are a swap."""
    located = points.drop_nulls(["latitude", "longitude"])
    wrong = len(located.filter(LATITUDE.abs() > 90, LATITUDE.abs() <= 180))
    wrong_if_swapped = len(located.filter(LONGITUDE.abs() > 90, LONGITUDE.abs() <= 180))
    are_many = wrong >= max(min(2, len(located)), len(located) / 50)
    if wrong and are_many and wrong >= 20 * wrong_if_swapped:
        raise InputError(
            f"{table.name}: {wrong:,} of {len(located):,} latitudes are beyond ±90°, so latitude and "
            "longitude look swapped. Swap the two columns or their headers."
        )


def _homes(points: pl.DataFrame) -> pl.DataFrame:
    """The mean of each node's points in its most visited cell. A tie goes south, then west."""
    points = points.select("node", "latitude", "longitude")
    if points["node"].n_unique() == len(points):
        return points
    row = (LATITUDE / CELL_DEGREES).floor()
    column = (LONGITUDE * ((row + 0.5) * CELL_DEGREES).radians().cos().abs() / CELL_DEGREES).floor()
    # Whole numbers add up to the same in any order.
    scaled = (pl.col("latitude", "longitude") * 1e7).round().cast(pl.Int64)
    return (
        points.group_by("node", row=row.cast(pl.Int32), column=column.cast(pl.Int32))
        .agg(scaled.sum(), visits=pl.len())
        .sort("visits", "row", "column", descending=[True, False, False])
        .unique("node", keep="first")
        .select("node", pl.col("latitude", "longitude") / pl.col("visits") / 1e7)
    )
