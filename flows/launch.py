"""Start a run: as a Prefect flow when a Prefect API is configured, otherwise in this process."""

import os
from pathlib import Path

from coassoc.flows.pipeline import Recipe, execute
from coassoc.flows.request import Request
from coassoc.flows.result import Result


def start(request: Request, recipe: Recipe) -> Result:
    if not _has_prefect_api():
        if request.settings.notify:
            request.progress.begin("No alerts will be sent, because no Prefect server is configured")
        return execute(request, recipe)
    from coassoc.flows.prefect_flow import as_flow

    return as_flow(request, recipe)


def _has_prefect_api() -> bool:
    if "PREFECT_API_URL" in os.environ:
        return bool(os.environ["PREFECT_API_URL"])
    # Importing Prefect takes a second, so ask it only if a file that it reads sets an address.
    home = Path(os.environ.get("PREFECT_HOME", "~/.prefect")).expanduser()
    profiles = Path(os.environ.get("PREFECT_PROFILES_PATH", home / "profiles.toml"))
    signs = {profiles: b"api", Path("prefect.toml"): b"api", Path("pyproject.toml"): b"tool.prefect"}
    signs[Path(".env")] = b"prefect_api_url"
    if not any(sign in file.read_bytes().lower() for file, sign in signs.items() if file.is_file()):
        return False
    from coassoc.flows.prefect_flow import api_url

    return api_url() is not None
