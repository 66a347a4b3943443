"""HTML that holds its own data, scripts and map outlines, and may not use the network."""

import base64
import gzip
import hashlib
import json
from importlib.resources import files
from pathlib import Path
from typing import Any

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from coassoc.errors import InputError
from coassoc.reporting.content import ASSETS, Content
from coassoc.reporting.findings import Findings
from coassoc.reporting.vocabulary import data_credit, vocabulary

GENERATOR = '<meta name="generator" content="coassoc">'
# Each kind of page is a template and a script of its name, with the scripts of these folders.
SCRIPT_FOLDERS = {"report": ("core", "parts", "charts", "views"), "chart": ("core", "parts", "charts")}
FACTS = (
    *("analysis", "grain", "quantity", "is_directed", "is_countries", "algorithm", "algorithm_reason"),
    *("model", "window_size", "threshold", "entropy_filter", "backtests", "node_count", "notes"),
)


def render(kind: str, findings: Findings, content: Content, has_map: bool = True, **values: Any) -> str:
    """The page of a kind. `values` go to its template."""
    environment = Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = _script(kind)
    has_map = has_map and content.tables["nodes"]["latitude"].is_not_null().any()
    about = {
        "facts": {key: findings.facts[key] for key in FACTS},
        "words": vocabulary(findings),
        "credit": f"{data_credit(findings)} Analysis: coassoc, {findings.facts['started_at']:%Y-%m-%d}.",
        "colours": list(content.colours.items()),
        "cuts": content.cuts,
        "outlines": json.loads(files("coassoc.data").joinpath("outlines.json").read_bytes()) if has_map else None,
    }
    return environment.get_template(f"{kind}.html").render(
        about | values,
        generator=GENERATOR,
        is_synthetic=findings.facts["is_synthetic"],
        data=_pack(about, content.tables),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def save(page: str, path: Path, advice: str) -> None:
    """Write a page, over nothing but an earlier one. `advice` ends the message of a refusal."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(500)
            if start and GENERATOR.encode() not in start:
                raise InputError(f"{path} exists and is not an earlier report. {advice}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page.encode())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. {advice}") from None


def _script(kind: str) -> str:
    """The files joined into one module, so that they share their top-level names and none can be used twice."""
    scripts = ASSETS / "scripts"
    parts = [
        file
        for folder in SCRIPT_FOLDERS[kind]
        for file in sorted((scripts / folder).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".js")
    ]
    return "\n".join(file.read_text("utf-8") for file in [*parts, scripts / f"{kind}.js"])


def _pack(about: dict[str, Any], tables: dict[str, pl.DataFrame]) -> str:
    """JSON with each table as its columns, gzipped, in base64: about a tenth of the size of plain records."""
    columns = (f'"{name}":{table.select(pl.all().implode()).write_ndjson()}' for name, table in tables.items())
    text = f'{{"about":{json.dumps(about)},"tables":{{{",".join(columns)}}}}}'
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=5, mtime=0)).decode()
