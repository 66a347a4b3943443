"""What the protocol needs of its input."""

from collections.abc import Iterable

from coassoc.errors import InputError
from coassoc.paper.published import YEARS
from coassoc.sources.dataset import Dataset


def unfit(problem: str) -> InputError:
    return InputError(
        f"The paper's protocol needs UNHCR's populations by country of origin and of asylum, for every year "
        f"from {YEARS[0]} to {YEARS[-1]}. Give it such a download, or `unhcr`.\n{problem}"
    )


def require_populations(dataset: Dataset) -> None:
    if not dataset.is_countries or dataset.quantity not in ("stock", "arrivals") or dataset.grain != "year":
        raise unfit("This source holds other data, which `coassoc run` can analyse.")
    require_years(dataset.rows["period_start"].unique().dt.year().cast(str))


def require_years(years: Iterable[str]) -> None:
    if missing := sorted(set(YEARS) - set(years)):
        raise unfit(f"This source has no people between two countries in {', '.join(missing)}.")
