"""Tables from what is already in memory: data frames and lists of records."""

import sys
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

import polars as pl

from coassoc.errors import InputError
from coassoc.sources.table import Table, make_table

type Record = Mapping[str, object]


def is_instance(source: object, package: str, kind: str) -> bool:
    """An object of a package that nobody has imported cannot exist, so it need not be imported here."""
    return package in sys.modules and isinstance(source, getattr(sys.modules[package], kind))


def is_frame(source: object) -> bool:
    return isinstance(source, pl.DataFrame | pl.LazyFrame) or is_instance(source, "pandas", "DataFrame")


def object_table(source: Any) -> Table:
    """The rows of a polars or pandas frame."""
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return frame_table("polars frame", source.lazy().collect())
    return frame_table("pandas frame", _from_pandas(source))


def frame_table(name: str, frame: pl.DataFrame, checksum: str | None = None) -> Table:
    """A table whose checksum is that of its contents, unless it came from a file."""
    frame = frame.select(pl.exclude(pl.Object))
    if not checksum:
        hashes = frame.hash_rows().to_numpy().tobytes() if frame.width else b""
        checksum = sha256(str(frame.schema).encode() + hashes).hexdigest()
    return make_table(name, checksum, frame, frame.columns)


def records_table(name: str, checksum: str | None, records: Sequence[Record], first: Sequence[str] = ()) -> Table:
    """Every value as text, because one key may hold 5, "0" and "-". The columns `first` exist even with no rows."""
    keys = dict.fromkeys([*first, *(key for record in records for key in record)])
    columns = {
        str(key): [None if (value := record.get(key)) is None else str(value) for record in records] for key in keys
    }
    if not columns:
        raise InputError(f"{name} has no rows.")
    return frame_table(name, pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String)), checksum)


def _from_pandas(frame: Any) -> pl.DataFrame:
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    # The labels of a matrix's rows are its index, which seldom has a name.
    if not levels and len(frame.index.intersection(frame.columns)) and frame.index.dtype.kind == "O":
        frame, levels = frame.rename_axis("row"), ["row"]
    frame = (frame.reset_index(levels) if levels else frame).rename(columns=str)
    if frame.columns.has_duplicates:
        raise InputError("The pandas frame has two columns of the same name. Rename one.")
    # Mixed objects and pandas periods have no polars type.
    loose = [name for name, dtype in frame.dtypes.items() if str(dtype).startswith(("object", "period"))]
    return pl.from_pandas(frame.astype(dict.fromkeys(loose, "string")))
