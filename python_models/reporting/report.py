"""The HTML report: an explorer of one analysis, in one file."""

import re
from contextlib import suppress
from pathlib import Path

from coassoc.errors import InputError
from coassoc.reporting import page
from coassoc.reporting.content import Content
from coassoc.reporting.findings import Findings
from coassoc.warehouse.file import Warehouse


def write_report(warehouse: Warehouse, name: str | None, output: Path | None) -> Path:
    """Write the report of an analysis, by default to its name with .html, and return the path."""
    with warehouse.connect() as connection:
        findings = Findings(connection, name)
        content = Content(findings)
        content.add_all()
        html = page.render("report", findings, content, summary=findings.sections())
    path = output.expanduser() if output else Path(f"{_file_stem(findings.name)}.html")
    with suppress(OSError):  # There is no such file yet, or saving will say what is wrong with it.
        if path.samefile(warehouse.path):
            raise InputError(f"{path} is the warehouse itself. Choose another --output, such as report.html.")
    page.save(html, path, "Choose another --output.")
    return path


def _file_stem(name: str) -> str:
    # 50 characters of up to four bytes each fit any file system's limit.
    return re.sub(r"[^\w.-]+", "_", name)[:50].strip("._-") or "report"
