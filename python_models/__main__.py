"""The `coassoc` command."""

import gc
import sys

from coassoc.flows.cli import main


def start() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        main(prog_name="coassoc")
    finally:
        gc.freeze()  # Spares the interpreter a last search for garbage as it exits.


if __name__ == "__main__":
    start()
