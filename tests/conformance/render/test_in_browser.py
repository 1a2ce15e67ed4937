"""A reviewer's walk through Indicatrix's own report: offline, and with scripts turned off."""

from pathlib import Path

import pytest

from indicatrix_conformance.render.page import read_report, write_site

COMMITTED = Path(__file__).parents[3] / "reports/verification.json"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(read_report(COMMITTED), folder)
    return folder


@pytest.mark.parametrize(("start", "width"), [("verification.html", 1280), ("index.html", 360)])
def test_a_reviewer_finds_the_way_from_a_claim_to_its_evidence(browser, site, start, width):
    page = browser.new_page(viewport={"width": width, "height": 800}, java_script_enabled=False, offline=True)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))

    def follow(selector, heading):
        page.locator(selector).locator("visible=true").first.click()
        page.wait_for_load_state()
        [shown] = page.locator("h1:visible").all_inner_texts()
        assert shown.startswith(heading)
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    def in_sight(selector):
        return -1 <= page.locator(selector).bounding_box()["y"] < 800

    page.goto((site / start).as_uri())
    assert fetched == [page.url]
    assert "Passed" in page.inner_text("#verdict")
    assert "2 (partial 1)" in page.inner_text(".matrix tr:has-text('q_global')")

    follow(".matrix tr:has(th a:text-is('qnx')) a:has-text('coranking')", "qnx")
    assert in_sight("#m-qnx--coranking")
    row = "#m-qnx--coranking tr:has(th a:text-is('lattice'))"
    assert all(words in page.inner_text(row) for words in ("within tie interval", "0.019"))
    follow(f"{row} th a", "lattice")
    assert in_sight("nav")
    follow("a.term:text-is('tie interval')", "Terms")
    assert in_sight("#terms--tie-interval")
    follow("nav a:text-is('References')", "References")
    follow("#references a:text-is('sklearn')", "scikit-learn")
    follow("#r-sklearn li:has-text('Iris') a", "Known divergences")
    assert in_sight("#divergences--sklearn-ties")
    page.go_back()
    follow("nav a:text-is('Unchecked')", "What remains unchecked")
    follow("nav a:text-is('Fixtures')", "Fixtures")
    follow("nav a", "Verification of")
    assert all(address.startswith("file:") for address in fetched)
