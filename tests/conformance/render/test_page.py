from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from indicatrix_conformance import Answer
from indicatrix_conformance.difference import scalar_error
from indicatrix_conformance.entries import Witness, cases
from indicatrix_conformance.render.page import read_report, render_reports, write_site
from indicatrix_conformance.render.page_context import page_context
from indicatrix_conformance.render.terms import TERMS
from indicatrix_conformance.report.model import Branch, BranchCoverage
from indicatrix_conformance.report.summary import PRECEDENCE
from tests.conformance.toy import DIVERGENCE, Toy, peer_fault, shifted
from tests.manual.test_site import broken_addresses, read_pages

MARKUP = "<script>alert(1)</script> | *x*"
COMMITTED = Path(__file__).parents[3] / "reports/verification.json"
RELEASED = Path(__file__).parents[1] / "released"


def page_of(report, page):
    text = render_reports(report)["verification.html"]
    return text.partition(f'class="page" id="{page}"')[2].partition('class="page"')[0]


def test_a_subjects_text_stays_text(world):
    world.subject = Toy(lambda *_: Answer(refused=MARKUP), name=MARKUP)
    report = replace(world.run(), coverage=BranchCoverage(1, 2, [Branch(MARKUP, MARKUP, MARKUP)]))
    pages = render_reports(report)
    assert not any("<script>" in text for text in pages.values())
    assert r"\| \*x\*" in pages["verification.md"]
    assert ElementTree.fromstring(pages["badge.svg"]).get("aria-label") == "conformance: failing"
    assert page_of(report, "unchecked").count("&lt;script&gt;") == 3


def test_a_name_cannot_put_a_page_outside_the_site(world, tmp_path):
    report = world.run()
    report.fixtures["../../out"] = report.fixtures["small"]
    write_site(report, tmp_path / "site")
    assert all(path.is_relative_to(tmp_path / "site") for path in tmp_path.rglob("*.html"))
    assert not list(broken_addresses(read_pages(tmp_path / "site")))


@pytest.mark.parametrize("run", ["accepted", "failing", "banded"])
def test_a_released_report_renders_with_no_dead_link(run, tmp_path):
    write_site(read_report(RELEASED / run / "verification.json"), tmp_path)
    assert not list(broken_addresses(read_pages(tmp_path)))
    assert "An earlier release gave these tiers" in (tmp_path / "index.html").read_text("utf-8")


def test_every_outcome_and_every_word_of_the_trade_is_defined():
    defined = {word for words in TERMS.values() for word in words}
    assert defined >= {*PRECEDENCE, "subject", "judge", "band", "naive", "tie interval"}


def test_every_failing_measure_is_named_in_the_overview(world):
    world.subject = Toy(lambda request, answer: shifted("stress", 0.1)(request, answer) or 1 / 0)
    failures = page_of(world.run(), "index").partition('id="findings"')[2].partition("</ul>")[0]
    assert 'href="#m-stress"' in failures
    assert 'href="#m-qnx"' in failures


def test_a_remark_and_a_mark_stand_on_the_rows_that_they_concern(world):
    shared = Witness(
        "peer", cases("small", k=4), ("value",), marks=("shared library",), note="Both use SciPy."
    )
    world.edit("qnx", witnesses=[*world.inventory.entries["qnx"].witnesses, shared])
    page = page_of(world.run(), "m-qnx")
    [row] = [line for line in page.splitlines() if "note 1" in line]
    assert "k=4" in row
    assert "shared library" in row
    assert "Note 1: Both use SciPy." in page
    assert "peer: 16 digits</a>" in page


def test_references_that_contradict_each_other_are_shown(world):
    assert "Wherever two references answered the same case, they agreed" in page_of(
        world.run(), "divergences"
    )
    world.live["peer"] = Toy(lambda *pair: peer_fault(*pair) or shifted("stress", 1, points=20)(*pair))
    covers = world.inventory.entries["stress"].witnesses[0].cases
    world.inventory = replace(world.inventory, divergences=[replace(DIVERGENCE, covers=covers)])
    page = page_of(world.run(), "divergences")
    assert "<td>naive: 0.0" in page
    assert "<td>peer: 1.0" in page


def test_the_ledgers_snippets_end_well_and_give_the_values_it_shows():
    ledger = page_context(read_report(COMMITTED))["ledger"]
    assert {each["subject"] == "refused" for each in ledger} == {True, False}
    for each in ledger:
        printed = []
        exec(each["snippet"], {"print": lambda first, *_, printed=printed: printed.append(first)})
        if each["subject"] == "refused":
            assert printed == ["refused:"]
        elif each["quantity"] == "value":
            assert float(printed[0]) == pytest.approx(float(each["subject"]))


def test_every_error_in_the_committed_report_comes_from_the_two_numbers_shown():
    results = read_report(COMMITTED).results.values()
    rows = [row for result in results for row in result.comparisons if row.error is not None]
    assert rows
    for row in rows:
        same = str(row.subject) == str(row.expected)
        assert row.error == (0 if same else pytest.approx(scalar_error(row.subject, row.expected, row.floor)))
        assert (row.digits is None) == (row.band is not None)
