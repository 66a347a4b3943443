from datetime import date, datetime

import polars as pl
import pytest

from coassoc import periods
from coassoc.errors import InputError


def dated(*cells):
    return "period\tsource\ttarget\n" + "".join(f"{cell}\ta\tb\n" for cell in cells)


def labels(data):
    return data.rows["period"].to_list()


def calendar(*loaded, ahead=0):
    known = pl.concat(data.rows.select("period", "period_start") for data in loaded).unique()
    return periods.calendar(known, loaded[0].grain, ahead)["period"].to_list()


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["2018Q1", "Q3 2018"], {}, ["2018-Q1", "2018-Q3"]),
        (["2018-03", "201804", "May 2018", "6/2018"], {}, ["2018-03", "2018-04", "2018-05", "2018-06"]),
        (["2020-W53", "2021-W01"], {}, ["2020-W53", "2021-W01"]),
        (["0", "1", "12"], {}, ["0", "1", "12"]),
        (["2018-12-31", "2019-12-31"], {}, ["2018", "2019"]),
        (["2018-01-01", "2018-04-01"], {}, ["2018-Q1", "2018-Q2"]),
        (["2018-01-31 00:00:00", "2018-02-28 00:00:00"], {}, ["2018-01", "2018-02"]),
        (["2018-02-12", "2018-02-19"], {}, ["2018-W07", "2018-W08"]),
        (["20180305", "20180306"], {}, ["2018-03-05", "2018-03-06"]),
        (["5 March 2018", "Mar 6, 2018", "07-Mar-18"], {}, ["2018-03-05", "2018-03-06", "2018-03-07"]),
        (["03/04/2020", "25/04/2020"], {"period": "month"}, ["2020-04", "2020-04"]),
        (["3/4/20 1:30 PM", "4/25/20 9:00 AM"], {"period": "month"}, ["2020-03", "2020-04"]),
        (["03/04/2020"], {"date_order": "dmy"}, ["2020-04-03"]),
        (["03/04/2020"], {"date_order": "mdy"}, ["2020-03-04"]),
        (["1577836799", "1577836800"], {"period": "year"}, ["2019", "2020"]),
        (["1577836799999", "1577836800000"], {"period": "year"}, ["2019", "2020"]),
        (["2019-12-31T23:30:00-05:00"], {"period": "day"}, ["2019-12-31"]),
        (["2018-03", "2018-04"], {"period": "quarter"}, ["2018-Q1", "2018-Q2"]),
        (["2017-12", "2018-01", "2018-12", "2019-01"], {"from": 2018, "to": 2018}, ["2018-01", "2018-12"]),
        (["1", "2", "3"], {"from": 2}, ["2", "3"]),
        (["43831", "43862"], {}, ["2020-01", "2020-02"]),
        (["43831.5", "43832.25"], {"period": "hour"}, ["2020-01-01T12", "2020-01-02T06"]),
        (["2020-01-01 23:00", "2020-01-02 00:00"], {}, ["2020-01-01T23", "2020-01-02T00"]),
        (["3/24/20 12:30 AM", "3/24/20 1:30 PM"], {"period": "hour"}, ["2020-03-24T00", "2020-03-24T13"]),
        (["2020-01-01T23", "2020-01-02T00"], {}, ["2020-01-01T23", "2020-01-02T00"]),
        (
            ["0", "3599", "3600", "90000"],
            {"period": "hour"},
            ["1970-01-01T00"] * 2 + ["1970-01-01T01", "1970-01-02T01"],
        ),
        (["0", "25000000", "69459254"], {"period": "year"}, ["1970", "1970", "1972"]),
        (["201803", "201904"], {"period": "year"}, ["2018", "2019"]),
        (["1990–1995", "1995 - 2000"], {}, ["1990-1995", "1995-2000"]),
        (["2010-11", "2011-12", "2012-13"], {"from": "2011-12"}, ["2011-12", "2012-13"]),
        (["2010-11", "2011-12", "2012-13"], {"from": "2011-12", "to": "2011-12"}, ["2011-12"]),
    ],
)
def test_periods_are_read_in_the_forms_that_people_write(load, cells, options, expected):
    assert labels(load(dated(*cells), **options)) == expected


