"""What finds the communities of one period."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from coassoc.settings import Settings


@dataclass(frozen=True)
class Detector:
    """An algorithm with its parameters.

    algorithm: a key of `algorithms.ALGORITHMS`, cdlib:NAME, or python:NAME for a user's `function`.
    resolution: above 1, smaller communities.
    options: keywords for cdlib's or the user's function.
    """

    algorithm: str
    resolution: float = 1.0
    options: Mapping[str, Any] = field(default_factory=dict)
    function: Callable[..., Any] | None = None

    @classmethod
    def of(cls, algorithm: str, settings: Settings) -> Detector:
        return cls(algorithm, settings.resolution, settings.algorithm_options, settings.function)
