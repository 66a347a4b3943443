"""The options of an analysis, defined once for the command line, coassoc.toml and Python."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator, model_validator

from coassoc.errors import InputError

AUTO = "auto"
GIVEN = "partitions"  # stands for the algorithm when --partitions replaces it
ALGORITHMS = ("infomap_summed", "infomap", "modn", "slpa", "leiden", "louvain", "distance")
MODELS = (
    *("ensemble", "persistence", "window_mean", "baseline_mean", "var", "var1", "var2", "var3", "arma"),
    *(f"arma{p}{q}" for p in (1, 2, 3) for q in (1, 2)),
)
ROLES = ("period", "source", "target", "weight")


def method_name(algorithm: str, memory: float | None) -> str:
    """As messages call it: "leiden with memory 0.1", or "leiden" if it has none."""
    return f"{algorithm} with memory {memory:g}" if memory else algorithm


def _split(value: Any) -> Any:
    """Accept `a,b`, `[a, b]` or a mix, and drop repeats."""
    if not isinstance(value, str | list | tuple):
        return value
    parts = [value] if isinstance(value, str) else value
    return tuple(dict.fromkeys(w.strip() for part in parts for w in str(part).split(",") if w.strip()))


def _assignments(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    pairs = [part.partition("=") for part in _split(value)]
    if not all(column for _, _, column in pairs):
        raise ValueError("write it as period=A,source=B,target=C,weight=D")
    return {role.strip().lower(): column.strip() for role, _, column in pairs}


def _keywords(value: Any) -> Any:
    """Accept `k=3,mode=fast`, in which a value is a Python literal or else text."""
    if not isinstance(value, str):
        return value
    keywords: dict[str, Any] = {}
    for key, equals, text in (part.partition("=") for part in re.split(r",(?=\s*\w+\s*=)", value)):
        if not equals:
            raise ValueError("write it as k=3,threshold=0.5")
        keywords[key.strip()] = text.strip()
        with suppress(ValueError, SyntaxError):
            keywords[key.strip()] = ast.literal_eval({"true": "True", "false": "False"}.get(text, text).strip())
    return keywords


type Names = Annotated[tuple[str, ...], BeforeValidator(_split)]
type Text = Annotated[str | None, BeforeValidator(lambda value: None if value is None else str(value))]


class Settings(BaseModel):
    """How one analysis is read and computed. A field's description is its help text."""

    model_config = ConfigDict(extra="forbid", frozen=True, validate_by_name=True, allow_inf_nan=False)

    name: Text = Field(
        None, min_length=1, description="Name of the analysis. Default: demo, unhcr or the first file's stem."
    )

    measure: Names = Field(
        (),
        description="Columns or population types to sum, as a,b. Default for UNHCR data: those of "
        "refugees, refugee_like, asylum_seekers and oip that the input has.",
    )
    columns: Annotated[dict[str, str], BeforeValidator(_assignments)] = Field(
        {}, description="Which column is which: period=A,source=B,target=C,weight=D. Default: by header name."
    )
    where: Annotated[tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)] = (
        Field((), description="Keep only the rows with COLUMN=VALUE. Repeatable.")
    )
    sql: str | None = Field(
        None, description="Take the rows from this DuckDB query. Sources named beside it are the table `input`."
    )
    encoding: str | None = Field(
        None, description="Encoding of a text file, such as cp1252. Default: UTF-8, UTF-16 or Windows-1252."
    )
    period: Literal["year", "quarter", "month", "week", "day", "hour"] | None = Field(
        None, description="Length of a period. Default: the spacing of the input; required for timestamps."
    )
    from_: Text = Field(None, alias="from", description="First period. Default: all; 2000 for unhcr.")
    to: Text = Field(None, description="Last period. Default: all.")
    date_order: Literal["dmy", "mdy"] | None = Field(
        None, description="How to read 03/04/2020 when nothing in the file settles it."
    )
    decimal: Literal["point", "comma"] | None = Field(
        None, description="The decimal mark, when nothing in the file settles how to read 1.234."
    )
    undirected: bool = Field(False, description="Ignore direction. A tie listed both ways counts once.")
    min_weight: float = Field(0, ge=0, description="Exclude edges lighter than this.")
    fill_gaps: int = Field(
        0, ge=0, le=10, description="Fill reporting gaps of up to this many periods. Filled edges are marked."
    )
    locations: Text = Field(None, description="File of node coordinates, attributes or check-ins. Countries need none.")
    api_url: str = Field("https://api.unhcr.org/population/v1", description="Where `unhcr` downloads from.")

    algorithm: str | Callable[..., Any] = Field(
        AUTO, description=f"auto, {', '.join(ALGORITHMS)} or cdlib:NAME. From Python, also a function."
    )
    algorithm_options: Annotated[dict[str, Any], BeforeValidator(_keywords)] = Field(
        {}, description="Parameters of a cdlib algorithm, as k=3,threshold=0.5."
    )
    memory: Annotated[float, Field(ge=0, le=1)] | Literal["auto"] | None = Field(
        None,
        description="How much earlier periods count in detection: auto, or 0 to 1. "
        "Default: auto under --algorithm auto, otherwise 0.",
    )
    resolution: float = Field(1.0, ge=0.01, le=100, description="Above 1, smaller communities.")
    partitions: Text = Field(None, description="File of period, node, community, used in place of detection.")
    seed: int = Field(1, ge=0, lt=2**32, description="Seed of every random choice.")
    window: int = Field(5, ge=1, le=1000, description="Periods averaged in the PCAM.")
    filter: Literal["partner", "paper", "none"] = Field(
        "partner", description="Which entropy marks a node as persistent."
    )
    threshold: float | None = Field(
        None, ge=0, description="Highest entropy of a persistent node. Default: the knee of the sorted curve."
    )
    model: Names = Field(
        ("ensemble",),
        min_length=1,
        description="Forecast model, repeatable; the first fills `forecasts`: ensemble, persistence, "
        "window_mean, baseline_mean, var, var1 to var3, arma, arma11 to arma32.",
    )
    horizon: int = Field(3, ge=0, le=60, description="Periods to forecast; 0 for no forecast.")
    backtests: int | None = Field(
        None, ge=0, description="Cutoffs in the backtest. Default: 10, fewer on large networks."
    )
    pair_budget: int = Field(
        1_000_000, ge=1, description="Most node pairs to forecast; past it, the most persistent nodes only."
    )

    distance_by: str | None = Field(
        None, description="Measure distance along this numeric column of the locations file, not geography."
    )
    overlay_distance: float = Field(
        0.5, ge=0, le=1, description="An overlay pair is farther apart than this share of linked pairs."
    )
    overlay_strength: float = Field(
        0.8, ge=0, le=1, description="An overlay pair's normalized strength beats this share of pairs."
    )
    overlay_excess: float = Field(
        2.0, ge=0, description="An overlay pair is at least this many times as strong as gravity expects."
    )
    overlay_edges: int = Field(3, ge=1, description="An overlay pair rests on at least this many edges.")

    dbt_models: Text = Field(None, description="Folder of your own dbt models and tests, built with every refresh.")
    replace: bool = Field(False, description="Accept a load that takes published periods away, or takes over a name.")
    notify: Names = Field(
        (), description="Prefect notification blocks, as TYPE/NAME, to tell of a failure or a new data warning."
    )
    workers: int | None = Field(None, ge=1, le=256, description="Local processes. Default: all cores.")
    dask: str | None = Field(None, description="Address of a Dask scheduler to compute on instead.")

    @property
    def function(self) -> Callable[..., Any] | None:
        """The user's own algorithm, if one was given."""
        return None if isinstance(self.algorithm, str) else self.algorithm

    @property
    def algorithm_name(self) -> str:
        if isinstance(self.algorithm, str):
            return self.algorithm
        return f"python:{getattr(self.algorithm, '__name__', type(self.algorithm).__name__)}"

    @property
    def memory_or_default(self) -> float | str:
        if self.memory is not None:
            return self.memory
        return AUTO if self.algorithm == AUTO else 0.0

    def parameters(self) -> dict[str, Any]:
        """The options that shape results, as a user would write them."""
        # An address may hold a password, and the data that it served has its own checksum.
        hidden = {"name", "workers", "dask", "api_url", "replace", "notify", "algorithm"}
        return self.model_dump(mode="json", by_alias=True, exclude=hidden, fallback=repr) | {
            "algorithm": self.algorithm_name
        }

    @model_validator(mode="after")
    def _options_agree(self) -> Settings:
        if self.partitions and (self.algorithm != AUTO or self.memory or self.resolution != 1):
            raise InputError("--partitions replaces detection. Leave out --algorithm, --memory and --resolution.")
        if self.algorithm_options and self.algorithm in (AUTO, *ALGORITHMS):
            raise InputError(f"--algorithm-options is for cdlib:NAME or a function, not for {self.algorithm}.")
        if self.resolution != 1 and (self.function or self.algorithm == "slpa"):
            raise InputError(f"{self.algorithm_name} has no resolution. Leave out --resolution.")
        return self

    @field_validator("columns")
    @classmethod
    def _known_roles(cls, columns: dict[str, str]) -> dict[str, str]:
        for role in columns:
            _require(role, ROLES)
        return columns

    @field_validator("algorithm")
    @classmethod
    def _known_algorithm(cls, algorithm: Any) -> Any:
        if callable(algorithm) or algorithm.startswith("cdlib:"):
            return algorithm
        return _require(algorithm, (AUTO, *ALGORITHMS, "cdlib:NAME"))

    @field_validator("model")
    @classmethod
    def _known_models(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(_require(name, MODELS) for name in names)


def _require(name: str, known: tuple[str, ...]) -> str:
    if name not in known:
        raise ValueError(f"choose from {', '.join(known)}")
    return name


OPTIONS = {field.alias or name: field for name, field in Settings.model_fields.items()}


def parse_settings(options: dict[str, Any]) -> Settings:
    """Validate options as a user wrote them. None stands for the default."""
    given = {key.replace("-", "_"): value for key, value in options.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        first_of_each = {problem["loc"][0]: problem for problem in reversed(error.errors())}
        raise InputError("\n".join(map(_explain, reversed(first_of_each.values())))) from None


def _explain(problem: Any) -> str:
    key = str(problem["loc"][0])
    if problem["type"] == "extra_forbidden":
        close = get_close_matches(key, OPTIONS, n=1)
        hint = f"Did you mean {close[0]!r}?" if close else "See `coassoc run --help`."
        return f"Unknown option {key!r}. {hint}"
    value = problem["input"]
    shown = ",".join(map(str, value)) if isinstance(value, tuple | list) else value
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"--{key.rstrip('_').replace('_', '-')} cannot be {shown!r}: {reason}."
