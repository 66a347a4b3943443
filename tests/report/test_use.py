"""Getting about the page by pointer, finger and keyboard, and taking things away from it."""

import re
from xml.etree import ElementTree

import pytest

from coassoc.reporting.content import ROW_LIMITS, SCOPE_LIMITS

CREDIT = "Synthetic data: these places and numbers are generated, not real."


def svg_text(path):
    return [element.text for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_a_link_leads_into_each_kind_of_view_and_its_address_brings_the_view_back(demo_report, read):
    reader = read(demo_report, "period=2020")
    for link, kind, address in (
        ("#sources td a", "Node", r"node=[^&]+"),
        ("#edges td a", "Pair", r"node=[^&]+&other=[^&]+"),
        ("#communities td a", "Community", r"community=\d+"),
        ("#ties td a", "Far-apart tie", r"community=\d+&other=\d+"),
    ):
        reader.page.click(link)
        reader.page.wait_for_selector(f".kind:has-text('{kind}')")
        assert re.fullmatch(f"{address}&period=2020", reader.page.url.partition("#")[2])
        shown = reader.text("main")
        reader.reload()
        assert reader.text("main") == shown
        reader.page.go_back()
        reader.arrives_at("demo in 2020")


def test_an_address_may_give_a_name_and_is_told_what_the_page_lacks(demo, demo_report, read):
    name = demo.nodes["name"][0]
    reader = read(demo_report, f"node={name.upper()}&other=Atlantis&period=1066")
    assert reader.text("h1") == f"{name} in 2025"
    assert reader.texts("#notices p") == [
        "This page has no data for the period “1066”.",
        "This page has no node “Atlantis”.",
    ]


def test_the_keyboard_finds_a_node_changes_the_period_and_works_a_table(demo, demo_report, read):
    name = demo.nodes["name"][3]
    reader = read(demo_report)
    press = reader.page.keyboard.press
    for _ in ("the overview's link", "the search box"):
        press("Tab")
    reader.page.keyboard.type(name.lower())
    for key in ("ArrowDown", "Enter"):
        press(key)
    reader.arrives_at(f"{name} in 2025")
    assert reader.text(":focus") == f"{name} in 2025"

    for key, period in (("Home", 2010), ("ArrowRight", 2011)):
        reader.page.press("#period", key)
        reader.arrives_at(f"{name} in {period}")

    reader.page.press("#outgoing th button", "Enter")
    targets = [row[0] for row in reader.rows("outgoing")]
    assert targets == sorted(targets)
    reader.page.press("#outgoing td.number a", "Enter")
    reader.arrives_at(f"{name} and {targets[0]} in 2011")


def test_hovering_or_tapping_a_dot_gives_that_country_and_not_its_neighbour(unhcr, unhcr_report, read):
    levant = unhcr.query("from nodes where node in ('SYR', 'LBN', 'CYP', 'JOR')").rows(named=True)
    laptop, phone = read(unhcr_report), read(unhcr_report, on_phone=True)
    for country in levant:
        laptop.page.mouse.move(*laptop.spot(country))
        assert laptop.text("#tip :first-child") == country["name"]

        phone.go("")
        phone.page.touchscreen.tap(*phone.spot(country))
        phone.page.wait_for_selector(".kind:text-is('Country')")
        assert phone.text("h1") == f"{country['name']} in 2025"


def test_a_band_of_the_alluvial_chart_leads_to_its_community(demo, demo_report, read):
    reader = read(demo_report)
    heaviest = demo.communities.filter(period="2025", weight_rank=1).row(0, named=True)
    bands = reader.page.locator(f"#alluvial rect[fill='{reader.page.get_attribute('#map .legend circle', 'fill')}']")
    bands.last.click(position={"x": 2, "y": 20})
    reader.page.wait_for_url(f"**#community={heaviest['community']}&period=2025")
    assert reader.text("h1").startswith(heaviest["label"])


def test_every_view_fits_a_phone_and_the_map_lets_the_page_scroll(demo_report, demo_views, read):
    reader = read(demo_report, on_phone=True)
    too_wide = "found => found.filter(e => e.scrollWidth > e.clientWidth).map(e => e.ariaLabel ?? e.tagName)"
    for address in demo_views.values():
        reader.go(address)
        assert reader.page.eval_on_selector_all("html, .scroller", too_wide) == []

    reader.go("")
    assert "pan-y" in reader.page.eval_on_selector("#map .canvas", "map => getComputedStyle(map).touchAction")
    reader.page.hover("#map .canvas")
    before = reader.page.evaluate("scrollY")
    reader.page.mouse.wheel(0, 300)
    reader.page.wait_for_function("before => scrollY > before", arg=before)


def test_a_table_saves_whole_and_a_chart_as_a_picture_with_the_credit(demo, demo_report, read):
    reader = read(demo_report, "period=2015")
    edges = demo.edges.filter(period="2015")
    assert reader.text("#edges .count").startswith(f"12 of {edges.height:,}")
    saved = reader.csv("edges")
    assert {(row["Source id"], row["Target id"], float(row["Weight"])) for row in saved} == set(
        edges.select("source", "target", "weight").rows()
    )
    assert CREDIT in saved[0]["Credit"]

    text = " ".join(svg_text(reader.save("map", "SVG")))
    for words in ("Communities and main edges in 2015", CREDIT, "Natural Earth"):
        assert words in text
    picture = reader.save("alluvial", "PNG").read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 100_000, "a blank one would be far smaller"


def test_in_print_the_controls_go_and_the_credit_stays(demo_report, read):
    reader = read(demo_report)
    reader.page.emulate_media(media="print")
    assert reader.page.locator("nav:visible, .tools:visible, .count button:visible").count() == 0
    assert reader.page.is_visible("#map svg[role=img]")
    assert CREDIT in reader.text("footer")


def test_names_stay_text_on_the_page_and_in_what_it_saves(awkward, awkward_names, report_of, read):
    reader = read(report_of(awkward))
    assert reader.text("h1") == "../<i>it's in 2023"
    labels = set(awkward.communities.filter(period="2023")["label"])
    assert {row[0] for row in reader.rows("communities")} == labels
    assert set(svg_text(reader.save("alluvial", "SVG"))) >= labels
    inert = {f"'{name}" if name[0] in "=@" else name for name in awkward_names}
    assert {row["Node"] for row in reader.csv("sources")} == inert

    for node in awkward.nodes.rows(named=True):
        reader.go("")
        reader.page.mouse.move(*reader.spot(node))
        assert reader.text("#tip :first-child") == node["name"]
        reader.page.mouse.click(*reader.spot(node))
        reader.arrives_at(f"{node['name']} in 2023")
        assert reader.page.locator("b, i, main script, a[href=x]").count() == 0


def test_whatever_is_cut_to_fit_is_said(demo, demo_views, report_of, read, monkeypatch):
    for key, value in {"nodes": 100, "periods": 3}.items():
        monkeypatch.setitem(SCOPE_LIMITS, key, value)
    for key in ROW_LIMITS:
        monkeypatch.setitem(ROW_LIMITS, key, 2)
    reader = read(report_of(demo))
    for words in ("the 100 heaviest nodes, of 130", "the 3 latest periods, of 16", "the 2 heaviest edges, of"):
        assert words in reader.text("#notices")
    assert reader.figures()["edges"] == f"{demo.edges.filter(period='2025').height:,}", "totals are never cut"
    assert "the 2 heaviest edges" in reader.csv("edges")[0]["Credit"]

    said = ""
    for address in demo_views.values():
        reader.go(address)
        said += reader.text("main")
    assert set(re.findall(r"the table (\w+) has all", said)) >= {
        *("forecasts", "total_forecasts", "edge_forecasts", "community_shares", "community_links"),
        *("backtest_total_forecasts", "backtest_edge_forecasts"),
    }


def test_an_accessibility_checker_finds_no_serious_fault_in_any_kind_of_view(demo_report, demo_views, read):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    reader = read(demo_report)
    reader.page.click("#method summary")
    reader.page.wait_for_selector("#calibration svg")
    for address in demo_views.values():
        reader.go(address)
        found = axe.run(reader.page).response["violations"]
        faults = [
            (fault["id"], fault["nodes"][0]["html"]) for fault in found if fault["impact"] in ("serious", "critical")
        ]
        assert faults == [], address
