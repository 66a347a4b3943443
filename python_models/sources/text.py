"""The table in a text file: its encoding, its delimiter and its cells."""

import csv
import re
from dataclasses import replace

import polars as pl
from charset_normalizer import from_bytes

from coassoc.errors import InputError
from coassoc.sources import grid
from coassoc.sources.table import HeaderScore, Table, make_table

# In order of preference, with the names that people know them by.
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
DELIMITERS = ("\t", ";", "|", ",", " ")
HEAD_BYTES = 1 << 20
MAX_COLUMNS = 2_000
COMMENT = re.compile(r"\n# [^\n]*")
# How KONECT and SNAP say so in their first lines.
BIPARTITE = re.compile(r"% ?bip\b")
UNDIRECTED = re.compile(r"% ?sym\b|# Undirected graph")


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if not encoding:
        # The library's guess among those that fit is a matter of taste, and can turn good UTF-8 into Windows-1252.
        fitting = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=99, preemptive_behaviour=False)
        encoding = next((code for code in ENCODINGS for fit in fitting if code in fit.could_be_from_charset), "utf_8")
    title = ENCODINGS.get(encoding, encoding)
    not_text = InputError(
        f"{name} is not text in {title}. Name its encoding with --encoding, or save it as CSV UTF-8, xlsx or Parquet."
    )
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"--encoding cannot be {encoding!r}. Give one such as utf-8, cp1252 or utf-16.") from None
    except UnicodeError:
        raise not_text from None
    if "\0" in text[:HEAD_BYTES]:
        raise not_text
    return text, title


def read_text(name: str, checksum: str, text: str, score: HeaderScore) -> Table:
    """A delimited file, with every cell as text."""
    if "\n" not in text[:HEAD_BYTES]:
        text = text.replace("\r", "\n")
    lines = text[:HEAD_BYTES].split("\n")[: grid.HEAD_LINES]
    delimiter, rows, header = _find_delimiter(lines, score)
    header = grid.settle(name, header, rows)
    width = len(header.cells) if header.cells else _widest(rows[header.end :])
    if width > MAX_COLUMNS:
        raise InputError(f"{name} has {width:,} columns; the limit is {MAX_COLUMNS:,}. Give one edge per row.")

    body_start = sum(len(line) + 1 for line in lines[: header.end])
    body, comment_lines = _without_comments(text[body_start:], header.end)
    cells = _parse(name, _single_spaced(body) if delimiter == " " else body, delimiter, width)
    # Tidying takes longer than parsing, and the largest files have nothing to tidy.
    is_tidy = body.isascii() and not any(mark in body for mark in ' \t"' if mark != delimiter)
    table = make_table(name, checksum, cells, header.cells, header.end + 1, delimiter, is_tidy)
    table = grid.placed(table, header, rows).skipping(comment_lines, "comments")
    return _as_announced(table, lines[: header.at])


def _find_delimiter(lines: list[str], score: HeaderScore) -> tuple[str, list[list[str]], grid.Header]:
    """The one that gives the best header, or else several columns; with the rows and the header that it gives."""
    rows = {mark: [_split(line, mark) for line in lines] for mark in DELIMITERS}
    headers = {mark: grid.find_header(rows[mark], score, is_strict=mark == " ") for mark in DELIMITERS}
    best = max(DELIMITERS, key=lambda mark: (headers[mark].points, grid.usual_width(rows[mark]) > 1))
    return best, rows[best], headers[best]


def _widest(rows: list[list[str]]) -> int:
    return max(len(row) for row in rows if row and not row[0].startswith("# "))


def _as_announced(table: Table, comments: list[str]) -> Table:
    """Apply what the comments above the data say about the network."""
    if table.has_header or not any(map(BIPARTITE.match, comments)):
        return replace(table, is_undirected=any(map(UNDIRECTED.match, comments)))
    frame = table.frame.with_columns(("a" + pl.col("1")).alias("1"), ("b" + pl.col("2")).alias("2"))
    note = f"{table.name} numbers two kinds of node from 1, so its sources are a1, a2 and its targets b1, b2."
    return replace(table, frame=frame, is_undirected=True).noting(note)


def _split(line: str, delimiter: str) -> list[str]:
    line = line.replace("\r", "")[: csv.field_size_limit()]
    # The mark must not become a cell of its own in a header such as SNAP's "# FromNodeId ToNodeId".
    mark = f"{line[0]} " if re.match(r"[#%]\s+\S", line) else ""
    line = line[len(mark) :]
    if delimiter == " ":
        line = " ".join(line.split())
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    return [mark + cells[0], *cells[1:]] if cells else []


def _without_comments(body: str, lines_above: int) -> tuple[str, list[int]]:
    """The text with its comment lines emptied, and their numbers."""
    if "#" not in body:
        return body, []
    body = f"\n{body}"
    numbers, line, position = [], lines_above, 0
    for comment in COMMENT.finditer(body):
        line += body.count("\n", position, comment.start() + 1)
        position = comment.start() + 1
        numbers.append(line)
    return COMMENT.sub("\n", body)[1:], numbers


def _single_spaced(text: str) -> str:
    text = text.replace("\t", " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text.replace("\n ", "\n").removeprefix(" ")


def _parse(name: str, body: str, delimiter: str, width: int) -> pl.DataFrame:
    """The cells, with one spare column to catch rows that are too long."""
    header = delimiter.join(map(str, range(width + 1)))
    try:
        return pl.read_csv(
            f"{header}\n{body}".encode(), separator=delimiter, infer_schema=False, truncate_ragged_lines=True
        )
    except pl.exceptions.PolarsError:
        odd = next((line for line in body.split("\n") if line.count('"') % 2), "")
        where = f" in {odd.strip()[:80]!r}" if odd else ""
        raise InputError(
            f"{name} has a stray or unclosed quotation mark{where}. "
            'Put such a value in quotes and double the marks inside it: "5"" disk".'
        ) from None