@pytest.mark.parametrize(
    ("cells", "options", "cause"),
    [
        (["03/04/2020"], {}, "line 2: '03/04/2020' in column period could be day/month"),
        (["25/04/2020", "04/26/2020"], {}, "line 3: '04/26/2020'"),
        (["2018", "20180", "2019"], {}, "line 3: '20180'"),
        (["2018", "218", "2019"], {}, "line 3: '218'"),
        (["2018", "", "2019"], {}, "line 3: the empty cell"),
        (["2018-02-30", "2018-03-01"], {}, "line 2: '2018-02-30'"),
        (["20181", "20182"], {}, "'20181'"),
        (["20", "86420"], {}, "seconds since the start of a log, give --period"),
        (["1990-1995", "1990-2000"], {}, "start together"),
        (["1990-1995", "1995"], {}, "line 3: '1995'"),
        (["1990-1995"], {"period": "year"}, "spans of years"),
        (["2018-03-05"], {"period": "hour"}, "cannot be split"),
        (["2018-03-05 25:00"], {"period": "hour"}, "'2018-03-05 25:00'"),
        (["spring"], {}, "'spring'"),
        (["2018-03-05 10:00"], {}, "--period"),
        (["2018-03-05", "2018-07-19"], {}, "--period"),
        (["2018"], {"period": "month"}, "cannot be split"),
        (["1"], {"period": "month"}, "numbers, not dates"),
        (["1918-03-05", "2018-03-06"], {"period": "day"}, "the limit is 5,000"),
        (["2018", "2019"], {"from": 2020}, "runs from 2018 to 2019"),
        (["2018", "2019"], {"from": 18}, "runs from 2018 to 2019"),
    ],
)
def test_doubtful_periods_are_refused_by_name(refusal, cells, options, cause):
    assert cause in refusal(dated(*cells), **options)


def test_typed_periods_and_a_month_beside_the_year_are_read(load, refusal):
    frame = pl.DataFrame({"date": [datetime(2020, 1, 31, 23)], "source": "a", "target": "b"})
    assert labels(load(frame, period="month")) == ["2020-01"]
    assert "row 3: '20180'" in refusal(pl.DataFrame({"year": [2018, 2019, 20180], "source": "a", "target": "b"}))
    assert labels(load("Year,Month,from,to\n2020,1,a,b\n2020,March,a,b")) == ["2020-01", "2020-03"]
    assert labels(load("Year,Quarter,from,to\n2020,1,a,b\n2020,Q2,a,b")) == ["2020-Q1", "2020-Q2"]


@pytest.mark.parametrize(
    ("cells", "period", "kinds"),
    [
        ([f"2020-03-{day:02}" for day in range(1, 11)], "month", ["incomplete_period"]),
        ([f"2020-03-{day:02}" for day in range(1, 32)], "month", []),
        (["2020-01", "2020-02"], "quarter", ["incomplete_period"]),
        (["2020-02-01", "2020-03-01"], "quarter", []),
        (["2000", "2005", "2010"], None, []),
        (["2020-01", "2020-03", "2020-08"], None, ["spaced_periods"]),
        (["2000", "2001", "2010"], None, []),
    ],
)
def test_a_short_last_period_and_regular_gaps_are_warned_of(load, cells, period, kinds):
    assert load(dated(*cells), period=period).warnings["kind"].to_list() == kinds


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2018", date(2018, 1, 1), date(2018, 12, 31)),
        ("2018-Q1", date(2018, 1, 1), date(2018, 3, 31)),
        ("2020-02", date(2020, 2, 1), date(2020, 2, 29)),
        ("2018-W07", date(2018, 2, 12), date(2018, 2, 18)),
        ("2018-03-05", date(2018, 3, 5), date(2018, 3, 5)),
    ],
)
def test_bounds_take_in_the_whole_period(text, first, last):
    assert periods.bounds(text, text) == (first, last)


@pytest.mark.parametrize(("first", "last"), [("2018-13", None), (None, "9999"), ("2019", "2018")])
def test_impossible_bounds_are_refused(first, last):
    with pytest.raises(InputError, match=r"--(from|to)"):
        periods.bounds(first, last)


