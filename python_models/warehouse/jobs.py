"""Where an analysis's job results are kept: in the warehouse once published, and beside it until then."""

import shutil
from collections.abc import Mapping
from contextlib import suppress

import polars as pl

from coassoc.fingerprint import digest, jobs_fingerprint
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.schema import STATE
from coassoc.warehouse.sql import Connection, literal, records
from coassoc.work import unpacked


def published_results(connection: Connection, analysis: str) -> dict[str, bytes]:
    """What the analysis's last run computed, if this code did it."""
    wanted = f"analysis = {literal(analysis)} and code = '{jobs_fingerprint()}'"
    return {
        row["fingerprint"]: row["result"] for row in records(connection, f"from {STATE}.job_results where {wanted}")
    }


def as_rows(results: Mapping[str, bytes]) -> pl.DataFrame:
    """The rows of `job_results`."""
    rows = pl.DataFrame({"fingerprint": results.keys(), "result": results.values()})
    return rows.with_columns(code=pl.repeat(jobs_fingerprint(), len(results)))


class Journal:
    """Each result as it arrives, so that a run that fails or is killed resumes where it stopped. Needs the lock."""

    def __init__(self, warehouse: Warehouse, analysis: str) -> None:
        self._root = warehouse.folder / "unfinished" / digest(analysis)
        self._folder = self._root / jobs_fingerprint()

    def results(self) -> dict[str, bytes]:
        """Without any file that a crash cut short."""
        found = {}
        for path in self._folder.glob("*.job"):
            with suppress(ValueError):
                unpacked(result := path.read_bytes())
                found[path.stem] = result
        return found

    def add(self, key: str, result: bytes) -> None:
        with suppress(OSError):  # On a full disk the run can still say what went wrong when it publishes.
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / f"{key}.job").write_bytes(result)

    def clear(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)
