"""What headers mean. A new spelling of a column is one more word in one of these patterns.

Patterns match a header's key: its lower-case letters and digits, so `Country of Origin (ISO)` is
`countryoforiginiso`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

ENDS = {
    "source": "source|src|from|origin|orig|coo|sender|exporter|node1|nodea",
    "target": "target|tgt|dst|dest|destination|to|coa|asylum|asylumorresidence|asylumresidence|"
    "residence|host|receiver|recipient|importer|node2|nodeb",
}
# Single letters name an end only beside a word such as iso, as in iso3_o and iso3_d.
LETTERS = {"source": "o", "target": "d"}
AFFIX = (
    "country|territory|of|iso3|iso2|iso|m49|code|name|node|id|user|state|county|city|airport|station|location|"
    "countryor(?:area|territory)|(?:regiondevelopmentgroup|majorarearegion)countryorarea"
)
# Statistical offices count the people in a reporting country by their citizenship or birth. These headers name
# the ends only where none above does.
STATISTICAL_ENDS = {
    "source": "citizen|cbirth|birthcountry|(countryof)?(citizenship|nationality)|countryofbirth(nationality)?",
    "target": "geo|refarea|referencearea|country|countryorarea",
}
# The API's own numbers for countries, which no table here knows.
API_IDS = ("cooid", "coaid")
COUNTRY_WORDS = "country|iso|m49|citizen|nationality|cbirth|^geo$|refarea|reporter|locationcode"

# What a column of ends holds, most reliable first: ISO codes, UNHCR's codes, other codes, anything, names.
SCHEMES = ("iso", "unhcr", "code", "any", "name")

# In order of preference, for a file that has several.
PERIODS = (
    "period|timeperiod",
    "periodstart",
    "date",
    "timestamp|datetime|unixtime|ts|createdat",
    "year|yr",
    "yearmonth|month|quarter|week|day|time|t|step|timestep|snapshot|wave",
    "year0|startyear|round|hour",
)
# As likely a duration as a time, so it is the period only where --period asks for one.
SECONDS = "seconds|secs?|elapsed.*"
WEIGHTS = ("weight|weights|edgeweight|obsvalue", "value|count|total|flow|flows|amount|volume|n|w")
POPULATION_TYPE = "populationtype|pt"
PERSONS_OR_CASES = "casespersons|apppc"
APPLICATION_TYPE = "apptype|applicationtype"
ROW_NUMBER = r"column\d+|unnamed\d+|indexlevel\d+|index|id|key|rowid|edgeid|networkxkey|sortorder"
REMARKS = "(.*(foot)?notes?|.*flags?(codes)?|flag.*|notes.*|typeofdata.*|(obs|conf)status|isfilled)"
# Columns that say what a row measures. Rows that differ in one of them cannot be added up.
VARIABLES = (
    "(variable|var|indicator|series|measure|metric|element|unit|flow|tradeflow)(name|code|desc)?|"
    "unit(of)?measure|asylapp|agedef"
)

MEASURES = {
    "refugees": "refugees?|ref|grp|tmp|refugeesunderunhcrs?mandate|refugeesincl(uding)?refugeelike.*",
    "refugee_like": "roc|(peoplein)?refugeelike(situations?)?",
    "asylum_seekers": "asy|asr|asylumseekers?(pendingcases)?",
    "oip": "oip|otherpeopleinneedofinternationalprotection|venezuelansdisplacedabroad|vda",
    "returned_refugees": "ret|returnedrefugees|returnees",
    "idps": "idps?|idpsofconcerntounhcr|internallydisplaced(persons)?(idps)?",
    "returned_idps": "rdp|returnedidps+",
    "stateless": "sta|stateless(persons|people)?",
    "ooc": "ooc|othersofconcern(tounhcr)?",
    "hst": "hst|hostcommunity",
    "resettlement": "rst|resettlement(arrivals)?",
    "naturalisation": "nat|naturali[sz]ation",
    "applied": "applied|applications|appliedduringyear|numberofapplications",
}
DEFAULT_MEASURES = ("refugees", "refugee_like", "asylum_seekers", "oip")
MOVEMENTS = {"returned_refugees", "returned_idps", "resettlement", "naturalisation"}


class End(NamedTuple):
    """A column of sources or targets. `scheme` is what it holds: one of SCHEMES.

    The flags say what its header implies: that nodes are countries, the file is UNHCR's, or weights are people.
    """

    header: str
    role: str
    scheme: str
    is_country: bool
    is_unhcr: bool = False
    counts_people: bool = False


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    return re.sub(r"<sup>.*?</sup>|[\W_]", "", normalize("NFC", header).casefold())


def matching(headers: Iterable[str], pattern: str) -> list[str]:
    """The headers that a pattern fits. A repeated header, renamed to `Year (column 7)`, still fits."""
    return [name for name in headers if re.fullmatch(rf"({pattern})(column\d+)?", key(name))]


def first_matching(headers: Sequence[str], *patterns: str) -> str | None:
    """The first header that the first pattern fits; failing that, the second pattern, and so on."""
    return next((name for pattern in patterns for name in matching(headers, pattern)), None)


def by_role(headers: Sequence[str], patterns: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The `first_matching` header of each role that has one."""
    return {role: name for role, own in patterns.items() if (name := first_matching(headers, *own))}


def measure_of(header: str) -> str | None:
    """The UNHCR measure that a header, or a value of the population type, stands for."""
    return next((name for name, pattern in MEASURES.items() if matching([header], pattern)), None)


@lru_cache(maxsize=4096)
def end_of(header: str) -> End | None:
    """What a header says about the end that it names, if it names one."""
    text = re.sub(r"column\d+$", "", key(header))
    if text in API_IDS:
        return None
    for role in ENDS:
        if word := _end_word(text, role):
            is_unhcr = word.startswith(("coo", "coa", "asylum"))
            return End(header, role, _scheme(text), is_unhcr or mentions_countries(header), is_unhcr)
    return None


def _end_word(text: str, role: str) -> str | None:
    """The word for this role among a key's affixes, as `origin` is in countryoforiginiso."""
    affixes = f"(?:{AFFIX}){{0,4}}"
    found = re.fullmatch(f"{affixes}?({ENDS[role]}){affixes}", text) or re.fullmatch(f"iso3?({LETTERS[role]})", text)
    return found[1] if found else None


def _scheme(text: str) -> str:
    if "iso" in text:
        return "iso"
    if "name" in text:
        return "name"
    if text in ("coo", "coa"):
        return "unhcr"
    return "code" if re.search("(code|id)$|codeof", text) else "any"


def mentions_countries(header: str) -> bool:
    return bool(re.search(COUNTRY_WORDS, key(header)))


def find_ends(headers: Sequence[str]) -> dict[str, list[End]]:
    """The columns that may hold the sources, and those that may hold the targets."""
    plain = [end for end in map(end_of, headers) if end]
    ends = {role: [end for end in plain if end.role == role] for role in ENDS}
    if ends["source"] and ends["target"]:
        return ends
    statistical = {
        role: [End(name, role, "any", True, counts_people=True) for name in matching(headers, pattern)]
        for role, pattern in STATISTICAL_ENDS.items()
    }
    if not statistical["source"]:
        return ends
    # Beside citizenship, a column called source says where the figures came from.
    sources = [end for end in ends["source"] if key(end.header) != "source"] or statistical["source"]
    return {"source": sources, "target": ends["target"] or statistical["target"]}
