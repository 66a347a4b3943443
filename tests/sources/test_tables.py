"""Finding the table in a file, and what its columns and numbers mean."""

import gzip
import io
import zipfile

import networkx as nx
import pandas as pd
import polars as pl
import pytest
import xlsxwriter

from coassoc.sources import files, table
from coassoc.sources.dataset import ROWS
from coassoc.sources.read import default_name

HEADER = "period,source,target,weight\n"
TEXT = HEADER + "2020,01001,NA,1200.5\n2021,São Paulo,01001,3\n"
EDGES = [("01001", "NA", 1200.5), ("São Paulo", "01001", 3)]
FRAME = pl.read_csv(TEXT.encode())


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def written(method):
    buffer = io.BytesIO()
    method(buffer)
    return buffer.getvalue()


SAVED = {
    "bom and crlf": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r").encode(),
    "windows": TEXT.encode("cp1252"),
    "utf-16": TEXT.encode("utf-16"),
    "tabs": TEXT.replace(",", "\t"),
    "semicolons": "sep=;\n" + TEXT.replace(",", ";").replace("1200.5", "1.200,50"),
    "aligned": TEXT.replace("São Paulo", '"São Paulo"').replace(",", "   "),
    "padded": TEXT.replace(",", " , ").replace("o P", "o\xa0P"),
    "thousands": TEXT.replace("1200.5", '"1,200.5"'),
    "title": "Moves by year, origin, destination\nfrom a to b\n\n" + TEXT,
    "notes": TEXT + ",,,\nTotal,,,1203.5\n\nSource: a survey, 2024\n1. Provisional\n",
    "joined": TEXT.replace("2021", "# more\n" + HEADER + "2021"),
    "reordered": "Weight,To,,YEAR,From\n1200.5,NA,0,2020.0,01001\n3,01001,1,2021.0,São Paulo\n",
    "gzip": gzip.compress(TEXT.encode()),
    "zip": zipped({"x/data.csv": TEXT, "footnotes.csv": "Footnote\nx", "__MACOSX/._data.csv": "\0"}),
    "parquet": written(FRAME.write_parquet),
    "xlsx": written(lambda buffer: FRAME.write_excel(xlsxwriter.Workbook(buffer), position="B3").close()),
    "json": None,
    "polars": FRAME.with_columns(pl.col("source").cast(pl.Categorical)).lazy(),
    "pandas": FRAME.to_pandas().set_index("period"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(load, write, form):
    rows = load(write("a.json", FRAME.write_json()) if form == "json" else SAVED[form]).rows
    assert rows.schema == ROWS
    assert rows.select("source", "target", "weight").rows() == EDGES
    assert rows["period_start"].dt.year().to_list() == [2020, 2021]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode("utf-16-le"), "--encoding"),
        (bytes(range(256)), "is not text"),
        (b"", "no rows"),
        (HEADER, "header but no rows"),
        (written(FRAME.clear().write_parquet), "header but no rows"),
        (TEXT + "2021,a,b,1,234\n", "line 4: '234' is past the last column"),
        (TEXT + '2021,"a,b,1\n2021,c,d,1\n', "quotation mark"),
        (SAVED["gzip"][:-12], "cannot be unpacked"),
        (SAVED["zip"][:-30], "cannot be unpacked"),
        (SAVED["parquet"][:-9], "damaged"),
        (zipped({"a.pdf": "x"}), "holds no CSV"),
        (zipped({"xl/workbook.xml": "x"}), "workbook"),
        ("a,b,c\nx,y,1\nx,z,2\n", "has the columns a, b, c"),
        ("who,whom\nx,y\nx,z\n", "--columns source=A"),
        ("source,target,weight,weight\na,b,1,2\n", "could be the weight"),
        ("source,target,tonnes\na,b,7\n", "--columns weight=tonnes"),
        ("source,target,weight,jahr\na,b,7,2020\n", "--columns period=jahr"),
        ("jahr,source,target,tonnes\n2020,a,b,7\n", "--columns period=jahr,weight=tonnes."),
        ("source,target,tonnes,euros\na,b,7,9\n", "tonnes or euros may be the weight. Use --columns weight=NAME"),
        ("who,whom,2022\nx,y,5\nx,z,6\n", "has the columns who, whom, 2022"),
        (HEADER + "2020,a,b,1e300\n", "line 2: '1e300' in column weight is over the limit of 1e+100"),
        ("1 2 3 4\n2 3 4 5\n", "--columns source=1"),
        ("1 2 2018\n2 3 2019\n", "--columns source=1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_what_cannot_be_read_is_refused_by_its_cause(refusal, content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("text", "options", "expected", "grain"),
    [
        ("# Directed graph\n# FromNodeId\tToNodeId\n0\t1\n", {}, ("0", "1", 1), "all"),
        ("0\t1\t\n1\t0\t\n", {}, ("0", "1", 1), "all"),
        ("% sym\n0 1 5\n", {}, ("0", "1", 5), "all"),
        ("ann bob\nbob cy\n", {}, ("ann", "bob", 1), "all"),
        ("0 1 1082040961\n", {"period": "month"}, ("0", "1", 1), "month"),
        ("0,1,4,1289241911.72\n", {"period": "year"}, ("0", "1", 4), "year"),
        ("2012,a,b,5\n", {}, ("a", "b", 5), "year"),
        ("1 2 3 4\n", {"columns": "period=1,source=2,target=3,weight=4"}, ("2", "3", 4), "step"),
        ("a,b,c\nx,y,7\n", {"columns": "source=B,target=a,weight=c"}, ("y", "x", 7), "all"),
        ("source,target,tonnes\na,b,7\n", {"columns": "weight=none"}, ("a", "b", 1), "all"),
        ("source,target,t1,t2\na,b,7,2\n", {"measure": "t1,t2"}, ("a", "b", 9), "all"),
        ("source,target\n#a,#b\n", {}, ("#a", "#b", 1), "all"),
        ("1385982020 454 640\n", {"period": "day"}, ("454", "640", 1), "day"),
        ("year,flow,from,to,value\n2020,Export,a,b,7\n", {}, ("a", "b", 7), "year"),
        ("source,target\n1.0,2\n", {}, ("1", "2", 1), "all"),
        ("origin,destination,flow,source\na,b,7,census\n", {}, ("a", "b", 7), "all"),
    ],
)
def test_columns_are_found_by_header_option_or_values(load, text, options, expected, grain):
    data = load(text, **options)
    assert (data.rows["source", "target", "weight"].row(0), data.grain) == (expected, grain)


def test_an_encoding_can_be_named(edges, refusal):
    text = "source,target\nКиїв,Львів\n"
    assert edges(text.encode("cp1251"), encoding="cp1251") == [("Київ", "Львів", 1)]
    assert "is not text in utf-8" in refusal(text.encode("cp1251"), encoding="utf-8")
    assert "--encoding cannot be 'klingon'" in refusal(text, encoding="klingon")


@pytest.mark.parametrize("name", ["Ã©", "☃¤¤§§", "東京", "aÉbÉcÉ"])
def test_utf_8_is_never_taken_for_another_encoding(edges, name):
    assert edges(f"source,target\n{name},b\n") == [(name, "b", 1)]


def test_konect_and_snap_say_when_they_are_undirected(load):
    texts = ["% sym unweighted\n1 2\n", "# Undirected graph: x\n1\t2\n", "% asym unweighted\n1 2\n"]
    assert [load(text).is_undirected for text in texts] == [True, True, False]


def test_the_two_kinds_of_node_in_a_bipartite_konect_file_stay_apart(edges):
    assert edges("% bip posweighted\n1 1 5\n1 2 3\n") == [("a1", "b1", 5), ("a1", "b2", 3)]


@pytest.mark.parametrize(("period", "start"), [("2020-W01", "2019-12-30"), ("7", "1970-01-08"), ("all", "")])
def test_an_exported_table_is_dated_by_its_labels(load, period, start):
    text = f"analysis,period,period_start,source,target,weight,is_filled\nx,{period},{start},'-1,b,2.0,false\n"
    assert load(text).rows.select("period", "source", "weight").rows() == [(period, "-1", 2)]


def test_no_weight_column_means_a_count(load):
    assert (load("from,to\na,b").quantity, load(TEXT).quantity) == ("count", "weight")


@pytest.mark.parametrize(
    ("cells", "options", "weights"),
    [
        (["1e+05", "*", "-", "", "0"], {}, [100_000, None, None, None, 0]),
        (["1.234", "2,5"], {}, [1234, 2.5]),
        (["1.234", "0.5"], {}, [1.234, 0.5]),
        (["1.234", "1.234.567"], {}, [1234, 1_234_567]),
        (["1 234", "1'234.5"], {}, [1234, 1234.5]),
        (["1.234"], {"decimal": "comma"}, [1234]),
        (["1.234"], {"decimal": "point"}, [1.234]),
    ],
)
def test_numbers_are_read_as_the_rest_of_the_file_shows(edges, cells, options, weights):
    text = "source;target;weight\n" + "".join(f"a;b;{cell}\n" for cell in cells)
    assert [row[2] for row in edges(text, **options)] == weights


def test_a_doubtful_number_is_refused_unless_it_counts_people(refusal, edges):
    assert "line 2: '1.234'" in refusal("source;target;weight\na;b;1.234")
    assert "--decimal" in refusal('source,target,weight\na,b,"1,234"')
    assert edges("year;coo_iso;coa_iso;refugees\n2020;SYR;TUR;1.234") == [("SYR", "TUR", 1234)]


@pytest.mark.parametrize("value", ["-5", "many", "inf", "1.2.3", "12%"])
def test_a_bad_weight_is_an_error_with_file_line_and_value(refusal, value):
    assert f"a.csv, line 6: '{value}'" in refusal(f"Title\n{TEXT}\n2021,a,b,{value}\n")


def test_measures_are_summed_and_missing_only_if_all_are(load):
    data = load("year,coo,coa,refugees,oip,idps\n2020,SYR,TUR,1,2,4\n2020,SYR,JOR,-,2,4\n2020,SYR,LEB,*,-,4")
    assert (data.measure, data.rows["weight"].to_list()) == ("refugees + oip", [3, 2, None])


def test_other_population_types_are_not_rows(edges):
    text = "Year,Origin,Destination,Population type,Value\n2020,Mali,Chad,Refugees,1\n2020,Mali,Mali,IDPs,2"
    assert edges(text) == [("MLI", "TCD", 1)]
    assert edges(text, measure="IDPs") == [("MLI", "MLI", 2)]


@pytest.mark.parametrize("measure", ["oip", "refugees,oip"])
def test_an_unknown_measure_lists_those_of_the_input(refusal, measure):
    message = refusal("year,coo,coa,refugees,idps\n2020,SYR,TUR,1,2", measure=measure)
    assert "no measure oip. Choose --measure from refugees, idps." in message


def test_paths_may_have_brackets_and_a_glob_skips_footnotes(load, write):
    path = write("my [new] data/moves (1) [x].csv", TEXT)
    write("my [new] data/footnotes.csv", "Footnote,Year\nx,2020")
    for source in (path, str(path.parent / "*.csv"), path.parent):
        assert load(source).loads.select("source", "row_count").rows() == [(path.name, 2)]


def test_a_missing_file_a_url_and_other_objects_are_refused(refusal, tmp_path):
    assert "no data file" in refusal(tmp_path / "absent.csv")
    assert "secret" not in refusal("https://user:secret@127.0.0.1/a.csv")
    assert "cannot be a set" in refusal(set())


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.csv": data})])
def test_a_compression_bomb_is_refused(refusal, monkeypatch, pack):
    monkeypatch.setattr(files, "ALWAYS_UNPACKED_BYTES", 1 << 20)
    assert "unpacks to more than" in refusal(pack(b"0" * (5 << 20)))


def test_too_many_rows_and_a_far_off_cell_are_refused(refusal, monkeypatch, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "source")
        sheet.write("XFD1048576", "x")
    assert "XFD1048576" in refusal(tmp_path / "far.xlsx")
    monkeypatch.setattr(table, "MAX_ROWS", 1)
    assert "the limit is 1." in refusal(SAVED["parquet"])


def test_a_graph_gives_its_edge_and_node_attributes(load):
    graph = nx.Graph([(1, 2, {"weight": 2.5, "year": 2020}), (2, "x", {"year": 2021})])
    graph.add_node(1, name="One", lat=10, lon=20.5, income=7)
    data = load(graph, distance_by="income")
    assert data.rows.select("source", "target", "weight").rows() == [("1", "2", 2.5), ("2", "x", 1)]
    assert (data.grain, data.is_undirected) == ("year", True)
    assert data.places.row(0) == ("1", "One", None, 10, 20.5, 7)
    assert not load(nx.DiGraph([(1, 2)])).is_undirected


def test_pandas_periods_and_ids_with_gaps_are_read(load):
    months = pd.period_range("2020-01", periods=2, freq="M")
    data = load(pd.DataFrame({"period": months, "source": [1, None], "target": [2, "x"]}))
    assert (data.grain, data.rows.select("source", "target").rows()) == ("month", [("1", "2"), (None, "x")])


def test_the_demo_is_clipped_and_never_mixed(load, refusal):
    last = load("demo").rows["period_start"].max()
    data = load("demo", from_=last.year)
    assert data.rows["period_start"].unique().to_list() == [last]
    assert data.loads["row_count"].item() == len(data.rows)
    assert "cannot be mixed" in refusal("demo", TEXT)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("demo", "demo"),
        ("unhcr", "unhcr"),
        ("x/a.v2.csv.gz", "a.v2"),
        ("x/flows_*.csv", "flows"),
        ("x/*.csv", "x"),
        (FRAME, "network"),
    ],
)
def test_an_analysis_is_named_after_its_first_source(source, name):
    assert default_name([source]) == name


def test_a_frame_with_a_nan_period_or_dates_for_weights_is_refused(refusal):
    assert "row 2: the empty cell" in refusal(FRAME.with_columns(period=pl.Series([2020.0, float("nan")])))
    assert "is not a number" in refusal(FRAME.with_columns(weight=pl.date(2020, 1, 1)))


def test_composed_and_decomposed_accents_are_one_node(load, edges):
    composed, decomposed = "Jos\u00e9", "Jose\u0301"
    text = f"source,target,weight\n{composed},a,1\n{decomposed},b,2\n"
    assert edges(text) == edges(text, where=[f"source={decomposed}"]) == [(composed, "a", 1), (composed, "b", 2)]
    assert edges(f"from/to,{decomposed},a\n{composed},,1\na,2,\n") == [(composed, "a", 1), ("a", composed, 2)]
    assert load(text, locations=f"node,lat,lon\n{decomposed},1,2\n").places["node"].to_list() == [composed]