def test_numbered_periods_go_on_counting_in_the_calendar():
    known = pl.DataFrame({"period": ["8", "9"], "period_start": periods.bounds("8", "9")})
    assert periods.calendar(known, "step", ahead=1)["period"].to_list() == ["8", "9", "10"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1990 2000 2010", "1990 2000 2010 2020 2030"),
        ("2005 2010 2015 2019", "2005 2010 2015 2019 2024 2029"),
        ("1990 2000 2010 2019 2020", "1990 2000 2010 2019 2020 2030 2040"),
        ("2020-01 2020-07 2021-01", "2020-01 2020-07 2021-01 2021-07 2022-01"),
        ("1990-1995 1995-2000", "1990-1995 1995-2000 2000-2005 2005-2010"),
        ("1990-1994 1995-1999", "1990-1994 1995-1999 2000-2004 2005-2009"),
        ("1995-2000", "1995-2000 2000-2005 2005-2010"),
        ("2000-05 2005-10", "2000-05 2005-10 2010-15 2015-20"),
        ("2010-11 2011-12", "2010-11 2011-12 2012-13 2013-14"),
        ("1996/97 1997/98 1999/00", "1996/97 1997/98 1998/99 1999/00 2000/01 2001/02"),
        ("2010-11 2010-12", "2010-11 2010-12 2011-01 2011-02"),
        ("2018 2020", "2018 2019 2020 2021 2022"),
        ("2015 2016 2018 2020", "2015 2016 2017 2018 2019 2020 2021 2022"),
        ("2014 2015 2016 2020", "2014 2015 2016 2017 2018 2019 2020 2021 2022"),
    ],
)
def test_rounds_are_consecutive_and_missing_years_stay_gaps(load, cells, expected):
    assert calendar(load(dated(*cells.split())), ahead=2) == expected.split()


@pytest.mark.parametrize("cells", [["1990", "1995", "2000", "2004"], ["1990-1995", "1995-2000"]])
def test_rounds_loaded_one_at_a_time_give_the_same_calendar(load, cells):
    apart = [load(dated(cell)) for cell in cells]
    assert len({data.grain for data in apart}) == 1
    assert calendar(*apart, ahead=1) == calendar(load(dated(*cells)), ahead=1)


def test_one_label_is_a_split_year_only_under_a_header_of_years(load):
    assert (load("year,from,to\n2010-11,a,b").grain, load(dated("2010-11")).grain) == ("span", "month")


def test_hours_keep_their_order_across_midnight_and_rows_their_time(load):
    data = load(dated("2020-01-01T22:15:30.5+02:00", "2020-01-02 00:59"), period="hour")
    assert data.rows["observed_at"].to_list() == [
        datetime(2020, 1, 1, 22, 15, 30, 500_000),
        datetime(2020, 1, 2, 0, 59),
    ]
    assert data.rows["period_start"].to_list() == [date(2020, 1, 1), date(2020, 1, 2)]
    assert calendar(data, ahead=1) == ["2020-01-01T22", "2020-01-01T23", "2020-01-02T00", "2020-01-02T01"]


def test_an_hour_beside_the_date_counts_when_hours_are_asked_for(load):
    text = "date,hour,from,to\n2020-01-01,7,a,b\n2020-01-02,23,a,b"
    assert labels(load(text, period="hour")) == ["2020-01-01T07", "2020-01-02T23"]
    assert labels(load(text)) == ["2020-01-01", "2020-01-02"]


def test_numbers_that_could_be_dates_or_seconds_go_by_their_header(load, refusal):
    rows = ",from,to\n43835,a,b\n43836,a,b"
    assert "Excel's date or seconds" in refusal(f"time{rows}", period="day")
    assert labels(load(f"seconds{rows}", period="day")) == ["1970-01-01"] * 2
    assert labels(load(f"date{rows}")) == ["2020-01-05", "2020-01-06"]


@pytest.mark.parametrize(
    ("other", "moment"),
    [
        ("2018-03-06T01:02:03", datetime(2018, 3, 6, 1, 2, 3)),
        ("2018-03-06T01:02:03.25-05:00", datetime(2018, 3, 6, 1, 2, 3, 250_000)),
        ("2018-03-06 01:02:03 UTC", datetime(2018, 3, 6, 1, 2, 3)),
        ("2018-03-06T24:00:00Z", datetime(2018, 3, 7)),
        ("2018-03-06 01:02:03 pm", datetime(2018, 3, 6, 13, 2, 3)),
    ],
)
def test_iso_timestamps_keep_their_written_time_whatever_their_neighbours(load, other, moment):
    rows = load(f"time,source,target\n2018-03-05T14:30:00.5Z,a,b\n{other},a,b\n", period="month").rows
    assert rows["observed_at"].to_list() == [datetime(2018, 3, 5, 14, 30, 0, 500_000), moment]
