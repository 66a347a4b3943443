"""What the report holds and where it goes, checked without a browser."""

import re

import pytest

import coassoc
from coassoc.reporting.colours import PALETTE, assign_colours


def test_the_page_forbids_the_network_and_is_the_same_each_time(demo, demo_report, report_of):
    page = demo_report.read_text("utf-8")
    policy = re.search(r'Content-Security-Policy" content="(.*?)"', page)[1]
    assert policy.startswith("default-src 'none';")
    assert not re.search(r"http|\*|'self'|unsafe-eval", re.sub(r"'sha256-.*?'", "", policy))
    assert report_of(demo).read_bytes() == demo_report.read_bytes()


def test_the_default_file_stays_in_the_folder_and_replaces_an_earlier_report(awkward, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        coassoc.report(warehouse=awkward.warehouse)
    assert [path.name for path in tmp_path.iterdir()] == ["i_it_s.html"]


def test_the_warehouse_and_other_files_are_never_overwritten(awkward, tmp_path):
    (tmp_path / "link.html").symlink_to(awkward.warehouse)
    (tmp_path / "notes.html").write_text("mine")
    for output, cause in (
        (awkward.warehouse, "is the warehouse itself"),
        (tmp_path / "link.html", "is the warehouse itself"),
        (tmp_path / "notes.html", "not an earlier report"),
        (tmp_path, "cannot be written"),
    ):
        with pytest.raises(coassoc.InputError, match=cause):
            coassoc.report(output, warehouse=awkward.warehouse)
    assert (tmp_path / "notes.html").read_text() == "mine"


def test_the_unhcr_report_is_under_10_mb_and_names_its_stocks_and_source_without_scripts(unhcr_report):
    assert unhcr_report.stat().st_size < 10_000_000
    text = unhcr_report.read_text("utf-8").split('<script id="data"')[0]
    for words in ("year-end stocks, not arrivals", "UNHCR Refugee Population"):
        assert words in text
    assert "Synthetic" not in text


def test_a_colour_is_used_again_only_after_a_clear_period():
    spans = [(0, 3)] * len(PALETTE) + [(2, 9), (4, 9), (5, 9)]
    lives = [{"community": k, "first": first, "last": last} for k, (first, last) in enumerate(spans)]
    colours = assign_colours(lives)
    assert colours == dict(enumerate(PALETTE)) | {len(PALETTE) + 2: PALETTE[0]}
