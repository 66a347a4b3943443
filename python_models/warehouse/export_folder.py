"""Put an export's files into a folder, replacing only what an earlier export wrote there and nobody has changed."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from coassoc.errors import InputError

# The checksum of each file that exports wrote in the folder.
MANIFEST = ".coassoc-export.json"


@contextmanager
def staging(folder: Path, file_names: Sequence[str]) -> Iterator[Path]:
    """A scratch folder to write these files in. They move into `folder` if the block ends well."""
    written = _manifest(folder)
    for path in (folder / name for name in file_names):
        if path.is_symlink() or (path.exists() and not (path.is_file() and _checksum(path) == written.get(path.name))):
            raise InputError(
                f"{path} exists and is not from an earlier export, or was changed since. "
                "Move it, or choose another --output."
            )
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".coassoc-", dir=folder) as name:
        stage = Path(name)
        yield stage
        written |= {file_name: _checksum(stage / file_name) for file_name in file_names}
        (stage / MANIFEST).write_text(json.dumps(written, indent=1))
        for file_name in (*file_names, MANIFEST):
            (stage / file_name).replace(folder / file_name)


def _manifest(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    return {}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
