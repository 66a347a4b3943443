"""`result.plot`: the page's charts one at a time."""

import pytest

import coassoc


def test_each_chart_is_the_one_on_the_page(demo, demo_report, demo_views, read, tmp_path):
    source, target = (part.partition("=")[2] for part in demo_views["pair"].split("&"))
    a, b = (int(part.partition("=")[2]) for part in demo_views["tie"].split("&"))
    plot = demo.plot
    charts = [
        (plot.map(2015), "period=2015", "map"),
        (plot.map(node=source, other=target), demo_views["pair"], "map"),
        (plot.map(community=a), demo_views["community"], "map"),
        (plot.alluvial(), "", "alluvial"),
        (plot.weights(), "", "weights-0"),
        (plot.weights(source), demo_views["node"], "weights-0"),
        (plot.weights(source, target), demo_views["pair"], "weights-0"),
        (plot.weights(community=a, other=b), demo_views["tie"], "weights-0"),
        (plot.history(source, target), demo_views["pair"], "history"),
        (plot.together(2020), "period=2020", "together"),
        (plot.distance(), "", "distance"),
        (plot.calibration(), "", "calibration"),
    ]
    report = read(demo_report)
    report.page.click("#method summary")
    report.page.wait_for_selector("#calibration svg")
    for chart, address, part in charts:
        alone = read(chart.save(tmp_path / "chart.html"))
        report.go(address)
        # A saved picture has one width wherever it is saved from.
        alone.page.eval_on_selector("figure", "figure => (figure.id = 'first')")
        assert alone.save("first", "SVG").read_text() == report.save(part, "SVG").read_text(), (address, part)
        alone.page.close()


def test_a_notebook_shows_a_chart_in_a_frame_of_its_height(awkward, read, tmp_path):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f"<!doctype html><meta charset=utf-8>{awkward.plot.history('</script>')._repr_html_()}")
    page = read(notebook, ready="iframe:not([style*='640px'])").page
    frame = page.frame_locator("iframe")
    assert frame.locator("h3").inner_text() == "The community of </script>, by year"
    assert frame.locator("svg rect").count() == 4


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda plot: plot.map(node="Atlantis"), "no node 'Atlantis'"),
        (lambda plot: plot.map(1066), "The first are in 2010 and the last in 2025"),
        (lambda plot: plot.weights(community=999), "no community 999"),
        (lambda plot: plot.map(node="x", community=1), "not both"),
        (lambda plot: plot.weights(other="x"), "needs a node or a community"),
        (lambda plot: plot.calibration().save("chart.png"), "PNG or SVG button"),
    ],
)
def test_a_chart_that_cannot_be_made_says_why(demo, ask, cause):
    with pytest.raises(coassoc.InputError, match=cause):
        ask(demo.plot)
