"""Tables that do not hold one edge per row, and publishers' own headers. All figures are invented."""

import pandas as pd
import pytest
import xlsxwriter

MOVES = [("2010", "SYR", "DEU", 1200), ("2015", "SYR", "DEU", 30)]
PUBLISHED = {
    "eurostat bulk": (
        "freq,citizen,sex,unit,geo\\TIME_PERIOD\t2010 \t2015 \n"
        "A,SY,T,PER,DE\t1200 p\t30 de\nA,SY,F,PER,DE\t500 \t: c\nA,TOTAL,T,PER,DE\t1200 \t30 \n"
        "A,SY,T,PER,EU27_2020\t1200 \t30 \nA,IQ,T,PER,DE\t: @C\t: \n"
    ),
    "eurostat sdmx": (
        "DATAFLOW,LAST UPDATE,freq,citizen,sex,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\n"
        "ESTAT:X(1.0),11/11/22 23:00:00,A,SY,T,DE,2010,1200,p\nESTAT:X(1.0),11/11/22 23:00:00,A,SY,M,DE,2010,700,\n"
        "ESTAT:X(1.0),11/11/22 23:00:00,A,SY,T,DE,2015,30,\n"
    ),
    "eurostat sdmx with labels": (
        "STRUCTURE,citizen,Country of citizenship,geo,Geopolitical entity (reporting),TIME_PERIOD,Time,OBS_VALUE,"
        "Observation value\ndataflow,SY,Syria,DE,Germany,2010,,1200,\ndataflow,SY,Syria,DE,Germany,2015,,30,\n"
    ),
    "oecd": (
        "CO2,Country of birth/nationality,VAR,Variable,GEN,Gender,COU,Country,YEA,Year,Value,Flag Codes,Flags\n"
        "SYR,Syria,B11,Inflows,TOT,Total,DEU,Germany,2010,2010,1200,,\n"
        "SYR,Syria,B11,Inflows,WMN,Women,DEU,Germany,2010,2010,500,,\n"
        "SYR,Syria,B11,Inflows,TOT,Total,DEU,Germany,2015,2015,30,,\n"
        "TOT,Total,B11,Inflows,TOT,Total,DEU,Germany,2015,2015,30,,\n"
    ),
    "oecd sdmx": (
        "REF_AREA,Reference area,CITIZENSHIP,Citizenship,SEX,Sex,TIME_PERIOD,Time period,OBS_VALUE,Observation value\n"
        "DEU,Germany,SYR,Syria,_T,Total,2010,,1200,\nDEU,Germany,SYR,Syria,F,Female,2010,,500,\n"
        "DEU,Germany,SYR,Syria,_T,Total,2015,,30,\nDEU,Germany,W,World,_T,Total,2015,,30,\n"
    ),
    "world bank": (
        "Country Origin Name,Country Origin Code,Migration by Gender Name,Migration by Gender Code,"
        "Country Dest Name,Country Dest Code,2010 [2010],2015 [YR2015]\n"
        "Syrian Arab Republic,SYR,Female,FEM,Germany,DEU,500,..\n"
        "Syrian Arab Republic,SYR,Total,TOT,Germany,DEU,1200,30\n"
        ",,,,,,,\nData from database: Global Bilateral Migration,,,,,,,\n"
    ),
    "undata refugees": (
        "Country or territory of asylum or residence,Country or territory of origin,Year,Refugees<sup>*</sup>,"
        "Refugees assisted by UNHCR\nGermany,Syrian Arab Rep.,2010,1200,\nGermany,Syrian Arab Rep.,2015,30,3\n"
    ),
    "undata census": (
        "Country or Area,Year,Area,Sex,Country of birth,Source Year,Value,Value Footnotes\n"
        "Germany,2010,Total,Both Sexes,Syria,2012,1200,1\nGermany,2010,Urban,Both Sexes,Syria,2012,900,\n"
        "Germany,2010,Total,Male,Syria,2012,700,\nGermany,2015,Total,Both Sexes,Syria,2017,30,\n"
        '\nfootnoteSeqID,Footnote\n1,"2011 census"\n'
    ),
    "totals beside sexes": "from,to,male_2010,male_2015,total_2010,total_2015\nSyria,Germany,700,20,1200,30\n",
    "years and their total": "from,to,X2010,2015 (p),Total\nSyria,Germany,1200,30,1230\n",
}


@pytest.fixture
def moves(load):
    def moves(source, **options):
        rows = load(source, **options).rows
        kept = rows.filter(rows["reason"].is_null(), rows["weight"] > 0)
        return kept.select("period", "source", "target", "weight").rows()

    return moves


@pytest.fixture
def workbook(tmp_path):
    def workbook(*rows):
        with xlsxwriter.Workbook(tmp_path / "stock.xlsx") as book:
            book.add_worksheet("Contents").write(0, 0, "Table 1: both sexes")
            for title in ("Table 1", "Table 2"):
                sheet = book.add_worksheet(title)
                for at, row in enumerate([["United Nations"], ["Population Division"], [], *rows]):
                    sheet.write_row(at, 0, row)
        return tmp_path / "stock.xlsx"

    return workbook


@pytest.mark.parametrize("form", PUBLISHED)
def test_a_publishers_table_needs_no_option(moves, form):
    assert moves(PUBLISHED[form]) == MOVES


def test_un_desas_list_gives_both_sexes(moves, workbook):
    ends = [f"Region, development group, country or area of {end}" for end in ("destination", "origin")]
    path = workbook(
        [None] * 6 + ["Both sexes", None, "Males", None, "Females"],
        ["Index", ends[0], "Notes of destination", "Location code of destination", ends[1], "Location code of origin"]
        + [2010, 2015] * 3,
        [1, "WORLD", None, 900, "  Syrian Arab Republic", 760, 1200, 30, 700, 20, 500, 10],
        [2, "  Germany*", 3, 276, "Western Asia", 922, 1200, 30, 700, 20, 500, 10],
        [3, "  Germany*", 3, 276, "  Syrian Arab Republic", 760, 1200, 30, 700, 20, 500, 10],
    )
    assert moves(path) == MOVES


