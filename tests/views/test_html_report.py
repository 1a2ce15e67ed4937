"""The HTML report, in a real browser with the network off."""

import numpy as np
import pandas
import pytest

import indicatrix as ix
from indicatrix.views import colours

AWKWARD = ["</script><script>alert(1)</script>", "<!--<script>", "<img src=x onerror=alert(1)>", "=1+1"]
DATA = np.random.default_rng(0).normal(size=(80, 4))
# The corners fix the frame, so a test can tell where a point is drawn without asking the page.
GRID = np.column_stack(np.divmod(np.r_[0:40, 41:81], 9)) - 4.0
LABELS = np.array(AWKWARD)[np.arange(80) % 4]
LAYOUTS = {AWKWARD[0]: GRID, "{{ 1 + 1 }}": DATA[:, :2]}


@ix.own_measure(direction="lower", range=(0, 9), local_kind="partial-mean", name=AWKWARD[2])
def own(layout):
    """</script> in a summary."""
    return np.where(layout[:, 0] < 0, np.nan, np.abs(layout[:, 1]))


@pytest.fixture
def visit(browser):
    """Opens a file, and fails the test on any error, dialogue or further request."""
    context, mishaps = browser.new_context(offline=True), []

    def visit(path, width=1200):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda mishap: mishaps.append(mishap))
        page.on("request", lambda request: request.url == path.as_uri() or mishaps.append(request))
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert not mishaps


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    data = pandas.DataFrame(DATA, index=[f"<b>{row}" for row in range(80)])
    return path, ix.write_report(path, data, LAYOUTS, LABELS, ["core", "stress", own], title=AWKWARD[0])


def place_of(page, row):
    canvas = page.locator("canvas").first
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    scale = (min(box["width"], box["height"]) / 2 - 10) / 4
    return {"x": box["width"] / 2 + GRID[row, 0] * scale, "y": box["height"] / 2 - GRID[row, 1] * scale}


def colour_of(page, row):
    read = "(canvas, {x, y}) => [...canvas.getContext('2d').getImageData(x + 0.5, y + 0.5, 1, 1).data]"
    copy = "(canvas, at) => { const copy = new OffscreenCanvas(canvas.width, canvas.height); "
    copy += f"copy.getContext('2d').drawImage(canvas, 0, 0); return ({read})(copy, at); }}"
    return "#" + bytes(page.locator("canvas").first.evaluate(copy, place_of(page, row))[:3]).hex()


def test_users_text_stays_text(visit, written):
    page = visit(written[0])
    assert page.title() == page.inner_text("h1") == AWKWARD[0]
    assert page.locator("#scores thead th").all_inner_texts()[1:3] == list(LAYOUTS)
    assert page.locator(".panel h3").all_inner_texts() == list(LAYOUTS)
    assert page.locator("#by-class tbody th").all_inner_texts() == sorted(AWKWARD)
    page.select_option("#colour", label=AWKWARD[2])
    assert page.inner_text("#about") == "</script> in a summary."
    page.select_option("#colour", label="class colour")
    assert page.locator(".panel").first.locator(".entries span").all_inner_texts() == sorted(AWKWARD)
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_each_switch_draws_the_colours_of_the_rules(visit, written):
    page, report = visit(written[0]), written[1][AWKWARD[0]]
    assert "pearson_r" not in page.locator("#colour option").all_inner_texts()
    page.select_option("#layout", label=AWKWARD[0])
    assert page.locator("canvas").count() == 1
    for choice, banded, rules in [
        ("stress", False, colours.score_colouring(report["stress"])),
        (own.name, False, colours.score_colouring(report[own.name])),
        ("class colour", False, colours.class_colouring(report.classes)),
        ("rnx", False, colours.score_colouring(report["rnx"])),
        ("rnx", True, colours.band_colouring(report["rnx"])),
    ]:
        page.select_option("#colour", label=choice)
        if banded:
            page.check("#bands")
        for row in (3, 50, 77):
            hollow = rules.shades[row] == colours.EXCLUDED
            assert colour_of(page, row) == ("#ffffff" if hollow else rules.palette[rules.shades[row]])
        assert rules.reading in page.inner_text(".reading")


def test_hover_reads_a_point_in_every_layout_and_zoom_comes_back(visit, written):
    page, canvas = visit(written[0]), "canvas >> nth=0"
    page.select_option("#colour", label="stress")
    page.hover(canvas, position=place_of(page, 30))
    name, label, *values = page.locator("#tip div").all_inner_texts()
    assert (name, label) == ("row <b>30", f"class: {LABELS[30]}")
    expected = [report["stress"].local[30] for report in written[1].values()]
    assert [float(line.rpartition(": ")[2]) for line in values] == pytest.approx(expected, rel=1e-3)

    before = colour_of(page, 3)
    page.dblclick(canvas, position=place_of(page, 30))
    page.hover(canvas)
    assert page.inner_text("#tip b") == "row <b>30"
    page.click("#reset")
    assert colour_of(page, 3) == before


def test_curves_are_switched_and_read(visit, written):
    page, comparison = visit(written[0]), written[1]
    page.select_option("#curve", label="continuity")
    page.locator("#chart svg").scroll_into_view_if_needed()
    page.hover("#chart svg")
    k = int(page.inner_text("#tip b").removeprefix("k = "))
    assert f"{comparison.curves[AWKWARD[0]]['continuity'].values[k - 1]:.4g}" in page.inner_text("#tip")
    assert "{{ 1 + 1 }} at k = 1 to 40" in page.inner_text("#leads")


def test_a_phone_needs_no_sideways_scrolling(visit, written):
    page = visit(written[0], width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("canvas").first.bounding_box()["width"] > 280


@pytest.mark.parametrize(
    ("data", "layouts", "measures"),
    [
        (None, {"shape": GRID}, "monotonic"),
        (DATA, {"spot": np.zeros(80)}, None),
        (DATA, {"spot": np.zeros(80), "line": DATA[:, 0], "deep": DATA * 1e160}, None),
        (DATA[:3], {"few": GRID[:3]}, None),
    ],
)
def test_degenerate_reports_still_draw(visit, tmp_path, data, layouts, measures):
    ix.write_report(tmp_path / "report.html", data, layouts, measures=measures)
    page = visit(tmp_path / "report.html")
    assert page.locator(".panel h3").all_inner_texts() == list(layouts)
    inked = "all => all.map(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data"
    inked += ".some(level => level < 200))"
    assert all(page.locator("canvas").evaluate_all(inked))


def test_a_hundred_thousand_points_are_all_there(visit, tmp_path):
    layout = np.random.default_rng(0).normal(size=(100_000, 2))
    layout[-1] = 20, 0
    ix.write_report(tmp_path / "large.html", None, {"large": layout}, measures=own_radius)
    assert (tmp_path / "large.html").stat().st_size < 2_000_000
    page = visit(tmp_path / "large.html")
    page.click(".worst button >> nth=0")
    assert page.locator("#tip div").all_inner_texts() == ["row 99999", "large: 20"]


@ix.own_measure(direction="lower", range=(0, np.inf), local_kind="mean")
def own_radius(layout):
    return np.hypot(*layout.T)


def test_a_bad_path_is_refused_before_any_scoring(tmp_path):
    with pytest.raises(ix.InputError, match="folder that exists"):
        ix.write_report(tmp_path / "missing" / "report.html", "never read", {})
