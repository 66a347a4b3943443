"""One country, one node: ISO3 codes from codes and names, and where each country lies.

Matching is exact, up to case, accents, punctuation and word order. It is never approximate, because Niger is
one edit from Nigeria.
"""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from importlib.resources import files

import polars as pl

from coassoc.sources.dataset import PLACES, STATELESS, UNKNOWN
from coassoc.sources.groups import is_group, is_group_number

NOT_PLACES = {
    UNKNOWN: (
        *("Unknown", "UKN", "XXX", "Various", "Various/Unknown", "Unknown/other", "Not stated", "Unspecified"),
        *("Other", "Others", "Other countries", "Other North", "Other South", "Rest of the world", "Areas, nes"),
    ),
    STATELESS: ("Stateless", "XXA", "STLS", "RNC", "Stateless persons", "Recognised non-citizens"),
}
ABBREVIATIONS = {"rep": "republic", "dem": "democratic", "fed": "federated", "st": "saint"}
FILLERS = {"the", "of", "and"}
# Brackets that say nothing about which country is meant, unlike those of "Congo (Kinshasa)".
REMARK = re.compile(r"\s*\(((?i:until|from|since|under|incl|excl|formerly|the\b).*|[A-Z]{2})\)$")
# A code with its label, as in SDMX: "SY:Syria".
LABELLED = re.compile(r"^[\w-]+: ?")


@cache
def _table() -> pl.DataFrame:
    return pl.read_csv(files("coassoc.data").joinpath("countries.csv").read_bytes())


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    letters = re.sub("[\u0300-\u036f'’`]", "", unicodedata.normalize("NFKD", name).casefold())
    words = (ABBREVIATIONS.get(word, word) for word in re.findall(r"\w+", letters))
    return " ".join(sorted(word for word in words if word not in FILLERS))


@cache
def _names() -> dict[str, str]:
    spellings = {
        node: (name, *(others.split("|") if others else ()))
        for node, name, others in _table().select("node", "name", "other_names").iter_rows()
    }
    return {name_key(name): node for node, names in (spellings | NOT_PLACES).items() for name in names}


@cache
def _codes(scheme: str) -> dict[str, str]:
    code = {"iso": pl.col("node"), "iso2": pl.col("iso2"), "unhcr": pl.coalesce("unhcr_code", "node")}[scheme]
    # Where UNHCR has given one country another's ISO3 code, its own use comes last and so wins.
    table = _table().sort(pl.col("unhcr_code").is_not_null(), "node").select(code.alias("code"), "node")
    return dict(table.drop_nulls().iter_rows()) | {node: node for node in NOT_PLACES}


@cache
def _other_codes() -> dict[str, str]:
    listed = _table().select("other_codes", "node").drop_nulls().iter_rows()
    return {code: node for codes, node in listed for code in codes.split("|")}


def code_scheme(ids: Collection[str], expected: str) -> str:
    """Whether a UNHCR column holds `iso` or `unhcr` codes: as its header says, unless only the other fits."""
    other = "iso" if expected == "unhcr" else "unhcr"
    codes = {text.upper() for text in ids if name_key(text) not in _names()}
    # CHI is China to UNHCR. Only outside ISO is it the Channel Islands.
    fitting = {"iso": (codes - {"CHI"}) & _codes("iso").keys(), "unhcr": codes & _codes("unhcr").keys()}
    return other if fitting[other] > fitting[expected] else expected


def resolve(ids: Collection[str], scheme: str = "iso") -> dict[str, str]:
    """The node of each id that is a country's name, M49 number, or code in `scheme`. Other ids are left out."""
    found = {text: node for text in ids if (node := _by_code(text, scheme) or _by_name(text))}
    # A stray NA among longer ids is a missing value, not Namibia.
    pairs = [text for text in ids if len(text) == 2 and text.isalpha()]
    if len(pairs) > sum(len(text) > 2 and node not in NOT_PLACES for text, node in found.items()):
        found |= {text: node for text in pairs if (node := _by_code(text, "iso2"))}
    if _are_m49([text for text in ids if text.isdecimal()]):
        found |= {text: node for text in ids if (node := _by_number(text))}
    # Beside the Federated States, or beside its neighbour regions, Micronesia is the region.
    keys = {text: name_key(text) for text in ids}
    if any(name in ("melanesia", "polynesia") or " micronesia" in name for name in keys.values()):
        return {text: node for text, node in found.items() if keys[text] != "micronesia"}
    return found


def _by_code(text: str, scheme: str) -> str | None:
    code = text.upper()
    return None if code.isdecimal() else _codes(scheme).get(code) or _other_codes().get(code)


def _by_name(text: str) -> str | None:
    plain = REMARK.sub("", LABELLED.sub("", text))
    return _names().get(name_key(text)) or _names().get(name_key(plain))


def _by_number(text: str) -> str | None:
    return _other_codes().get(text.lstrip("0")) if text.isdecimal() else None


def _are_m49(numbers: list[str]) -> bool:
    """Other numberings, and ids counted from 1, hit an M49 number about one time in four."""
    places = [text for text in numbers if not is_group_number(text)]
    return len(places) > 1 and 0.9 * len(places) <= sum(map(bool, map(_by_number, places)))


def are_countries(ids: Collection[str], is_expected: bool) -> bool:
    """Whether the distinct ids of an edge list are countries; `is_expected` if its headers say so.

    Short codes match by chance (MAR, FRA and CAN are airports; CA and DE are US states), so it takes 2 names,
    8 three-letter codes, or 32 two-letter codes or numbers, and few ids that do not match.
    """
    found = resolve(ids)
    places = {text for text, node in found.items() if node not in NOT_PLACES}
    others = [text for text in ids if text not in found and not is_group(text)]
    if is_expected:
        return len(found) >= max(1, len(others))
    names = sum(len(text) > 3 for text in places)
    evidence = sum(1 if text.isdecimal() else {2: 1, 3: 4}.get(len(text), 16) for text in places)
    share = 0.75 if 2 * names > len(places) else 0.9
    return evidence >= 32 and len(found) >= share * (len(found) + len(others))


def describe(nodes: pl.Series) -> pl.DataFrame:
    """Name, region and population-weighted centroid of each distinct node. An unplaced one names itself."""
    special = {node: names[0] for node, names in NOT_PLACES.items()}
    return (
        nodes.cast(pl.String)
        .drop_nulls()
        .unique()
        .to_frame("node")
        .join(_table(), on="node", how="left")
        .with_columns(name=pl.coalesce("name", pl.col("node").replace(special)), attribute=None)
        .select(PLACES.names())
        .cast(PLACES)
        .sort("node")
    )
