from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import indicatrix as ix
from indicatrix_conformance import Answer
from indicatrix_conformance.cli import main
from indicatrix_conformance.entries import Tolerance
from indicatrix_conformance.render.page import read_report, render_reports, write_reports
from indicatrix_conformance.render.page_context import page_context
from tests.conformance.toy import DIVERGENCE, Toy, World, peer_fault, shifted

MARKUP = "<script>alert(1)</script> | *x*"


def test_a_subjects_text_stays_text(world):
    world.subject = Toy(lambda *_: Answer(refused=MARKUP), name=MARKUP)
    pages = render_reports(world.run())
    assert not any("<script>" in text for text in pages.values())
    assert r"\| \*x\*" in pages["verification.md"]
    assert ElementTree.fromstring(pages["badge.svg"]).get("aria-label") == "conformance: failing"


def test_references_that_contradict_each_other_are_shown(world):
    assert (
        "Wherever two references answered the same case, they agreed"
        in render_reports(world.run())["verification.html"]
    )
    world.live["peer"] = Toy(lambda *pair: peer_fault(*pair) or shifted("stress", 1, points=20)(*pair))
    covers = world.inventory.entries["stress"].witnesses[0].cases
    world.inventory = replace(world.inventory, divergences=[replace(DIVERGENCE, covers=covers)])
    section = render_reports(world.run())["verification.html"].partition('id="conflicts"')[2]
    assert "<td>naive: 0.0" in section
    assert "<td>peer: 1.0" in section


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    world = World(tmp_path_factory.mktemp("page"))
    world.record()
    del world.live["peer"]
    world.edit_witness("qnx", "peer", tolerance=Tolerance(1e-7, "It works in single precision."))
    write_reports(world.run(), world.folder)
    arguments = ["publish", str(world.folder / "verification.json"), "-o", str(world.folder / "site")]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    return world.folder / "site"


@pytest.mark.parametrize("width", [1400, 360])
def test_the_site_reads_offline_without_scripts(browser, site, width):
    page = browser.new_page(viewport={"width": width, "height": 800}, java_script_enabled=False, offline=True)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((site / "index.html").as_uri())
    assert fetched == [page.url]
    assert "Passed" in page.inner_text("#verdict")
    assert page.inner_text("#tier-1").startswith("2 at tier 1")
    assert "exact" in page.inner_text("#matrix tr:has-text('qnx')")
    assert "recorded" in page.inner_text("#matrix")

    page.click("#matrix th >> text=qnx")
    reason = page.get_by_text("It works in single precision.")
    assert not reason.is_visible()
    page.click("#m-qnx summary:has-text('peer')")
    assert reason.is_visible()
    assert "It is wrong." in page.inner_text("#d-peer_on_three")
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    for link in page.locator("a").evaluate_all("links => links.map(link => link.getAttribute('href'))"):
        assert page.locator(f"[id='{link[1:]}']").count() == 1 if link[0] == "#" else (site / link).exists()


def test_the_ledgers_snippets_give_the_values_it_shows():
    report = read_report(Path(__file__).parents[3] / "reports/verification.json")
    ledger = [each for each in page_context(report)["ledger"] if each["quantity"] == "value"]
    assert ledger
    for each in ledger:
        printed = []
        refusal = (
            pytest.raises((ix.InputError, ix.UndefinedError))
            if each["subject"] == "refused"
            else nullcontext()
        )
        with refusal:
            exec(each["snippet"], {"print": printed.append})
            assert float(printed[0]) == pytest.approx(float(each["subject"]))
