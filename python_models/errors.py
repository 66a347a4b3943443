"""The errors that coassoc raises on purpose. Each message names the cause and the way out."""

from collections.abc import Iterator
from contextlib import contextmanager


class CoassocError(Exception):
    """Base of every error that the command line prints without a traceback."""


class InputError(CoassocError):
    """The data or an option cannot be used as given."""


class DownloadError(CoassocError):
    """The UNHCR API could not be read in full."""


class WarehouseError(CoassocError):
    """The warehouse cannot be opened, queried or replaced."""


class BuildError(CoassocError):
    """A dbt model or data test failed, so nothing was published."""


@contextmanager
def plain_interrupts() -> Iterator[None]:
    """DuckDB answers Ctrl-C with a RuntimeError. This turns it back into the KeyboardInterrupt that it was."""
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise
