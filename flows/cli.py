"""The command line. Heavy imports wait inside the commands, so that light ones start at once."""

import json
import sys
from collections.abc import Callable
from typing import Any

import click
from click.core import ParameterSource

from coassoc.errors import BuildError, CoassocError, InputError, plain_interrupts
from coassoc.settings import OPTIONS
from coassoc.warehouse.file import DEFAULT_PATH, Warehouse

type Command = Callable[..., None]


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with plain_interrupts():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (CoassocError, OSError) as error:
            sys.exit(_complain(error))


def _complain(error: Exception, prefix: str = "Error") -> int:
    """Print the error and return the exit status: 2 if the user can mend it, 1 for a failed data test."""
    click.echo(f"{prefix}: {error}", err=True)
    return 1 if isinstance(error, BuildError) else 2


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="coassoc")
def main() -> None:
    """Find, follow and forecast communities in a dated network, and publish them as SQL tables.

    Start with `coassoc run demo`.
    """


warehouse_option = click.option(
    "--warehouse", metavar="FILE", default=DEFAULT_PATH, show_default=True, help="The DuckDB file."
)
config_option = click.option(
    "--config", metavar="FILE", default="coassoc.toml", show_default=True, help="The file of analyses."
)
name_option = click.option("--name", help="The analysis. Needed when the warehouse holds several.")


def analysis_options(command: Command) -> Command:
    """An option for each field of Settings, which also validates it."""
    for key, field in reversed(OPTIONS.items()):
        is_flag = field.annotation is bool
        default = ",".join(field.default) if isinstance(field.default, tuple) else field.default
        command = click.option(
            f"--{key.replace('_', '-')}",
            key,
            is_flag=is_flag,
            default=None,
            multiple=isinstance(field.default, tuple),
            metavar="X",
            help=f"{field.description} Default: {default}." if default else field.description,
        )(command)
    command = click.option("--verbose", is_flag=True, help="Show dbt's and Prefect's logs.")(command)
    return click.argument("sources", nargs=-1, metavar="[SOURCE]...")(warehouse_option(config_option(command)))


def _analyse(
    command: str, sources: tuple[str, ...], warehouse: str, config: str, verbose: bool, **options: Any
) -> None:
    """Run the given sources, or else each configured analysis, going on past those that fail."""
    from coassoc.flows import api, progress
    from coassoc.flows.config import Analysis, read_config, salvage

    given = {key: value for key, value in options.items() if value not in (None, ())}
    is_chosen = click.get_current_context().get_parameter_source("warehouse") is not ParameterSource.DEFAULT
    if sources or options["sql"]:
        analyses = {"": Analysis(list(sources), warehouse, {}, None)}
    else:
        asked = config, options["name"], warehouse if is_chosen else None
        try:
            analyses = read_config(*asked)
        except InputError as error:
            for name, contact in salvage(*asked).items():
                Warehouse(contact.warehouse).outcomes.note_failure(name, error)
            raise
    exit_status = 0
    for position, (name, analysis) in enumerate(analyses.items()):
        try:
            with progress.shown(verbose) as shown:
                merged = analysis.options | given
                result = api.start(command, analysis.sources, analysis.warehouse, merged, shown)
            click.echo("\n" * bool(position) + result.summary)
        except CoassocError as error:
            exit_status = _complain(error, f"Error in {name}" if name else "Error")
    sys.exit(exit_status)


@main.command()
@analysis_options
def run(**arguments: Any) -> None:
    """Run the whole pipeline and publish the result.

    SOURCE is demo, unhcr, unhcr-applications, or files and globs that make one data set.
    With none, every analysis in coassoc.toml is run.
    """
    _analyse("run", **arguments)


@main.command()
@analysis_options
def load(**arguments: Any) -> None:
    """Read and clean, without analysing.

    Fills nodes, periods, edges and excluded_rows.
    """
    _analyse("load", **arguments)


