"""The warehouse file. It is never written in place: a copy is changed and then swapped in."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from coassoc.errors import WarehouseError
from coassoc.paths import path_exists
from coassoc.warehouse.outcomes import Outcomes
from coassoc.warehouse.schema import FORMAT_VERSION, STATE
from coassoc.warehouse.sql import Connection, literal, record

DEFAULT_PATH = "coassoc.duckdb"


class Warehouse:
    """Beside the file stands a hidden folder with the lock, the outcome of each last run, and scratch files."""

    def __init__(self, path: str | os.PathLike[str] = DEFAULT_PATH) -> None:
        self.name = os.fspath(path)
        self.path = Path(path).expanduser().resolve()
        if path_exists(self.path) and self.path.is_dir():
            raise WarehouseError(f"{self.name} is a folder. Give --warehouse a file, such as {DEFAULT_PATH}.")
        self.folder = self.path.with_name(f".{self.path.name}.work")
        self.scratch = self.folder / "scratch"
        self.draft_path = self.scratch / "warehouse.duckdb"
        self.dbt_folder = self.folder / "dbt"
        self.outcomes = Outcomes(self.folder)

    def require(self) -> None:
        if not path_exists(self.path):
            raise WarehouseError(f"There is no warehouse at {self.name}. Make one with `coassoc run demo`.")

    def format_version(self) -> int | None:
        """None if there is no file, or coassoc never wrote to it."""
        if not path_exists(self.path):
            return None
        with self.connect() as connection:
            return _format_version(connection, "warehouse")

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """A read-only connection whose default database is the warehouse."""
        self.require()
        # Attached, not opened: DuckDB hands a process the database it already has open under a path,
        # which after a swap is the old file.
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
            connection.execute("set enable_progress_bar = false")
            self.attach(connection, "warehouse")
            connection.execute("use warehouse")
            with self._reporting_changed_tables():
                yield connection

    def attach(self, connection: Connection, alias: str) -> None:
        """Attach the file read-only."""
        try:
            connection.execute(f"attach {literal(self.path)} as {alias} (type duckdb, read_only)")
        except duckdb.Error as error:
            if any(sign in str(error) for sign in ("lock", "file handle conflict", "used by another")):
                raise WarehouseError(
                    f"Another program has {self.name} open for writing. Close it, or open the file read-only "
                    f"there (duckdb -readonly, read_only=True).\n{error}"
                ) from None
            raise WarehouseError(f"{self.name} cannot be opened as a DuckDB file: {error}") from None
        if (version := _format_version(connection, alias) or 0) > FORMAT_VERSION:
            raise WarehouseError(f"{self.name} has format {version}, from a newer coassoc. Upgrade coassoc.")

    @contextmanager
    def locked(self, on_wait: Callable[[str], None] = lambda message: None) -> Iterator[None]:
        """Be the only writer. Others queue, and the system frees the lock if this process dies."""
        from filelock import FileLock, Timeout

        with self._reporting_disk_errors():
            self.folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.folder / "lock")
            try:
                lock.acquire(blocking=False)
            except Timeout:
                on_wait(f"Waiting for another run on {self.name} to finish")
                lock.acquire()
        try:
            shutil.rmtree(self.scratch, ignore_errors=True)
            self._refuse_log()
            yield
        finally:
            shutil.rmtree(self.scratch, ignore_errors=True)
            lock.release()

    @contextmanager
    def draft(self) -> Iterator[None]:
        """Make a copy at `draft_path`, which replaces the file if the block ends well. Needs the lock."""
        with self._reporting_disk_errors():
            self.scratch.mkdir(exist_ok=True)
            if before := self._identity():
                shutil.copy(self.path, self.draft_path)
            yield
            if Path(f"{self.draft_path}.wal").exists():
                raise OSError("it was not closed")
            with self.draft_path.open("r+b") as file:
                os.fsync(file.fileno())
            self._swap(self.draft_path, before)

    @contextmanager
    def writing(self, connection: Connection) -> Iterator[Connection]:
        """A cursor in a transaction on the draft, which can also read the connection's own database."""
        # The oldest storage format, because BI drivers embed DuckDB 1.x.
        version = "" if self.draft_path.exists() else "(storage_version 'v1.0.0')"
        connection.execute(f"attach {literal(self.draft_path)} as draft {version}")
        with connection.cursor() as cursor, self._reporting_changed_tables():
            # Trying FSST on every block of short ids takes a fifth of the time, and it never wins.
            cursor.execute("set disabled_compression_methods = 'fsst'; use draft; begin")
            yield cursor
            cursor.execute("commit; checkpoint draft")
        connection.execute("detach draft")

    def _swap(self, copy: Path, before: tuple[int, ...] | None) -> None:
        if path_exists(self.path):
            with self.connect():
                pass  # Refused while a session could write: its later changes would go to the old file.
        self._refuse_log()
        if self._identity() != before:
            raise WarehouseError(f"Another program changed {self.name} during the run. Run again.")
        if before:
            self._keep_access(copy)
        copy.replace(self.path)

    def _keep_access(self, copy: Path) -> None:
        """Give the copy the file's owner, group, mode and ACL, so that whoever could read it still can."""
        old = self.path.stat()
        with suppress(PermissionError):  # Only root may give a file away.
            os.chown(copy, old.st_uid, -1)
        try:
            os.chown(copy, -1, old.st_gid)
        except PermissionError:
            if old.st_mode & 0o044 == 0o040:
                raise WarehouseError(
                    f"{self.name} is unchanged, because its group {old.st_gid} could no longer read it. "
                    "Run coassoc as a member of that group."
                ) from None
        shutil.copystat(self.path, copy)
        copy.touch()

    def _identity(self) -> tuple[int, ...] | None:
        if not path_exists(self.path):
            return None
        stat = self.path.stat()
        return stat.st_ino, stat.st_size, stat.st_mtime_ns

    def _refuse_log(self) -> None:
        """DuckDB would replay a write-ahead log left beside the old file onto the new one."""
        if path_exists(Path(f"{self.path}.wal")):
            raise WarehouseError(
                f"{self.name}.wal holds changes from a read-write session that is still open or did not end "
                f"cleanly. Close that session, or open {self.name} for writing once and run CHECKPOINT. "
                "Deleting the .wal file discards those changes."
            )

    @contextmanager
    def _reporting_disk_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            raise WarehouseError(
                f"{self.name} is unchanged, because its new copy could not be written: {error}\n"
                "Check the folder's free space and permissions."
            ) from None

    @contextmanager
    def _reporting_changed_tables(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.CatalogException, duckdb.BinderException, duckdb.ConstraintException) as error:
            raise WarehouseError(
                f"A table of coassoc's in {self.name} was dropped or changed: {str(error).splitlines()[0]}\n"
                "Move what is yours to another name. The next `coassoc run` makes a missing table again."
            ) from None


def _format_version(connection: Connection, alias: str) -> int | None:
    stamp = f"database_name = '{alias}' and schema_name = '{STATE}' and table_name = 'format'"
    if not record(connection, f"select 1 from duckdb_tables() where {stamp}"):
        return None
    return record(connection, f"from {alias}.{STATE}.format").get("version")
