"""Run the dbt project, through dbt's programmatic interface, on the build database or on a draft of the warehouse."""

import os
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
from platformdirs import user_cache_path

from coassoc.errors import BuildError
from coassoc.fingerprint import digest
from coassoc.warehouse.dbt_isolation import invoke_isolated
from coassoc.warehouse.schema import PROJECT

FAILING_ROWS_SHOWN = 5
PARSE_FILE = "partial_parse.msgpack"


@dataclass(frozen=True)
class Model:
    """A model that dbt built, with its compiled query."""

    name: str
    schema: str
    is_view: bool
    sql: str


@dataclass(frozen=True)
class Dbt:
    """`database` is what the profile's `target` connects to. dbt's partial parse is kept in `parse_cache`."""

    target: str
    database: str
    parse_cache: Path
    project: Path = PROJECT
    is_verbose: bool = False

    @classmethod
    def for_build(cls, database: str, is_verbose: bool = False) -> Dbt:
        return cls("build", database, user_cache_path("coassoc") / f"{digest(PROJECT)}.msgpack", PROJECT, is_verbose)

    def invoke(self, *arguments: str) -> list[Model]:
        """The models built, in order. If one or a test fails, raise with the reason or the first failing rows."""
        with TemporaryDirectory() as folder:
            outcome = self._quietly(arguments, self._manifest, Path(folder))
        if not outcome.success:
            problems = [self._problem(result) for result in outcome.result or [] if result.status in ("fail", "error")]
            raise BuildError("\n".join(["Nothing was published.", *(problems or [str(outcome.exception)])]))
        nodes = [result.node for result in outcome.result if result.node.resource_type == "model"]
        return [Model(n.alias, n.schema, n.config.materialized == "view", n.compiled_code) for n in nodes]

    def tests_of(self, names: Collection[str]) -> list[str]:
        """The generic data tests that read these tables and no others."""
        nodes = self._manifest.nodes.values()
        return [
            node.name
            for node in nodes
            if hasattr(node, "test_metadata") and all(key.split(".")[-1] in names for key in node.depends_on.nodes)
        ]

    def command(self, arguments: Sequence[str], output: Path) -> Any:
        """dbt's outcome of a user's own command line. It prints as dbt does, and leaves its files in `output`."""
        defaults = {"DBT_TARGET_PATH": str(output / "target"), "DBT_LOG_PATH": str(output / "logs")}
        return self._run(arguments, None, defaults)

    @cached_property
    def _manifest(self) -> Any:
        """Several runs may share the cache, so dbt works on a copy of it."""
        with TemporaryDirectory() as folder:
            parsed, draft = Path(folder, PARSE_FILE), self.parse_cache.with_suffix(f".{os.getpid()}")
            with suppress(OSError):
                shutil.copy(self.parse_cache, parsed)
            outcome = self._quietly(("parse",), None, Path(folder))
            if not outcome.success:
                raise BuildError(f"Nothing was published. dbt cannot parse the project: {outcome.exception}")
            with suppress(OSError):  # Without the cache each run parses afresh, which is only slower.
                draft.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(parsed, draft)
                draft.replace(self.parse_cache)
        return outcome.result

    def _problem(self, result: Any) -> str:
        if result.status == "error" or result.node.resource_type != "test":
            return str(result.message)
        with duckdb.connect(self.database) as connection:
            rows = str(connection.sql(result.node.compiled_code).limit(FAILING_ROWS_SHOWN))
        count = f"{result.failures:,} {'row' if result.failures == 1 else 'rows'}"
        return f"The data test {result.node.name} fails on {count}:\n{rows}"

    def _quietly(self, arguments: Sequence[str], manifest: Any, folder: Path) -> Any:
        flags = [
            *("--target-path", str(folder), "--log-path", str(folder), "--log-level-file", "none"),
            *("--log-level", "info" if self.is_verbose else "none", "--no-write-json", "--no-use-colors"),
        ]
        if self.target == "build":  # Few of its models ask what exists, and dbt then looks.
            flags.append("--no-populate-cache")
        return self._run([*arguments, *flags], manifest, {})

    def _run(self, arguments: Sequence[str], manifest: Any, defaults: Mapping[str, str]) -> Any:
        variables = {
            "DBT_PROJECT_DIR": str(self.project),
            "DBT_PROFILES_DIR": str(PROJECT),
            "DBT_TARGET": self.target,
            "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
            "DBT_VERSION_CHECK": "false",
            "COASSOC_WAREHOUSE": self.database,
        }
        return invoke_isolated(arguments, manifest, {**variables, **defaults})
