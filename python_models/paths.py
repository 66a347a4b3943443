"""Existence checks that raise when a path cannot be examined.

`Path.exists` and `Path.is_file` return False on any OSError, so an inaccessible file would be treated as absent.
"""

from pathlib import Path


def path_exists(path: Path) -> bool:
    """Return whether `path` exists. Raise OSError if that is unknown, for example because permission is denied."""
    try:
        path.stat()
    except FileNotFoundError, NotADirectoryError, ValueError:  # ValueError: `path` contains a null byte.
        return False
    return True


def is_regular_file(path: Path) -> bool:
    """Return whether `path` is a regular file or a link to one. Raise OSError as `path_exists` does."""
    return path_exists(path) and path.is_file()
