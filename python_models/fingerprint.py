"""Digests that decide what must be computed again."""

import json
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from coassoc.paths import is_regular_file

LIBRARIES = (
    *("coassoc", "cdlib", "dbt-core", "dbt-duckdb", "duckdb", "igraph", "infomap"),
    *("networkx", "numpy", "polars", "scikit-learn", "scipy", "statsmodels"),
)
CODE_SUFFIXES = {".py", ".sql", ".yml", ".yaml", ".csv", ".md"}
DBT_OUTPUT = {"target", "logs", "dbt_packages"}


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]


@cache
def versions() -> dict[str, str]:
    return {name: version(name) for name in LIBRARIES}


def code_files(folder: Path) -> list[Path]:
    """Relative paths, without hidden files and without what dbt writes."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.suffix in CODE_SUFFIXES)
    visible_paths = (path for path in paths if not any(part.startswith(".") for part in path.parts))
    return sorted(path for path in visible_paths if path.parts[0] not in DBT_OUTPUT and is_regular_file(folder / path))


def folder_fingerprint(folder: Path) -> str:
    """Changes with the name or the content of any code in the folder."""
    return digest([(path, sha256((folder / path).read_bytes()).hexdigest()) for path in code_files(folder)])


@cache
def jobs_fingerprint() -> str:
    """Changes with the algorithms' code, and with the version of any library that shapes results."""
    return digest(versions(), _package_fingerprint("coassoc"))


@cache
def code_fingerprint() -> str:
    """Changes with any of coassoc's code. In a checkout these folders are links, which a search does not follow."""
    return digest(
        jobs_fingerprint(), [_package_fingerprint(f"coassoc.{name}") for name in ("data", "dbt_project", "flows")]
    )


def _package_fingerprint(package: str) -> str:
    return folder_fingerprint(Path(str(files(package))))
