"""Invoke dbt without the settings that a user keeps for other dbt projects.

dbt reads flags from `DBT_` environment variables, from a `.env` file in the working directory or any parent, and from
`~/.dbt/user_settings.yml`. In any of them, the flag `empty` would build tables with no rows.
"""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

# dbt's state and the environment are global to the process.
_lock = threading.Lock()


def invoke_isolated(arguments: Sequence[str], manifest: Any, variables: Mapping[str, str]) -> Any:
    """Return dbt's result for the command line `arguments`, with `variables` as its only settings from outside."""
    from unittest.mock import patch

    with _lock, _isolate_environment({**variables, "PYTHON_DOTENV_DISABLED": "1"}):
        from dbt.cli.main import dbtRunner  # Importing dbt also loads .env, so the variable must be set first.

        # dbt has no option that disables user_settings.yml.
        ignore_user_settings = patch("dbt.cli.flags.get_user_setting_flags", dict)
        # dbt calls inspect.stack() many times, which takes seconds under the deep stack of a notebook or a flow.
        with ignore_user_settings, ThreadPoolExecutor(1) as thread:
            return thread.submit(dbtRunner(manifest).invoke, list(arguments)).result()


@contextmanager
def _isolate_environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set `variables` and unset dbt's other flags until the block ends. `DBT_ENV_` variables are not flags."""
    flag_names = [name for name in os.environ if name.startswith("DBT_") and not name.startswith("DBT_ENV_")]
    original_values = {name: os.environ.pop(name) for name in {*flag_names, *variables} if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(original_values)
