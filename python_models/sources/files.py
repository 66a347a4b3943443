"""The files that a path stands for, unpacked, and each handed to the reader of its format."""

import glob
import gzip
import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import IO

import polars as pl

from coassoc.errors import InputError
from coassoc.paths import is_regular_file, path_exists
from coassoc.sources import graphs, sheets, text
from coassoc.sources.log import Log, some
from coassoc.sources.objects import records_table
from coassoc.sources.table import HeaderScore, Table, check_rows, make_table

MAX_BYTES = 4 << 30
MAX_FILES = 10_000
# Real tables unpack to 5-30 times their size, and bombs to 1,000 times.
MAX_EXPANSION = 200
ALWAYS_UNPACKED_BYTES = 64 << 20
# What a folder or zip is searched for. KONECT calls its edge lists out.NAME.
DATA_FILE = re.compile(
    r".*\.(csv|tsv|tab|txt|dat|edges|edgelist|json|parquet|xlsx?|ods|graphml|gexf|gml|net|gz|zip)|out\..*"
)
# What publishers, macOS and Excel leave beside a data file.
ASIDE = re.compile(r".*(footnote|metadata).*|(readme|\.|~\$).*|(licen[cs]e|credit)(\.txt|\.md)?|datapackage\.json")


@dataclass(frozen=True)
class Reader:
    """How to read files: `score` knows the header of the table that is sought."""

    score: HeaderScore
    encoding: str | None
    log: Log

    def paths(self, source: str | Path) -> list[Path]:
        """The files that a path, a folder or a glob stands for. A name that exists is never a pattern."""
        if re.match(r"\w+://", str(source)):
            raise InputError("A source cannot be a URL. Download the file and give its path.")
        path = Path(source).expanduser()
        try:
            if path_exists(path) and not path.is_dir():
                return [path]
            found = sorted(path.iterdir()) if path.is_dir() else _matches(path)
            is_pattern = not path.is_dir()  # A pattern selects the suffixes itself.
            wanted = [file for file in found if _is_data(file.name, any_suffix=is_pattern) and is_regular_file(file)]
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
        if not wanted:
            raise InputError(f"There is no data file at {source}. Check the path.")
        _check_count(str(source), len(wanted))
        self._note_passed(path.name or str(source), sorted(file.name for file in set(found) - set(wanted)))
        return wanted

    def tables(self, path: Path) -> Iterator[Table]:
        """The table in a file, or each table in a zip."""
        try:
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{path.name} is over the limit of {MAX_BYTES >> 30} GiB. Split it, or use Parquet.")
            data = path.read_bytes()
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from None
        try:
            yield from self._unpacked(path.name, data, _Allowance(path.name, len(data)))
        except (zipfile.BadZipFile, NotImplementedError, _DecompressionError) as error:
            raise InputError(f"{path.name} cannot be unpacked ({error}). Download or unpack it again.") from None

    def only_table(self, option: str, source: str) -> Table:
        """The table that an option names."""
        table, *others = (table for path in self.paths(source) for table in self.tables(path))
        if others:
            raise InputError(f"{option} takes one table, but {source} holds {1 + len(others)}.")
        return table

    def _unpacked(self, name: str, data: bytes, allowance: _Allowance, is_inner: bool = False) -> Iterator[Table]:
        if data.startswith(b"\x1f\x8b"):
            data = allowance.read(gzip.GzipFile(fileobj=io.BytesIO(data)))
        if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield self._table(name, data)
            return
        archive = zipfile.ZipFile(io.BytesIO(data))
        _check_count(name, len(archive.namelist()))
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise InputError(f"{name} needs a password. Unpack it first.")
        members = sorted({member.filename for member in archive.infolist() if not member.is_dir()})
        if {"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & set(members):
            for member in archive.infolist():
                sheets.check_size(name, allowance.read(archive.open(member)))
            yield sheets.read_sheet(name, sha256(data).hexdigest(), data, self.score)
            return
        wanted = [member for member in members if _is_data(PurePosixPath(member).name)]
        if is_inner:
            raise InputError(f"{name} is a zip inside a zip. Unpack it and name its files.")
        if not wanted:
            raise InputError(f"{name} holds no CSV, Parquet or xlsx file of data. Unpack it and name the file.")
        self._note_passed(name, sorted(set(members) - set(wanted)))
        for inner in wanted:
            yield from self._unpacked(f"{name}/{inner}", allowance.read(archive.open(inner)), allowance, True)

    def _table(self, name: str, data: bytes) -> Table:
        checksum = sha256(data).hexdigest()
        if data.startswith(b"PAR1"):
            return _read_parquet(name, checksum, data)
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            return sheets.read_sheet(name, checksum, data, self.score)
        content, encoding = text.decode(name, data, self.encoding)
        if name.lower().removesuffix(".gz").endswith(".json"):
            table = _read_json(name, checksum, content)
        else:
            table = graphs.read_graph(name, checksum, content) or text.read_text(name, checksum, content, self.score)
        # UTF-8 and UTF-16 show themselves, whereas any bytes can pass for Windows-1252.
        if not self.encoding and not encoding.startswith("UTF"):
            return table.noting(f"{name} is read as {encoding} text. If names look wrong, give --encoding.")
        return table

    def _note_passed(self, where: str, names: Sequence[str]) -> None:
        if names:
            self.log.note(f"Passed over in {where}: {some(names, 50)}. To read such a file, name it.")


class _Allowance:
    """The bytes that one file may still unpack to. Counted as they come, since declared sizes can lie."""

    def __init__(self, name: str, size: int) -> None:
        self.name = name
        self.limit = self.left = min(MAX_BYTES, max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * size))

    def read(self, stream: IO[bytes] | gzip.GzipFile) -> bytes:
        chunks = []
        with stream:
            while chunk := _decompress_chunk(stream):
                self.left -= len(chunk)
                if self.left < 0:
                    raise InputError(
                        f"{self.name} unpacks to more than {self.limit >> 20:,} MiB, the limit for a file of "
                        "its size. If you trust it, unpack it yourself."
                    )
                chunks.append(chunk)
        return b"".join(chunks)


