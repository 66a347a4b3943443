"""Communities in dated networks: detect, follow and forecast them, and publish the result as SQL tables.

import coassoc
result = coassoc.run("edges.csv")
result.forecasts
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coassoc.errors import BuildError, CoassocError, DownloadError, InputError, WarehouseError

if TYPE_CHECKING:
    from coassoc.flows.api import Result, compare, drop, export, inspect, load, query, report, run, status, what_if

__all__ = [
    "BuildError",
    "CoassocError",
    "DownloadError",
    "InputError",
    "Result",
    "WarehouseError",
    "compare",
    "drop",
    "export",
    "inspect",
    "load",
    "query",
    "report",
    "run",
    "status",
    "what_if",
]


def __getattr__(name: str) -> Any:
    # On first use, so that workers and `coassoc --help` do not import the pipeline.
    if name in __all__:
        return getattr(import_module("coassoc.flows.api"), name)
    raise AttributeError(f"module 'coassoc' has no attribute {name!r}")
