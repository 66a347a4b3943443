"""Ordinary use never loses or mixes data. Each test starts in a fresh copy of reloads/."""

import random
import shutil
from datetime import date, timedelta
from pathlib import Path

import polars as pl
import pytest

import coassoc


@pytest.fixture(autouse=True)
def folder(cli, tmp_path):
    shutil.copytree(Path(__file__).with_name("reloads"), tmp_path, dirs_exist_ok=True)


def totals(result):
    return dict(result.edges.group_by("period").agg(pl.sum("weight")).sort("period").rows())


def assert_refused(message, *sources, **options):
    before = Path("coassoc.duckdb").read_bytes()
    with pytest.raises(coassoc.InputError, match=message):
        coassoc.load(*sources, **options)
    assert Path("coassoc.duckdb").read_bytes() == before


def keep_lines(path, count):
    Path(path).write_text("".join(Path(path).read_text().splitlines(keepends=True)[:count]))


def test_an_export_replaces_only_what_an_export_wrote():
    shutil.copy("four.csv", "edges.csv")
    coassoc.load("edges.csv")
    coassoc.export(".", "gexf")
    with pytest.raises(coassoc.InputError, match=r"edges\.csv exists"):
        coassoc.export(".", "csv")
    assert Path("edges.csv").read_bytes() == Path("four.csv").read_bytes()
    assert not Path("nodes.csv").exists()

    for _ in range(2):
        coassoc.export("out", "csv")
    Path("out/nodes.csv").write_text("my notes")
    with pytest.raises(coassoc.InputError, match="changed since"):
        coassoc.export("out", "csv")


def test_a_defaulted_name_never_joins_unrelated_data():
    coassoc.load("trade/edges.csv")
    assert_refused("belongs to other data", "email/edges.csv")
    taken = coassoc.load("email/edges.csv", replace=True)
    assert taken.edges.height == pl.read_csv("email/edges.csv").height
    assert taken.loads.height == 1 and taken.revisions.is_empty()


def test_every_file_that_is_named_or_lies_in_a_folder_is_read():
    assert list(totals(coassoc.load("licences_2020.csv", "permits_2021.csv", "folder/2022.json"))) == [
        "2020",
        "2021",
        "2022",
    ]
    assert list(totals(coassoc.load("folder"))) == ["2021", "2022"]


def test_a_truncated_file_is_refused_unless_an_option_asks_for_the_loss():
    coassoc.load("four.csv")
    keep_lines("four.csv", 3)
    assert_refused("lose all or most of 2020 and 2021", "four.csv")
    assert_refused("lose all or most of 2020 in", "four.csv", to=2020)
    assert list(totals(coassoc.load("four.csv", to=2019))) == ["2018", "2019"]


def test_losing_most_of_one_period_is_refused_too():
    rows = pl.DataFrame({"year": 2020, "source": "a", "target": list("bcdefg"), "weight": 1})
    rows.write_csv("six.csv")
    coassoc.load("six.csv")
    keep_lines("six.csv", 3)
    assert_refused("most of 2020", "six.csv")


def test_next_months_file_adds_to_the_week_that_it_shares():
    coassoc.load("jan.csv", name="x", period="week")
    result = coassoc.load("feb.csv", name="x", period="week")
    assert totals(result) == {"2024-W04": 1, "2024-W05": 201, "2024-W06": 2}
    assert result.revisions.is_empty()


def test_a_moved_file_and_a_repointed_link_are_still_the_same_source():
    Path("a").mkdir()
    shutil.copy("four.csv", "a")
    coassoc.load("a/four.csv")
    Path("a").rename("b")
    coassoc.load("b/four.csv")
    keep_lines("b/four.csv", 4)
    result = coassoc.load("b/four.csv", replace=True)
    assert list(totals(result)) == ["2018", "2019", "2020"] and "Read 3 rows" in result.summary

    Path("latest.csv").symlink_to("four.csv")
    coassoc.load("latest.csv")
    Path("latest.csv").unlink()
    Path("latest.csv").symlink_to("y2019.csv")
    assert totals(coassoc.load("latest.csv", replace=True)) == {"2019": 1}


def test_another_measure_never_replaces_periods_silently():
    coassoc.load("y2019.csv", name="x")
    assert_refused("most of 2019 .* cannot be mixed", "count.csv", name="x")
    assert list(totals(coassoc.load("count.csv", name="x", replace=True))) == ["2018", "2020"]


class History:
    """Random loads, moves, revisions and exports of monthly files, beside the rows that should result."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.files, self.loaded, self.written = {}, {}, {}

    def write(self, month, path, rows):
        pl.DataFrame(rows, ["date", "source", "target", "weight"], orient="row").write_csv(path)
        self.files[month], self.written[path] = (path, rows), Path(path).read_bytes()

    def add(self):
        month = len(self.files) + 1
        days = [date(2024, month, 1) + timedelta(days) for days in range(0, 28, 2)]
        self.write(month, f"month{month}.csv", [(day, *self.random.sample("abcd", 2), 1) for day in days])
        return month

    def revise(self):
        month, (path, rows) = self.random.choice(list(self.files.items()))
        kept = rows[: self.random.randint(max(1, len(rows) // 2), len(rows))]
        self.write(month, path, [(*row[:3], self.random.randint(1, 9)) for row in kept])
        return month

    def move(self):
        unchanged = [month for month, (_, rows) in self.files.items() if self.loaded.get(month) == rows]
        if not unchanged:
            return self.add()
        path, rows = self.files[month := self.random.choice(unchanged)]
        del self.written[path]
        Path(path).unlink()
        self.write(month, f"moved-{path}", rows)
        return month

    def expected_edges(self):
        rows = pl.DataFrame(
            [row for rows in self.loaded.values() for row in rows], ["day", "source", "target", "weight"], orient="row"
        )
        weekly = rows.group_by(pl.col("day").dt.strftime("%G-W%V").alias("period"), "source", "target")
        return weekly.agg(pl.sum("weight").cast(float)).sort(pl.all())


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_each_step_is_refused_whole_or_equals_a_fresh_load_and_no_other_file_changes(seed, assert_same_tables):
    history, warehouse = History(seed), Path("coassoc.duckdb")
    options = {"name": "x", "period": "week"}
    for step in range(7):
        month = history.random.choice(
            [history.add, history.revise, history.revise, history.move] if step else [history.add]
        )()
        path, rows = history.files[month]
        before = warehouse.exists() and warehouse.read_bytes()
        try:
            result = coassoc.load(path, replace=history.random.random() < 0.5, **options)
        except coassoc.InputError as error:
            assert "--replace" in str(error) and warehouse.read_bytes() == before
        else:
            history.loaded[month] = rows
            assert result.edges.select("period", "source", "target", "weight").equals(history.expected_edges())
        coassoc.export(".", history.random.choice(["csv", "parquet", "gexf"]))
        assert all(Path(path).read_bytes() == content for path, content in history.written.items())

    everything = [row for rows in history.loaded.values() for row in rows]
    frame = pl.DataFrame(everything, ["date", "source", "target", "weight"], orient="row")
    assert_same_tables(result, coassoc.load(frame, warehouse="fresh.duckdb", **options), but=["data_warnings"])