def test_un_desas_matrix_has_its_header_in_two_rows(moves, workbook):
    destination = "Major area, region, country or area of destination"
    path = workbook(
        ["Year", "Sort\norder", destination, "Notes", "Code", "Type of data (a)", "Country or area of origin"],
        [None] * 6 + ["Total", "Iraq", "Syrian Arab Republic"],
        [2010, 1, "WORLD", None, 900, None, 1200, None, 1200],
        [2010, 2, "Income groups", None, None, None, "..", "..", ".."],
        [2010, 3, "Germany", 1, 276, "B", 1200, None, 1200],
        [2015, 4, "Germany", 1, 276, "B", 30, None, 30],
    )
    assert moves(path) == MOVES


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (",a,b\na,-,1\nb,2,-\n", {}, ["a b 1", "b a 2"]),
        (",a,b\na,-,1\nb,2,-\n", {"columns": "source=column,target=row"}, ["b a 1", "a b 2"]),
        ("to\\from,x,y\na,1,2\n", {}, ["x a 1", "y a 2"]),
        ("Destination;a;b\na;;1,5\nb;2;\n", {}, ["b a 1.5", "a b 2"]),
        (",1,2\n1,0,5\n2,7,0\n", {}, ["1 2 5", "2 1 7"]),
        ("Moves\n\ntown,a,b,Total\na,0,1,1\nb,2,0,2\nTotal,2,1,3\n\nSource: a survey, 2024\n", {}, ["a b 1", "b a 2"]),
        (",Day,b,Host\nDay,0,0,1\nb,0,0,0\nHost,2,0,0\n", {}, ["Day Host 1", "Host Day 2"]),
        ("origin,z,a,b\na,4,0,1\nb,0,2,0\n", {}, ["a z 4", "a b 1", "b a 2"]),
    ],
)
def test_a_matrix_is_read_by_its_corner(moves, text, options, expected):
    assert [f"{source} {target} {weight:g}" for _, source, target, weight in moves(text, **options)] == expected


def test_a_pivot_table_beside_its_list_is_left_and_named(load, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame([[0, 1], [0, 0]], index=["a", "b"], columns=["a", "b"]).to_excel(book, sheet_name="Pivot")
        pd.DataFrame({"from": ["a"], "to": ["b"]}).to_excel(book, sheet_name="List", index=False)
    assert load(tmp_path / "a.xlsx").notes == ("Of a.xlsx, the sheet List is read, and not Pivot.",)


def test_a_pandas_matrix_is_labelled_by_its_index(moves):
    frame = pd.DataFrame([[0, 1], [2, 0]], index=["a", "b"], columns=["a", "b"])
    assert moves(frame) == [("all", "a", "b", 1), ("all", "b", "a", 2)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",a,b,c\na,0,1,1\nb,2,many,1\nc,1,1,0\n", "line 3: 'many'"),
        (",a,b,a\na,0,1,1\nb,2,0,1\n", "no name of its own"),
        (",0,1,2\n" + "".join(f"{n},{n + 5},9,1\n" for n in range(9)), "source"),
        ("from,to,cars_2010,cars_2015,vans_2010,vans_2015\na,b,1,2,3,4\n", "cars, vans. Choose with --measure"),
        ("from,to,2010,2011,2012 est.\na,b,1,2,3\n", "value, est. Choose with --measure"),
        ("Year,Syria,Iraq,Mali\n2019,1,2,3\n2020,4,5,6\n", "A source and a target are not among them"),
        ('Source,Target,timeset\na,b,"<[2017.0, 2019.0]>"\n', "is an interval"),
        ("freq,partner,geo\\TIME_PERIOD\t2010\nA,SY,DE\t5\n", "--columns source="),
    ],
)
def test_a_doubtful_layout_is_refused(refusal, text, cause):
    assert cause in refusal(text)


def test_options_name_the_columns_that_a_layout_makes(moves):
    bulk = "freq,partner,geo\\TIME_PERIOD\t2010\nA,SY,DE\t5\n"
    assert moves(bulk, columns="source=geo,target=partner") == [("2010", "DEU", "SYR", 5)]
    series = "from,to,cars_2010,vans_2010\na,b,1,2\n"
    assert moves(series, measure="vans") == [("2010", "a", "b", 2)]
    assert sum(row[3] for row in moves(series, measure="cars,vans")) == 3
    assert moves(series, columns="weight=vans_2010") == [("all", "a", "b", 2)]


def test_a_table_with_its_own_weight_is_not_read_by_year(moves):
    assert moves("from,to,weight,people_2010,people_2015\na,b,7,100,200\n") == [("all", "a", "b", 7)]
    assert moves("coo,coa,refugees,people_2010\nSYR,TUR,7,100\n") == [("all", "SYR", "TUR", 7)]
    assert moves("from,to,party_2010\na,b,red\n") == [("all", "a", "b", 1)]


def test_gephi_edges_come_once_per_timestamp_and_both_ways_if_mixed(moves):
    text = 'Source,Target,Type,timeset\na,b,Directed,"<[2017.0, 2018.0]>"\nb,c,Undirected,<[2018.0]>\n'
    assert len(moves(text, columns="period=none")) == 3
    assert [" ".join(row[:3]) for row in moves(text)] == ["2017 a b", "2018 a b", "2018 b c", "2018 c b"]