@main.command()
@analysis_options
def inspect(sources: tuple[str, ...], warehouse: str, config: str, verbose: bool, **options: Any) -> None:
    """Show how the input would be read. It writes nothing."""
    from coassoc.flows import api

    click.echo(api.inspect(*sources, **{key: value for key, value in options.items() if value != ()}))


@main.command()
@click.argument("sql")
@click.option("--format", "format_", type=click.Choice(["table", "csv", "json"]), default="table")
@warehouse_option
def query(sql: str, format_: str, warehouse: str) -> None:
    """Run SQL on the warehouse, read-only."""
    from coassoc.warehouse import formats, reading

    with reading.asking(Warehouse(warehouse), sql) as answer:
        formats.WRITERS[format_](answer, sys.stdout)


@main.command()
@name_option
@click.option("--output", metavar="FILE", help="Default: the analysis's name with .html.")
@warehouse_option
def report(name: str | None, output: str | None, warehouse: str) -> None:
    """Write a self-contained HTML report."""
    from coassoc.flows import api

    click.echo(f"Wrote {api.report(output, name, warehouse)}")


@main.command()
@name_option
@click.option("--format", "format_", type=click.Choice(["parquet", "csv", "graphml", "gexf"]), default="parquet")
@click.option("--output", metavar="FOLDER", default="export", show_default=True)
@click.option("--table", "tables", multiple=True, help="For parquet and csv; repeatable. Default: all.")
@click.option("--period", help="For graphml and gexf. Default: the last.")
@warehouse_option
def export(format_: str, **arguments: Any) -> None:
    """Write tables or a graph to files, with the data's credit."""
    from coassoc.flows import api

    click.echo("\n".join(api.export(format=format_, **arguments)))


@main.command()
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text")
@click.option("--check", is_flag=True, help="Exit with status 1 if a last attempt failed, or an analysis is stale.")
@click.option("--max-age", metavar="AGE", help="For --check: stale if last checked longer ago, such as 36h or 8d.")
@warehouse_option
def status(format_: str, check: bool, max_age: str | None, warehouse: str) -> None:
    """Show each analysis's freshness, parameters and last error."""
    from coassoc.flows import api
    from coassoc.flows.config import parse_interval
    from coassoc.reporting.summary import describe_status, printable
    from coassoc.warehouse.reading import problems

    age = parse_interval(max_age or "")
    if max_age and not age:
        raise InputError(f"--max-age cannot be {max_age!r}: write it as 90m, 36h or 8d.")
    rows = api.status(warehouse)
    click.echo(json.dumps(rows, indent=2) if format_ == "json" else describe_status(rows))
    if (check or age) and (found := problems(rows, age)):
        click.echo("\n".join(map(printable, found)), err=True)
        sys.exit(1)


@main.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("--format", "format_", type=click.Choice(["text", "csv", "json"]), default="text")
@warehouse_option
def compare(first: str, second: str, format_: str, warehouse: str) -> None:
    """Show how the communities of two analyses differ.

    Text gives the agreement in each period. csv and json list every node that differs.
    """
    import duckdb

    from coassoc.flows import api
    from coassoc.warehouse import formats

    comparison = api.compare(first, second, warehouse)
    if format_ == "text":
        click.echo(str(comparison))
    else:
        formats.WRITERS[format_](duckdb.from_arrow(comparison.nodes), sys.stdout)


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, required=True, type=click.UNPROCESSED, metavar="ARGS...")
@click.option("--dbt-models", metavar="DIR", help="Your own models and tests. Default: those of coassoc.toml.")
@config_option
@click.option("--warehouse", metavar="FILE", help=f"The DuckDB file. Default: that of coassoc.toml, or {DEFAULT_PATH}.")
def dbt(arguments: tuple[str, ...], dbt_models: str | None, config: str, warehouse: str | None) -> None:
    """Run dbt on the warehouse, as in `coassoc dbt build` or `coassoc dbt docs generate`.

    dbt works on a copy, which replaces the file only if all went well.
    """
    from coassoc.flows.config import shared_paths
    from coassoc.flows.dbt_command import run_dbt

    configured = shared_paths(config)
    file = Warehouse(warehouse or configured.get("warehouse", DEFAULT_PATH))
    run_dbt(file, arguments, dbt_models or configured.get("dbt_models"), click.echo)


