"""The names and codes that publishers give to totals: of everything, and of groups of countries."""

import re

EVERYTHING = re.compile(
    r"(.*\W)?(sub)?totals?(\W.*)?|tot|_t|sum|world|wld|owid_wrl"
    r"|all|all (countries|origins|destinations|partners|nationalities|citizenships)"
)
GROUP = re.compile(
    r"(.*\W)?(countries(?! and territories)|regions|economies|income|develop(ed|ing)|groups?|small states"
    r"|european union|european free trade|euro ?(area|zone)|schengen|oecd|efta|asean|arab world|dividend|ida|ibrd"
    r"|(foreign|reporting) country|n?e[ua][-_ ]?\d\d\w*|eu|eea\d*|g7|g20"
    r"|\w+_(for|tot)|(ext|for|eur|afr|ame|asi|oce)_\w+)(\W.*)?"
)
# A region's name has one of these words, and otherwise only QUALIFIERS.
PLACES = {
    *("africa", "america", "americas", "asia", "europe", "oceania", "caribbean", "pacific", "middle"),
    *("melanesia", "micronesia", "polynesia", "baltics", "zealand"),
}
QUALIFIERS = re.compile(
    r"(north|south)?(east|west)?(ern)?|central|latin|sub|saharan|near|and|the|excluding|australia|new"
    r"|afghanistan|pakistan"
)
# The World Bank's, Eurostat's and the OECD's.
CODES = {
    *("AFE", "AFW", "ARB", "CEB", "CSS", "EAP", "EAR", "EAS", "ECA", "ECS", "EMU", "EUU", "FCS", "HIC", "HPC"),
    *("IBD", "IBT", "IDB", "IDX", "INX", "LAC", "LCN", "LDC", "LIC", "LMC", "LMY", "LTE", "MEA", "MIC", "MNA"),
    *("NAC", "OED", "OSS", "PRE", "PSS", "PST", "SAS", "SSA", "SSF", "SST", "TEA", "TEC", "TLA", "TMN", "TSA"),
    *("TSS", "UMC", "EUR", "AFR", "AME", "ASI", "OCE", "EA", "FOR", "NAT", "W"),
}
# The regions of the UN's M49 standard, and Comtrade's 0 for the world and 97 for the EU.
NUMBERS = {
    *(0, 1, 2, 5, 9, 11, 13, 14, 15, 17, 18, 19, 21, 29, 30, 34, 35, 39, 53, 54, 57, 61, 97),
    *(142, 143, 145, 150, 151, 154, 155, 202, 419),
}
FIRST_DESA_GROUP = 900


def is_everything(name: str) -> bool:
    """Total, World and the like."""
    return bool(EVERYTHING.fullmatch(name.casefold()))


def is_group_name(name: str) -> bool:
    """A region, or a group such as the EU or the low-income countries."""
    text = re.sub(r"^\w+: ?|\(.*?\)", "", name.casefold()).strip()
    words = set(re.findall(r"\w+", text))
    is_region = bool(words & PLACES) and all(QUALIFIERS.fullmatch(word) for word in words - PLACES)
    return (is_region and words not in ({"middle"}, {"new", "zealand"})) or bool(GROUP.fullmatch(text))


def is_group_number(text: str) -> bool:
    return text.isdecimal() and len(text) <= 4 and (int(text) in NUMBERS or int(text) >= FIRST_DESA_GROUP)


def is_group(text: str) -> bool:
    """Whether an id among countries, which is not itself a country, is a total of some or all of them."""
    return is_everything(text) or is_group_name(text) or text.upper() in CODES or is_group_number(text)
