"""The committed table follows from the recordings, and says no more than they show."""

from dataclasses import replace
from pathlib import Path

import pytest

from field import page
from field.explanations import EXPLANATIONS
from field.implementations import IMPLEMENTATIONS
from field.table import Outcome, read_table

REPORTS = Path(__file__).parents[2] / "reports"
TABLE = read_table(REPORTS / "field.json")
COLUMNS = {column.name: column for column in TABLE.columns}
DIFFERENCES = [
    (column.name, measure, each)
    for column in TABLE.columns
    for measure, cell in column.cells.items()
    for each in cell.differences
]


def findings(column):
    return {
        measure: (
            cell.outcomes,
            [(each.cause, each.explanation, each.confirmation) for each in cell.differences],
        )
        for measure, cell in column.cells.items()
    }


@pytest.mark.parametrize("name", IMPLEMENTATIONS)
def test_the_recordings_give_the_committed_table(suite, name):
    column = suite.replay(IMPLEMENTATIONS[name])
    assert column.cells, f"run: nox -s field -- {name}"
    assert column.version == COLUMNS[name].version
    assert findings(column) == findings(COLUMNS[name]), "run: nox -s field -- --replay"


def test_the_markdown_is_current():
    assert (REPORTS / "field.md").read_text("utf-8") == page.render_markdown(TABLE)


def test_every_fault_is_explained():
    assert [
        (name, measure) for name, measure, each in DIFFERENCES if each.confirmation and not each.explanation
    ] == []


def test_no_explanation_outlives_its_difference():
    assert {each.says for each in EXPLANATIONS} == {each.explanation for *_, each in DIFFERENCES} - {""}


@pytest.mark.parametrize(
    ("name", "measure"),
    [("sklearn", "trustworthiness"), ("sklearn", "silhouette"), ("scib_metrics", "silhouette")],
)
def test_an_offset_fails_robustness_and_not_the_definition(name, measure):
    cell = COLUMNS[name].cells[measure]
    assert (cell.outcomes["definition"], cell.outcomes["robustness"]) == (Outcome.PASSES, Outcome.FAILS)
    assert any(each.confirmation for each in cell.differences if each.cause == "large offsets")


def test_an_implementation_that_did_not_run_is_shown_so_and_its_text_stays_text(tmp_path):
    column = replace(COLUMNS["zadu"], title="<i>x|y", cells={})
    table = replace(TABLE, columns=[column])
    page.write_site(table, tmp_path)
    for file in ("index.html", "zadu.html"):
        text = (tmp_path / file).read_text("utf-8")
        assert "&lt;i&gt;x|y" in text
        assert "<i>" not in text
        assert "not run" in text or "has not been run" in text
    assert r"\<i\>x\|y" in page.render_markdown(table)
    assert "| not run | not run | not run |" in page.render_markdown(table)


def test_the_pages_fit_a_phone_and_a_sign_opens_its_input(browser, tmp_path):
    page.write_site(TABLE, tmp_path)
    tab = browser.new_page(viewport={"width": 390, "height": 800})
    for file in ("sicklejs.html", "index.html"):
        tab.goto((tmp_path / file).as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    tab.get_by_label("scikit-learn, silhouette, robustness: fails").click()
    tab.locator("#silhouette--robustness pre").wait_for(state="visible")