@main.command()
@click.argument("analysis", required=False, metavar="NAME")
@click.option("--name", help="The analysis, if it is not given as NAME.")
@warehouse_option
def drop(analysis: str | None, name: str | None, warehouse: str) -> None:
    """Remove one analysis from the warehouse."""
    from coassoc.flows import api

    if not (chosen := analysis or name):
        raise click.UsageError("Name the analysis to drop. `coassoc status` lists them.")
    api.drop(chosen, warehouse)
    click.echo(f"Dropped {chosen} from {warehouse}")


@main.command()
@config_option
@warehouse_option
def init(config: str, warehouse: str) -> None:
    """Write a commented coassoc.toml to start from."""
    from coassoc.flows.config import write_example

    write_example(config, warehouse)
    click.echo(f"Wrote {config}. Edit it, then `coassoc run` runs it once and `coassoc serve` on its schedules.")


@main.command()
@config_option
@click.option("--warehouse", metavar="FILE", help="The DuckDB file, in place of the configured one.")
@click.option("--port", type=click.IntRange(1, 65535), default=4200, show_default=True, help="Of a local server.")
def serve(config: str, warehouse: str | None, port: int) -> None:
    """Run the analyses of coassoc.toml on their schedules.

    They are served as Prefect deployments, on the configured server or on a local one at 127.0.0.1.
    """
    from coassoc.flows import serve as serving

    serving.serve(config, warehouse, port, click.echo)


@main.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--name", default="paper", show_default=True, help="Name of the analysis to store.")
@click.option("--api-url", help="Where `unhcr` downloads from.")
@click.option("--workers", help="Local processes. Default: all cores.")
@warehouse_option
def reproduce(sources: tuple[str, ...], warehouse: str, **options: Any) -> None:
    """Run the CAP-DSDN paper's protocol, beside its published values."""
    from coassoc.flows import progress
    from coassoc.flows.reproduce import reproduce as run_protocol

    with progress.shown(False) as shown:
        text = run_protocol(sources, warehouse, options, shown)
    click.echo(text)


@main.command("what-if")
@name_option
@click.option("--scenario", default="what-if", show_default=True, help="Name to store it under.")
@click.option("--scale", type=(str, str, float), multiple=True, metavar="SOURCE TARGET FACTOR")
@click.option("--add", type=(str, str, float), multiple=True, metavar="SOURCE TARGET WEIGHT")
@click.option("--remove", type=(str, str), multiple=True, metavar="SOURCE TARGET")
@click.option("--close", multiple=True, metavar="NODE", help="Remove all edges into it.")
@click.option("--redirect", is_flag=True, help="Send those turned away to their origin's other hosts.")
@click.option("--workers", help="Local processes. Default: all cores.")
@click.option("--dask", metavar="ADDRESS", help="A Dask scheduler to compute on instead.")
@warehouse_option
def what_if(
    name: str | None, scenario: str, redirect: bool, warehouse: str, workers: str, dask: str, **changes: Any
) -> None:
    """Forecast with corridors scaled, added or removed.

    Name nodes by id or name, or write `any`. For example: coassoc what-if --scale Sudan Chad 3
    """
    from coassoc.flows import progress, scenarios

    asked, options = scenarios.listed(**changes), {"workers": workers, "dask": dask}
    with progress.shown(False) as shown:
        _, summary = scenarios.run_scenario(Warehouse(warehouse), name, scenario, asked, redirect, options, shown)
    click.echo(summary)
