"""Which files are read, --sql, and what makes two loads the same source."""

import zipfile

import pytest

from coassoc.sources.read import identity


def year(number):
    return f"year,source,target\n{number},a,b\n"


def test_a_named_file_is_read_or_refused_whatever_it_is_called(load, refusal, write):
    paths = [write("licences_2020.csv", year(2020)), write("readme_footnotes.csv", year(2021))]
    assert load(*paths).rows["period"].to_list() == ["2020", "2021"]
    assert "footnotes, not edges" in refusal(paths[0], write("notes.csv", "Footnote,Year,Origin,Asylum\nx,2020,a,b\n"))


@pytest.mark.parametrize("form", ["folder", "glob", "zip"])
def test_json_is_read_and_what_is_passed_over_is_listed(load, write, tmp_path, form):
    contents = {
        "licences_2020.csv": year(2020),
        "next.json": '[{"year": 2021, "source": "a", "target": "b"}]',
        "LICENSE.txt": "Free",
        "footnotes.csv": "Footnote",
    }
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, content in contents.items():
            archive.write(write(f"all/{name}", content), name)
    data = load({"folder": tmp_path / "all", "glob": tmp_path / "all/*", "zip": tmp_path / "all.zip"}[form])
    assert data.rows["period"].to_list() == ["2020", "2021"]
    assert "LICENSE.txt, footnotes.csv" in data.notes[0]


@pytest.mark.parametrize("codec", ["DEFLATED", "BZIP2", "LZMA", "ZSTANDARD"])
def test_a_zip_is_read_with_any_codec_and_refused_if_corrupt(load, refusal, tmp_path, codec):
    path = tmp_path / "edges.zip"
    with zipfile.ZipFile(path, "w", getattr(zipfile, f"ZIP_{codec}")) as archive:
        archive.writestr("edges.csv", year(2020))
    assert load(path).rows["period"].to_list() == ["2020"]

    content = bytearray(path.read_bytes())
    stream_start = content.index(b"edges.csv") + len(b"edges.csv")
    content[stream_start + 4 : stream_start + 12] = b"\xff" * 8
    path.write_bytes(content)
    assert "edges.zip cannot be unpacked" in refusal(path)


def test_a_folder_lists_its_other_files_and_reads_its_locations_as_such(load, write):
    write("all/map.pdf", "x")
    write("all/moves.csv", year(2020))
    places = write("all/towns.csv", "node,party\na,red\n")
    data = load(places.parent, locations=places)
    assert data.loads["role"].to_list() == ["edges", "locations"]
    assert ["map.pdf" in data.notes[0], "towns.csv is read only as --locations" in data.notes[1]] == [True, True]


def test_a_source_is_known_by_its_name_not_by_what_it_links_to(load, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "latest.csv").symlink_to(write("2020.csv", year(2020)))
    data = load("latest.csv")
    assert identity(["latest.csv"], data, False) == [str(tmp_path / "latest.csv")]
    assert identity(["unhcr", "x/../*.csv"], data, False) == [str(tmp_path / "*.csv"), "unhcr"]


def test_a_query_is_known_by_its_text_and_checked_by_its_result(load, write):
    path = write("moves.csv", year(2020))
    first = load(sql=f"from '{path}'")
    other = load(sql=f"select * from '{path}'")
    write("moves.csv", year(2021))
    revised = load(sql=f"from '{path}'")
    assert identity([], first, False) == identity([], revised, False) != identity([], other, False)
    assert other.loads["checksum"].item() == first.loads["checksum"].item() != revised.loads["checksum"].item()


def test_the_order_of_a_querys_rows_does_not_change_its_checksum(load):
    query = "select range as source, 1 as target from range(9) order by source "
    assert load(sql=query + "asc").loads["checksum"].item() == load(sql=query + "desc").loads["checksum"].item()


def test_a_query_sees_the_sources_as_text(edges):
    text = "A title\n\nwho;whom\n007;São\n".encode("cp1252")
    assert edges(text, sql="select who as source, whom as target from input") == [("007", "São", 1)]
    assert edges("1 2\n3 4\n", sql='select "2" as source, "1" as target from input limit 1') == [("2", "1", 1)]


def test_a_query_may_pivot(edges):
    rows = "select 'a' as source, 'b' as target, 'weight' as kind, 2 as amount"
    assert edges(sql=f"pivot ({rows}) on kind using sum(amount);") == [("a", "b", 2)]


@pytest.mark.parametrize(
    ("sources", "sql", "cause"),
    [
        ([], "select nothing", "--sql failed"),
        ([], "copy (select 1) to 'x.csv'", "returns rows"),
        ([], "select 1 as source, 2 as target where false", "no rows"),
        ([], "select 1 as a, 2 as b", "has the columns a, b"),
        ([year(2020)], "select 1 as source, 2 as target", "does not use the source"),
    ],
)
def test_an_unusable_query_is_refused(refusal, sources, sql, cause):
    assert cause in refusal(*sources, sql=sql)
