import pytest

from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources.inspection import describe

HEADER = "Year,From,To,Value,Remark\n"
TEXT = (
    f"Moves\n\n{HEADER}#date,#from,#to,#n,\n2020,Syria,Chad,5,\n# revised\n{HEADER}2021,Syria,Mali,*,\n"
    "2021,Syria,Peru,7,\n2021,Syria,World,7,\nSource: a survey\n"
)


def test_every_line_of_a_file_is_accounted_for(write):
    lines = [" ".join(line.split()) for line in describe([write("a.csv", TEXT)], Settings())]
    expected = [
        "Header on line 3: Year, From, To, Value, Remark",
        "Skipped as titles or comments above the data: line 1",
        "Skipped as HXL hashtags: line 4",
        "Skipped as comments: line 6",
        "Skipped as repeated headers: line 7",
        "Skipped as notes or totals below the data: line 11",
        *("source From", "target To", "period Year", "weight Value", "other Remark"),
        "Read in a.csv: Chad as TCD, Mali as MLI, Peru as PER, Syria as SYR",
        "Periods: 2, by year: 2020, 2021",
        *("kept 2 12", "excluded: missing weight 1 0", "excluded: total 1 7", "kept in 2021 1 7"),
        "2020 SYR → TCD 5",
    ]
    assert [line for line in expected if line not in lines] == []


def test_the_summary_says_that_lines_were_skipped(load):
    assert "`coassoc inspect` lists them" in load(TEXT).notes[0]
    assert load(HEADER + "2020,a,b,5,\n").notes == ()


def test_ids_that_change_are_shown(write):
    assert "1.0 as 1" in "".join(describe([write("a.csv", "from,to\n1.0,2\n")], Settings()))


def test_a_refusal_comes_with_what_was_understood(write):
    with pytest.raises(InputError, match=r"(?s)line 5: 'many'.*Header on line 3.*weight +Value"):
        describe([write("a.csv", TEXT.replace(",5,", ",many,"))], Settings())


def test_the_demo_can_be_inspected():
    assert "First edges" in describe(["demo"], Settings())
