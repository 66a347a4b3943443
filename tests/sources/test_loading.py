"""From real downloads to published tables."""

import polars as pl
import pytest
from click.testing import CliRunner

import coassoc
from coassoc.flows.cli import main

LOADED = ("nodes", "periods", "edges", "excluded_rows", "data_warnings")


@pytest.mark.parametrize(
    ("name", "measure", "year", "total"),
    [
        ("data_finder_population.csv", "refugees", 2023, 31_637_408),
        ("persons_of_concern.csv", "refugees", 2024, 30_958_200),
        ("persons_of_concern.xlsx", "refugees", 2024, 30_958_200),
        ("persons_of_concern_long.csv", "refugees", 2024, 3_602_520),
        ("asylum_applications.csv", "applied", 2015, 444_731 + 2_587),
        ("popstats_wide.csv", "refugees", 2014, 14_376_295),
        ("popstats_time_series.csv", "refugees", 2014, 14_376_295),
        ("hdx_hxl.csv", "refugees", 2022, 5_437_961),
        ("hdx_feed.csv", "refugees", 2000, 3_869_460),
        ("names_only.csv", "refugees", 2018, 20_087_248),
    ],
)
def test_kept_plus_excluded_is_the_published_total(name, measure, year, total, real_data, warehouse):
    result = coassoc.load(real_data / "unhcr_files" / name, measure=measure, warehouse=warehouse)
    parts = (table.filter(period=str(year))["weight"].sum() for table in (result.edges, result.excluded_rows))
    assert sum(parts) == total


@pytest.mark.parametrize("format_", ["csv", "parquet", "graphml", "gexf"])
def test_an_export_reads_back_to_the_same_edges(load, warehouse, tmp_path, format_):
    frame = pl.DataFrame({"year": [2020, 2021, 2021], "source": ["007", "@ann", "-1"], "target": ["é", "=b", "+c"]})
    result = coassoc.load(frame.with_columns(weight=pl.Series([1.234, 2, 1e20])), warehouse=warehouse)
    command = ["export", "--format", format_, "--output", str(tmp_path / "out"), "--warehouse", str(warehouse)]
    assert CliRunner().invoke(main, command).exit_code == 0
    is_graph = format_ in ("graphml", "gexf")
    rows = load(tmp_path / "out" / f"{'2021' if is_graph else 'edges'}.{format_}").rows
    exported = result.edges.filter(period="2021") if is_graph else result.edges
    columns = ["period", "source", "target", "weight"]
    assert sorted(rows.select(columns).rows()) == sorted(exported.select(columns).rows())


def test_a_later_release_replaces_an_earlier_one_and_shows_its_revisions(real_data, warehouse):
    old, new = (real_data / "unhcr" / f"population_{year}.parquet" for year in (2022, 2025))
    options = {"measure": "refugees", "warehouse": warehouse}
    coassoc.load(old, name="both", **options)
    both, alone = (coassoc.load(new, name=name, **options) for name in ("both", "alone"))
    for table in LOADED:
        assert both[table].drop("analysis").equals(alone[table].drop("analysis"))
    assert both.revisions.filter(period="2022")["change"].sum() == 29_429_078 - 29_413_033

    edges = alone.edges.filter(period="2018")
    assert (edges.height, edges["weight"].sum()) == (4_070, 20_087_248)
    assert edges.filter(source="SYR", target="TUR")["weight"].item() == 3_622_366
    assert alone.excluded_rows.filter(period="2018")["weight"].sum() == 20_359_553 - 20_087_248


def test_the_api_gives_the_tables_of_the_file_and_a_broken_download_changes_nothing(real_data, unhcr_api, warehouse):
    file = real_data / "unhcr" / "population_2025.parquet"
    unhcr_api.tables["population"] = pl.read_parquet(file)
    downloaded = coassoc.load("unhcr", api_url=unhcr_api.url, warehouse=warehouse)
    from_file = coassoc.load(file, from_=2000, warehouse=warehouse)
    for table in LOADED:
        assert downloaded[table].drop("analysis").equals(from_file[table].drop("analysis"))

    before = warehouse.read_bytes()
    unhcr_api.fail_page(2)
    with pytest.raises(coassoc.DownloadError, match="503"):
        coassoc.load("unhcr", api_url=unhcr_api.url, warehouse=warehouse)
    assert warehouse.read_bytes() == before