class _DecompressionError(Exception):
    """A compressed stream is corrupt or truncated."""


def _decompress_chunk(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    try:
        return stream.read(1 << 22)
    except Exception as error:  # Each codec has its own error class, and Python may be built without some codecs.
        raise _DecompressionError(error) from None


def _matches(pattern: Path) -> list[Path]:
    root = next(folder for folder in pattern.parents if folder.is_dir())
    names = glob.glob(str(pattern.relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207
    return sorted(root / name for name in names if is_regular_file(root / name))


def _is_data(name: str, any_suffix: bool = False) -> bool:
    return bool(any_suffix or DATA_FILE.fullmatch(name.lower())) and not ASIDE.fullmatch(name.lower())


def _check_count(name: str, count: int) -> None:
    if count > MAX_FILES:
        raise InputError(f"{name} holds {count:,} files; the limit is {MAX_FILES:,}. Join them first.")


def _read_parquet(name: str, checksum: str, data: bytes) -> Table:
    try:
        check_rows(name, pl.scan_parquet(data).select(pl.len()).collect().item())
        frame = pl.read_parquet(data)
    except pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError:
        raise InputError(f"{name} is a damaged or incomplete Parquet file. Write it again.") from None
    return make_table(name, checksum, frame, frame.columns)


def _read_json(name: str, checksum: str, content: str) -> Table:
    """A JSON list of objects, bare or in the envelope of a UNHCR API reply."""
    try:
        records = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON ({error}). Save the table as CSV.") from None
    if isinstance(records, dict):
        if records.get("maxPages") not in (None, 0, 1):
            raise InputError(f"{name} is one page of a longer reply. Download it all with `coassoc run unhcr`.")
        records = records.get("items")
    if not records or not isinstance(records, list) or not all(isinstance(item, dict) for item in records):
        raise InputError(f"{name} is not a JSON list of rows. Save the table as CSV.")
    return records_table(name, checksum, records)
