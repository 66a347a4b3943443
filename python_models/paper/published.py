"""Settings and results as printed in Sreevalsan-Nair and Jakher, "CAP-DSDN", KDIR 2022, section 5."""

import polars as pl

YEARS = tuple(str(year) for year in range(2000, 2019))
CUTOFF = "2015"
PREDICTED = YEARS[YEARS.index(CUTOFF) + 1 :]
WINDOW = 5
THRESHOLD = 2.799

# The paper names no cdlib function. rb_pots is the one that cites Leicht and Newman's directed modularity.
ALGORITHMS = {"SLPA": "cdlib:slpa", "MODN": "cdlib:rb_pots", "IMAP": "cdlib:infomap"}
SELECTED = "IMAP"
MODELS = ("var1", "var2", "var3", *(f"arma{p}{q}" for q in (1, 2) for p in (1, 2, 3)))

# The paper's abbreviation: the function in cdlib.evaluation
METRICS = {
    "LM": "link_modularity",
    "IED": "internal_edge_density",
    "AID": "average_internal_degree",
    "CR": "cut_ratio",
    "ZM": "z_modularity",
}

TABLE_1 = pl.DataFrame(
    [
        ("SLPA", 0.028, 0.019, 0.643, 0.004, 0.108),
        ("MODN", 0.028, 0.009, 1.093, 0.005, 0.451),
        ("IMAP", 0.019, 0.114, 3.647, 0.048, 0.207),
    ],
    ["algorithm", *METRICS],
    orient="row",
).unpivot(index="algorithm", variable_name="metric", value_name="published")

# model: NMI, then Rand index, in 2016, 2017 and 2018. The text says that q = 2 gave the same as q = 1.
_SCORES = {
    "var1": ((0.000, 0.000, 0.000), (0.943, 0.982, 0.992)),
    "var2": ((0.000, 0.000, 0.000), (0.943, 0.982, 0.992)),
    "var3": ((0.064, 0.000, 0.000), (0.945, 0.980, 0.990)),
    **{model: ((0.039, 0.015, 0.008), (0.057, 0.018, 0.008)) for model in MODELS if model.startswith("arma")},
}
TABLE_2 = pl.DataFrame(
    [(model, *row) for model, scores in _SCORES.items() for row in zip(PREDICTED, *scores, strict=True)],
    ["model", "period", "published_nmi", "published_rand_index"],
    orient="row",
)

# fact: (what it is, published value)
FACTS = {
    "countries": ("Countries with an edge in any year", 190),
    "kept_slpa": ("Countries that the filter keeps, SLPA", 72),
    "kept_modn": ("Countries that the filter keeps, MODN", 32),
    "kept_imap": ("Countries that the filter keeps, IMAP", 40),
    "usa_mexico_2015": ("USA and Mexico together in 2015 (1 is yes)", 1),
    "usa_mexico_2018_forecast": ("USA and Mexico together in 2018, forecast", 0),
    "usa_mexico_2018": ("USA and Mexico together in 2018, actual", 0),
    "australia_2015": ("Size of Australia's community in 2015", 65),
    "australia_2018_forecast": ("Size of Australia's community in 2018, forecast", 37),
    "australia_2018": ("Size of Australia's community in 2018, actual", 29),
}
