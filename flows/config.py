"""coassoc.toml: a warehouse and its analyses."""

import json
import re
import shutil
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from typing import Any

from coassoc.errors import InputError
from coassoc.paths import path_exists
from coassoc.settings import parse_settings
from coassoc.warehouse.file import DEFAULT_PATH

PATH_OPTIONS = ("locations", "partitions", "dbt_models")
# These may also stand at the top of the file, for every analysis.
SHARED_PATHS = ("warehouse", "dbt_models")
SHARED_KEYS = (*SHARED_PATHS, "notify")
EXAMPLE_MODELS = "my_models"
UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}


@dataclass(frozen=True)
class Analysis:
    """`schedule` is a cron line or an interval. Paths are resolved against the file's folder."""

    sources: list[str]
    warehouse: str
    options: dict[str, Any]
    schedule: str | timedelta | None


@dataclass(frozen=True)
class Contact:
    """Where an analysis's failure is recorded, and the notification blocks that are told of it."""

    warehouse: str
    notify: str | Sequence[str]


def write_example(path: str, warehouse: str) -> None:
    """Write the configuration, and beside it a folder with an example of a user's model, unless there is one."""
    example = files("coassoc.data").joinpath("coassoc.example.toml").read_text("utf-8")
    try:
        with Path(path).open("x", encoding="utf-8") as file:
            file.write(example.replace(f'"{DEFAULT_PATH}"', json.dumps(warehouse, ensure_ascii=False)))
    except FileExistsError:
        raise InputError(f"{path} already exists. Edit it, or name another file with --config.") from None
    with suppress(FileExistsError):
        shutil.copytree(str(files("coassoc.data") / EXAMPLE_MODELS), Path(path).with_name(EXAMPLE_MODELS))


def shared_paths(path: str) -> dict[str, str]:
    """The paths at the top of the file, resolved. Empty if there is no such file."""
    document = _document(path) if path_exists(Path(path)) else {}
    return {key: _resolved(Path(path).parent, document[key]) for key in SHARED_PATHS if key in document}


def read_config(path: str, only: str | None = None, warehouse: str | None = None) -> dict[str, Analysis]:
    """The analyses by name, or `only` that one, all checked before any is run. `warehouse` overrides the file's."""
    document = _document(path)
    if unknown := sorted(document.keys() - {*SHARED_KEYS, "analyses"}):
        raise InputError(f"{path}: unknown key {unknown[0]!r}. Options belong under [analyses.NAME].")
    entries = document.get("analyses")
    if not entries or not isinstance(entries, dict) or not all(isinstance(e, dict) for e in entries.values()):
        raise InputError(f"{path} needs a section such as [analyses.NAME] for each analysis.")

    named = _entries(document)
    if len(named) < len(entries):
        raise InputError(f"{path}: two analyses have the same name.")
    if only is not None and only not in named:
        raise InputError(f"{path} has no analysis {only!r}. It has: {', '.join(named)}.")
    analyses = {}
    for name in named if only is None else [only]:
        try:
            analysis = _analysis(named[name], Path(path).parent)
        except InputError as error:
            raise InputError(f"{path}, analysis {name}: {error}") from None
        analyses[name] = replace(analysis, warehouse=warehouse or analysis.warehouse)
    return analyses


def salvage(path: str, only: str | None, warehouse: str | None) -> dict[str, Contact]:
    """Where to report that the file is faulty, for each analysis that can still be made out in it."""
    try:
        document = _document(path)
        named = _entries(document)
    except InputError, AttributeError, TypeError:
        return {}
    if only is not None:
        named = {only: named.get(only, {"warehouse": DEFAULT_PATH} | document)}
    return {
        name: Contact(warehouse or _resolved(Path(path).parent, entry["warehouse"]), entry.get("notify", ()))
        for name, entry in named.items()
    }


def _entries(document: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Each analysis's keys, with those at the top of the file as defaults."""
    shared = {"warehouse": DEFAULT_PATH} | {key: document[key] for key in SHARED_KEYS if key in document}
    entries = (shared | {"name": name} | entry for name, entry in document.get("analyses", {}).items())
    return {str(entry["name"]): entry for entry in entries}


def _document(path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(Path(path).read_text("utf-8-sig"))
    except FileNotFoundError:
        raise InputError(
            f"There is no {path}. Name a source, as in `coassoc run demo`, or write one with `coassoc init`."
        ) from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}") from None


def _resolved(folder: Path, path: object) -> str:
    return str(folder / Path(str(path)).expanduser())


def _analysis(options: dict[str, Any], folder: Path) -> Analysis:
    from coassoc.sources.read import DEMO, ENDPOINTS

    sources, schedule, warehouse = (options.pop(key, None) for key in ("sources", "schedule", "warehouse"))
    parse_settings(options)
    if not sources and "sql" not in options:
        raise InputError('it needs sources, such as sources = ["edges.csv"].')
    options |= {key: _resolved(folder, options[key]) for key in PATH_OPTIONS if key in options}
    listed = [sources] if isinstance(sources, str) else sources or []
    return Analysis(
        [source if source in (DEMO, *ENDPOINTS) else _resolved(folder, source) for source in listed],
        _resolved(folder, warehouse),
        options,
        None if schedule is None else _schedule(str(schedule)),
    )


def parse_interval(text: str) -> timedelta | None:
    """90s, 15m, 6h or 8d. None for anything else."""
    found = re.fullmatch(r"([1-9]\d{0,5}) ?([smhd])", text)
    return timedelta(**{UNITS[found[2]]: int(found[1])}) if found else None


def _schedule(text: str) -> str | timedelta:
    if interval := parse_interval(text):
        return interval
    if len(text.split()) != 5:
        raise InputError(f'schedule {text!r} is neither a cron line ("0 6 * * 1") nor an interval ("6h").')
    return text
