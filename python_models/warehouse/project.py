"""The dbt project for a draft of the warehouse: coassoc's own, with the user's models added."""

import shutil
from pathlib import Path

from coassoc.errors import InputError
from coassoc.fingerprint import code_files, folder_fingerprint
from coassoc.paths import path_exists
from coassoc.warehouse.dbt import Dbt
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.schema import PROJECT

# The user's files go into a subfolder of this name, so that one selector picks them all.
USER = "user"
OWN_FOLDERS = ("models", "tests", "macros", "seeds", "snapshots")
PROJECT_FILES = ("dbt_project.yml", "profiles.yml", "packages.yml")


def models_fingerprint(folder: str | None) -> str | None:
    return None if folder is None else folder_fingerprint(_existing(folder))


def dbt_for(warehouse: Warehouse, user_models: str | None = None, is_verbose: bool = False) -> Dbt:
    """dbt on the warehouse's draft. Needs the lock."""
    project = PROJECT if user_models is None else _assemble(warehouse.dbt_folder / "project", _existing(user_models))
    return Dbt("warehouse", str(warehouse.draft_path), warehouse.dbt_folder / "parse.msgpack", project, is_verbose)


def _existing(folder: str) -> Path:
    path = Path(folder).expanduser()
    if not (path_exists(path) and path.is_dir()):
        raise InputError(f"--dbt-models takes a folder of dbt models, and there is none at {folder}.")
    return path


def _assemble(project: Path, user_folder: Path) -> Path:
    copies = {project / path: PROJECT / path for path in code_files(PROJECT)}
    for path in code_files(user_folder):
        if str(path) not in PROJECT_FILES:
            copies[project / _place(path)] = user_folder / path
    shutil.rmtree(project, ignore_errors=True)
    for destination, origin in copies.items():
        destination.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(origin, destination)
    return project


def _place(path: Path) -> Path:
    """A file outside dbt's usual folders is a model. dbt looks for generic tests in tests/generic only."""
    if path.parts[:2] == ("tests", "generic"):
        return Path("tests", "generic", USER, *path.parts[2:])
    if path.parts[0] in OWN_FOLDERS:
        return Path(path.parts[0], USER, *path.parts[1:])
    return Path("models", USER, path)
