"""Each condition of the guard, tripped."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from indicatrix_conformance import Answer
from indicatrix_conformance.entries import Tolerance, cases
from indicatrix_conformance.guard.baseline import baseline_of, read_baseline
from indicatrix_conformance.guard.regressions import additions, guard_findings
from indicatrix_conformance.render.junit import junit_xml, markdown_summary
from indicatrix_conformance.render.page import write_reports
from indicatrix_conformance.report.model import Branch, BranchCoverage
from indicatrix_conformance.storage import HarnessError, write_json
from tests.conformance.toy import DIVERGENCE, FACTS, Toy, shifted


@pytest.fixture(autouse=True)
def _accepted(world):
    world.record()
    report = world.run()
    write_json(world.folder / "baseline.json", baseline_of(report))
    write_reports(report, world.folder)


def found(world, facts=FACTS):
    return guard_findings(world.run(), world.folder, facts)


def said(world, kind, facts=FACTS):
    return "\n".join(finding.message for finding in found(world, facts) if finding.kind == kind)


def test_an_unchanged_run_passes(world):
    assert found(world) == []


def test_last_digits_do_not_matter(world):
    world.subject = Toy(shifted("stress", 3e-14))
    assert found(world) == []


def test_live_or_recorded_does_not_matter(world):
    world.live = {}
    assert found(world) == []


def test_new_comparisons_pass_once_they_are_recorded(world):
    world.edit_witness(
        "qnx", "peer", cases=[*cases("small", "medium", "large", "spot", k=3), *cases("small", k=4)]
    )
    assert said(world, "unrecorded").startswith("qnx has cases with no recording of peer")
    world.record()
    assert found(world) == []


def test_an_error_past_its_tolerance(world):
    world.subject = Toy(shifted("stress", 1e-6, points=30))
    assert "stress value on medium against peer" in said(world, "disagrees")
    assert "error 1e-06, tolerance 1e-10" in said(world, "disagrees")


def test_an_error_that_grows_within_its_tolerance(world):
    world.subject = Toy(shifted("stress", 3e-11, points=30))
    assert {finding.kind for finding in found(world)} == {"error grew"}
    assert "stress value on medium against peer: from 0 to 3e-11" in said(world, "error grew")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tolerance": Tolerance(1e-8, "Why not.")}, "from 1e-10 to 1e-08"),
        ({"tolerance": Tolerance(1e-10, "Why not.", floor=100)}, "its floor went from 1 to 100"),
        ({"seeds": 3}, "from 1e-10 to a band"),
    ],
)
def test_a_loosened_tolerance(world, change, words):
    world.edit_witness("qnx", "peer", **change)
    assert f"qnx value on small (k=3) against peer: {words}" in said(world, "tolerance loosened")


def test_a_loosened_behaviour_check(world):
    world.edit("qnx", rounding=Tolerance(1e-3, "Why not."))
    assert "row_order allowed 1e-10, and allows 0.001" in said(world, "tolerance loosened")


def test_a_tier_that_drops(world):
    world.edit_fixture("large", real=False)
    assert "qnx was at tier 1, and is at 3" in said(world, "tier dropped")


def test_a_comparison_that_disappears(world):
    world.edit_witness("qnx", "naive", cases=cases("small", "medium", "large", k=3))
    assert "qnx value on spot (k=3) against naive" in said(world, "disappeared")


def test_a_recording_that_disappears(world):
    world.live = {}
    (world.folder / "recordings/naive/qnx.json.xz").unlink()
    assert "now has 'not run'" in said(world, "disappeared")


def test_a_measure_that_disappears(world):
    world.subject = Toy(measures=("stress",))
    assert said(world, "disappeared") == "qnx is no longer checked"


def test_a_behaviour_check_that_is_exempted_away(world):
    world.edit("qnx", exempt={"noise": "It is a nuisance."})
    assert said(world, "disappeared") == "qnx: the check noise held, and is now exempt"


def test_a_known_divergence_that_changes(world):
    world.live["peer"] = Toy(lambda request, _: len(request.data) == 3 and Answer(0.6))
    assert "has changed from 0.5" in said(world, "divergence changed")
    # Editing the ledger to match is not enough: the change has to be accepted.
    world.inventory = replace(world.inventory, divergences=[replace(DIVERGENCE, theirs=0.6)])
    assert "against 0.5, and is 1.10940039245 against 0.6" in said(world, "divergence changed")


def test_a_fixture_that_no_longer_has_its_hash(world):
    world.edit_fixture("small", frozen_hash="0" * 64)
    assert "but was frozen with 000000000000" in said(world, "stale hash")


def test_a_changed_fixture_is_stale_even_when_references_are_live(world):
    world.edit_fixture("small", data=world.inventory.fixtures["small"].data * 2)
    assert "qnx on small k=3: peer was recorded from an input with hash" in said(world, "stale hash")
    world.record()
    assert said(world, "stale hash").startswith("the fixture small had the hash")


def test_a_behaviour_that_fails(world):
    world.subject = Toy(lambda request, answer: request.data.shape[1] == 2 and replace(answer, value=0.99))
    assert "qnx fails identity: on large with the layout as its own data: 0.99, not 1" in said(
        world, "behaviour"
    )


@pytest.mark.parametrize("name", ["verification.html", "verification.md", "badge.svg"])
def test_a_page_edited_by_hand(world, name):
    path = world.folder / name
    path.write_text(path.read_text("utf-8").replace("tier 1", "tier 0"), "utf-8")
    assert name in said(world, "stale page")


def test_a_tier_typed_by_hand(world):
    facts = FACTS | {"qnx": FACTS["qnx"] | {"tier": 2}}
    assert said(world, "stale tier", facts) == "qnx shows tier 2, but the evidence gives 1"


def test_a_partial_tier_that_the_library_does_not_show(world):
    world.edit_witness("qnx", "peer", limited_to="on round layouts")
    facts = FACTS | {"qnx": FACTS["qnx"] | {"tier": 2}}
    assert "on round layouts" in said(world, "stale tier", facts)
    facts["qnx"]["partial_tier"] = (1, "on round layouts")
    assert said(world, "stale tier", facts) == ""


@pytest.mark.parametrize(("release", "fails"), [("0.0.1", False), (None, True)])
def test_an_upgrade_alone_does_not_fail_someone_elses_guard(world, release, fails):
    world.complete = False
    report = world.run()
    libraries = report.run.libraries | ({"indicatrix": release} if release else {})
    write_reports(replace(report, run=replace(report.run, libraries=libraries)), world.folder)
    (world.folder / "verification.html").write_text("as that release rendered it")
    # The upgrade brings a case on which the subject is wrong.
    listed = cases("small", "medium", "large", "spot", k=3)
    world.edit_witness("qnx", "peer", cases=[*listed, *cases("small", k=4)])
    world.record()
    world.subject = Toy(lambda request, answer: request.options.get("k") == 4 and Answer(0.5))
    kinds = {finding.kind for finding in found(world)}
    assert kinds == ({"disagrees", "stale page", "tier dropped"} if fails else set())
    world.subject = Toy(shifted("qnx", 0.1))
    assert said(world, "disagrees")


def test_junit_and_markdown_carry_the_findings_as_text(world):
    world.subject = Toy(lambda request, _: request.measure == "qnx" and Answer(refused="<b>\x1b|no"))
    report, failures = world.run(), found(world)
    suite = ElementTree.fromstring(junit_xml(report, failures))[0]
    assert (suite.get("tests"), suite.get("failures")) == ("3", "1")
    assert "<b>?|no" in suite.find("testcase[@name='qnx']/failure").text
    assert suite.find("testcase[@name='stress']/failure") is None
    summary = markdown_summary("The guard", report, failures, [])
    assert "The guard failed" in summary
    assert "<b>" not in summary


def test_a_report_that_claims_another_tier_than_was_accepted(world):
    report = world.run()
    report.measures["qnx"] = replace(report.measures["qnx"], tier=2)
    write_reports(report, world.folder)
    assert said(world, "stale page").endswith("gives qnx tier 2, but 1 was accepted")


def test_another_subjects_baseline_is_refused(world):
    world.subject = Toy(name="stranger")
    with pytest.raises(HarnessError, match="The baseline is that of toy"):
        found(world)


def test_a_file_that_is_no_baseline_is_refused(world):
    (world.folder / "baseline.json").write_text('{"format": 1}')
    with pytest.raises(HarnessError, match="is not a conformance baseline"):
        found(world)


@pytest.mark.parametrize(
    ("accepted", "now", "failures", "notes"),
    [
        ("ab", "ba", [], 0),
        ("ab", "a", [], 1),
        ("ab", "ac", ["unreached branch: no case reaches `c` in walk (toy.py)"], 1),
        ("a", "aa", ["unreached branch: no case reaches `a`"], 0),
        (None, "a", ["unreached branch: no case reaches `a`"], 0),
        ("", None, ["disappeared: the baseline lists unreached branches, but this run measured none"], 0),
    ],
)
def test_unreached_branches_may_only_become_fewer(world, accepted, now, failures, notes):
    def measured(sources):
        unreached = [Branch("toy.py", "walk", source) for source in sources or ""]
        return replace(report, coverage=None if sources is None else BranchCoverage(5, 9, unreached))

    report = world.run()
    write_json(world.folder / "baseline.json", baseline_of(measured(accepted)))
    findings = guard_findings(measured(now), world.folder, FACTS)
    assert all(str(each).startswith(start) for each, start in zip(findings, failures, strict=True))
    assert len(list(additions(read_baseline(world.folder), measured(now)))) == notes
