"""What a user asks a run to do."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from coassoc.flows.progress import Progress
from coassoc.settings import Settings, parse_settings
from coassoc.sources.read import Source, default_name, listed
from coassoc.warehouse.file import Warehouse


@dataclass(frozen=True)
class Request:
    """`name` is the analysis's: that of the settings, or else one taken from the first source."""

    name: str
    sources: Sequence[Source]
    settings: Settings
    warehouse: Warehouse
    progress: Progress

    @classmethod
    def of(
        cls,
        sources: Sequence[Source],
        warehouse: str | os.PathLike[str],
        options: Mapping[str, Any],
        progress: Progress,
    ) -> Request:
        settings, flat = parse_settings(dict(options)), listed(sources)
        return cls(settings.name or default_name(flat), flat, settings, Warehouse(warehouse), progress)
