"""A query's answer as text."""

import csv
import json
import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import TextIO

from duckdb import DuckDBPyRelation as Relation

from coassoc.warehouse.sql import name as quoted

TABLE_ROWS = 200
FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def spreadsheet_safe(answer: Relation) -> Relation:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are untouched."""
    columns = []
    for position, (name, kind) in enumerate(zip(answer.columns, answer.types, strict=True), start=1):
        value = f"#{position}"
        if str(kind) == "VARCHAR":
            value = rf"regexp_replace({value}, '{FORMULA_START}', '''\1')"
        columns.append(f"{value} as {quoted(_safe(name))}")
    return answer.project(", ".join(columns))


def _safe(text: str) -> str:
    return f"'{text}" if re.match(FORMULA_START, text) else text


def write_table(answer: Relation, out: TextIO) -> None:
    # The renderer crops to the terminal unless it is given a width, and hides columns to do so.
    answer.show(max_rows=TABLE_ROWS, max_width=10_000, max_col_width=200)


def write_csv(answer: Relation, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_safe, answer.columns))
    writer.writerows(spreadsheet_safe(answer).iter_rows())


def write_json(answer: Relation, out: TextIO) -> None:
    """An array with one object a line. JSON has no NaN or infinity, so they come out as null."""
    names = answer.columns
    out.write("[")
    for index, row in enumerate(answer.iter_rows()):
        values = (None if isinstance(value, float) and not math.isfinite(value) else value for value in row)
        line = json.dumps(dict(zip(names, values, strict=True)), ensure_ascii=False, default=_plain)
        out.write(f"{',' * bool(index)}\n{line}")
    out.write("\n]\n")


def _plain(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


WRITERS: dict[str, Callable[[Relation, TextIO], None]] = {
    "table": write_table,
    "csv": write_csv,
    "json": write_json,
}
