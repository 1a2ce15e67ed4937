from dataclasses import replace

import numpy as np
import pytest

from indicatrix_conformance import Answer, Unavailable, Unsupported
from indicatrix_conformance.entries import Case, Entry, Tolerance, cases
from indicatrix_conformance.render.page import render_reports
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.storage import HarnessError
from tests.conformance.toy import DIVERGENCE, Toy, compute, peer_fault, rows, shifted


def tier(report, measure="qnx"):
    return report.measures[measure].tier, report.measures[measure].approximate


def test_a_right_subject_passes_and_every_comparison_keeps_its_numbers(world):
    world.live["peer"] = Toy(lambda *pair: peer_fault(*pair) or shifted("qnx", 1e-12)(*pair))
    report = world.run()
    assert findings(report) == []
    [row] = rows(report, "qnx", reference="peer", fixture="small", quantity="value")
    assert row.expected - row.subject == pytest.approx(1e-12, rel=1e-3)
    assert (row.status, row.source, row.digits, row.tolerance) == ("agrees", "live", 12, 1e-10)
    assert tier(report) == (1, False)


def test_an_error_of_one_millionth_is_named_and_voids_the_tier(world):
    world.subject = Toy(shifted("qnx", 1e-6))
    report = world.run()
    assert {finding.measure for finding in findings(report)} == {"qnx"}
    assert tier(report) == (3, False)
    assert tier(report, "stress") == (1, False)


@pytest.mark.parametrize("fixtures", [("small", "large", "spot"), ("small", "medium", "three")])
def test_tier_one_takes_numbers_on_three_fixtures_one_of_them_real(world, fixtures):
    world.edit_witness("qnx", "peer", cases=cases(*fixtures, k=1))
    assert tier(world.run()) == (2, False)


@pytest.mark.parametrize(
    ("change", "condition"),
    [
        ({"cases": cases("small", "medium", "large", k=3, order="input")}, "with order=input"),
        ({"limited_to": "on round layouts"}, "on round layouts"),
    ],
)
def test_another_option_or_some_inputs_give_only_a_partial_tier(world, change, condition):
    world.edit_witness("qnx", "peer", **change)
    result = world.run().measures["qnx"]
    assert (result.tier_text, result.witnesses) == ("2 (partial 1)", ("naive",))
    assert (result.partial.condition, result.partial.witnesses) == (condition, ("peer",))


def test_the_input_order_is_the_default_of_a_subject_that_has_no_other(world):
    world.complete, world.subject = False, Toy(supports=("order=input",))
    world.edit_witness("qnx", "peer", cases=cases("small", "medium", "large", k=3, order="input"))
    assert world.run().measures["qnx"].tier_text == "1"


@pytest.mark.parametrize(("low", "status"), [(0.4, "within tie interval"), (0.6, "disagrees")])
def test_a_divergence_over_ties_holds_both_sides_to_the_judges_range(world, low, status):
    tied = replace(DIVERGENCE, theirs="varies", judge=lambda _: (low, 1.2))
    world.inventory = replace(world.inventory, divergences=[tied])
    [entry] = world.run().divergences
    assert entry.cause
    assert (entry.status, entry.expected, entry.judge) == (status, 0.5, f"{low} to 1.2")


def test_loose_agreement_is_approximate(world):
    world.live["peer"] = Toy(shifted("qnx", 1e-4))
    world.edit_witness("qnx", "peer", tolerance=Tolerance(1e-3, "It stops early."))
    assert tier(world.run()) == (1, True)


def test_a_reference_that_did_not_run_does_not_agree(world):
    del world.live["peer"]
    report = world.run()
    assert {row.status for row in rows(report, "qnx", reference="peer")} == {"not run"}
    assert tier(report) == (2, False)


def test_a_run_that_compares_nothing_fails(world):
    world.live = {}
    assert {finding.kind for finding in findings(world.run())} == {"nothing compared"}


def test_a_missing_optional_package_is_not_run_and_earns_no_tier(world):
    def lacking(request, _):
        if request.measure == "qnx":
            raise Unavailable("it needs an extra")

    world.subject = Toy(lacking)
    report = world.run()
    assert findings(report) == []
    assert {row.status for row in rows(report, "qnx")} == {"not run"}
    assert tier(report) == (3, False)


def test_a_loose_tolerance_needs_a_reason():
    with pytest.raises(HarnessError, match="give its reason"):
        Tolerance(1e-9)


def test_binding_behaviours_cannot_be_exempted():
    with pytest.raises(HarnessError, match="row_order"):
        Entry("qnx", [], Case("small"), {"row_order": "No."})


def test_a_measure_without_an_entry_fails(world):
    world.inventory = world.inventory.only(["stress"])
    assert [(finding.kind, finding.measure) for finding in findings(world.run())] == [("no entry", "qnx")]


def test_a_replay_gives_the_live_result_and_says_it_is_recorded(world):
    live = world.run()
    world.record()
    world.live = {}
    replayed = world.run()
    assert rows(replayed, "stress") == [replace(row, source="recorded") for row in rows(live, "stress")]
    assert replayed.references["peer"].version == "1"
    assert [finding.kind for finding in findings(world.run(required=["peer"]))] == ["missing reference"]


def test_a_recording_of_a_changed_fixture_is_an_error(world):
    world.record()
    world.live = {}
    world.edit_fixture("small", data=world.inventory.fixtures["small"].data + 1)
    assert {(row.status, row.trouble) for row in rows(world.run(), "qnx", fixture="small")} == {
        ("errored", "stale")
    }


def test_a_recording_of_another_version_is_an_error(world):
    world.live["peer"].version = "0.9"
    world.record()
    assert "recorded from version 0.9, but 1 is pinned" in findings(world.run())[0].message


def test_a_crashing_reference_is_reported_and_the_run_goes_on(world):
    world.live["peer"] = Toy(lambda request, _: 1 / (len(request.data) - 20) and None)
    report = world.run()
    [row] = rows(report, "qnx", reference="peer", fixture="small")
    assert (row.status, row.blame, row.trouble) == ("errored", "reference", "raised")
    assert rows(report, "qnx", reference="peer", fixture="large", status="agrees")


def unsupported(*_):
    raise Unsupported("not today")


@pytest.mark.parametrize(
    ("twist", "status", "trouble"),
    [
        (lambda _, answer: replace(answer, value=np.nan), "errored", "unexpected NaN"),
        (lambda _, answer: replace(answer, value=[1, 2]), "errored", "wrong shape"),
        (lambda _, answer: replace(answer, local=[1, 2]), "errored", "wrong shape"),
        (lambda _, answer: replace(answer, value="high"), "errored", "malformed"),
        (lambda _, answer: replace(answer, value=None), "errored", "malformed"),
        (lambda _, answer: replace(answer, value=10**400), "errored", "malformed"),
        (lambda _, answer: replace(answer, extras=[1]), "errored", "malformed"),
        (lambda *_: 10**400, "errored", "malformed"),
        (lambda *_: "high", "errored", "malformed"),
        (lambda _, answer: replace(answer, value=np.inf), "disagrees", ""),
        (lambda *_: Answer(refused="no"), "disagrees", ""),
        (lambda _, answer: replace(answer, noise="hello"), "agrees", "noise"),
        (unsupported, "unsupported", ""),
    ],
)
def test_a_misbehaving_subject_gets_that_outcome_for_that_case(world, twist, status, trouble):
    world.complete = False
    world.subject = Toy(lambda request, answer: len(request.data) == 20 and twist(request, answer))
    report = world.run()
    assert rows(report, "qnx", fixture="small", status=status, trouble=trouble)
    assert {row.status for row in rows(report, "qnx", fixture="medium")} == {"agrees"}


def test_a_known_divergence_keeps_both_values_and_the_judge(world):
    [entry] = world.run().divergences
    assert (entry.status, entry.expected) == ("known divergence", 0.5)
    assert entry.subject == pytest.approx(entry.judge)


@pytest.mark.parametrize(
    ("side", "twist", "kind", "words"),
    [
        ("peer", None, "divergence changed", "has disappeared"),
        ("peer", shifted("stress", 0.1, points=3), "divergence changed", "has changed from 0.5"),
        ("subject", peer_fault, "disagrees", "peer gives the same"),
    ],
)
def test_a_known_divergence_fails_when_either_side_moves(world, side, twist, kind, words):
    if side == "peer":
        world.live["peer"] = Toy(twist)
    else:
        world.subject = Toy(twist)
    finding = findings(world.run())[0]
    assert finding.kind == kind
    assert words in finding.message


def test_the_wording_of_a_refusal_does_not_decide_the_kind_of_finding(world):
    world.subject = Toy(lambda *_: Answer(refused="a known divergence has no value"))
    assert {finding.kind for finding in findings(world.run())} == {"disagrees", "behaviour"}


def test_a_divergence_excuses_only_the_cases_it_covers(world):
    world.live["peer"] = Toy(lambda *pair: peer_fault(*pair) or shifted("stress", 0.1)(*pair))
    world.inventory = replace(world.inventory, divergences=[replace(DIVERGENCE, covers=cases("small"))])
    statuses = {
        row.fixture: row.status for row in rows(world.run(), "stress", reference="peer", quantity="value")
    }
    assert (statuses["small"], statuses["medium"]) == ("known divergence", "disagrees")


def jittered(salt, bias=0.0, spread=0.01):
    def twist(request, answer):
        if "seed" in request.options and answer.value is not None:
            noise = np.random.default_rng([salt, request.options["seed"]]).standard_normal()
            return Answer(answer.value + bias + spread * noise)

    return Toy(twist)


@pytest.mark.parametrize(
    ("subject", "failing"),
    [(jittered(1), set()), (jittered(1, bias=0.03), {"value"}), (jittered(1, spread=0.3), {"spread"})],
)
def test_seeded_measures_are_compared_as_distributions(world, subject, failing):
    world.subject, world.live["peer"] = subject, jittered(2)
    world.edit_witness("qnx", "peer", seeds=20)
    report = world.run()
    assert {row.quantity for row in rows(report, "qnx", status="disagrees")} == failing
    assert "statistical" in rows(report, "qnx", reference="peer", fixture="small")[0].marks
    assert tier(report) == ((3, False) if failing else (1, True))
    for row in rows(report, "qnx", reference="peer", fixture="small"):
        assert row.status in ("within statistical band", "disagrees")
        assert (row.error, row.digits) == (abs(row.subject - row.expected) / max(1, row.expected), None)


@pytest.mark.parametrize(
    ("ours", "theirs", "status"),
    [(5e-5, -5e-5, "within tie interval"), (2e-4, 0, "disagrees"), (0, 2e-4, "disagrees")],
)
def test_an_ambiguous_case_holds_both_sides_to_the_tie_interval(world, ours, theirs, status):
    def bounded(request, answer):
        return answer.value and replace(answer, bounds={"value": (answer.value - 1e-4, answer.value + 1e-4)})

    world.live = {"naive": Toy(bounded), "peer": Toy(shifted("qnx", theirs))}
    world.subject = Toy(shifted("qnx", ours))
    world.edit_witness("qnx", "peer", cases=[Case("small", {"k": 3}, ambiguous=True)])
    [row] = rows(world.run(), "qnx", reference="peer")
    assert (row.status, row.marks, row.band) == (status, ("interval",), pytest.approx(2e-4))
    assert (row.error, row.digits) == (pytest.approx(abs(ours - theirs), rel=1e-3), None)


def on_other_input(change):
    return lambda request, _: compute(change(request))


@pytest.mark.parametrize(
    ("behaviour", "twist"),
    [
        ("range", shifted("qnx", 1)),
        ("contract", lambda _, answer: answer.value and replace(answer, local=answer.local / 2)),
        ("row_order", lambda request, answer: shifted("qnx", 1e-6 * request.data[0, 0])(request, answer)),
        ("rigid_motion", on_other_input(lambda request: replace(request, layout=request.layout[:, :1]))),
        ("far_origin", on_other_input(lambda request: replace(request, data=request.data.astype("f4")))),
        ("joint_scale", on_other_input(lambda request: replace(request, data=np.tanh(request.data)))),
        ("layout_scale", on_other_input(lambda request: replace(request, layout=np.tanh(request.layout)))),
        ("identity", shifted("qnx", -1e-6)),
        ("noise", lambda _, answer: answer.value and replace(answer, value=1 - answer.value)),
        ("chance", lambda _, answer: answer.value and replace(answer, chance=0.12)),
    ],
)
def test_each_behaviour_check_can_fail(world, behaviour, twist):
    def status():
        behaviours = world.run().measures["qnx"].behaviours
        return next(each.status for each in behaviours if each.name == behaviour)

    assert status() == "holds"
    world.subject = Toy(lambda request, answer: request.measure == "qnx" and twist(request, answer))
    assert status() == "fails"


def test_an_exemption_that_is_no_longer_true_fails(world):
    world.edit("qnx", exempt={"rigid_motion": "It used to depend on the axes."})
    assert "the exemption is stale" in findings(world.run())[0].message


def test_filters_narrow_the_run_and_reject_unknown_names(world):
    with pytest.raises(HarnessError, match=r"No measure matches 'strss'\. Try one of: stress"):
        world.inventory.select(["strss"])
    world.inventory = world.inventory.select(["q*"], ["peer"], ["small"])
    report = world.run()
    assert list(report.measures) == ["qnx"]
    assert {(row.reference, row.fixture) for row in rows(report, "qnx")} == {("peer", "small")}
    assert report.run.filtered


@pytest.mark.parametrize("filters", [{"references": ["naive"]}, {"fixtures": ["small"]}])
def test_part_of_a_measures_evidence_gives_no_tier(world, filters):
    world.inventory = world.inventory.select(**filters)
    report = world.run()
    assert tier(report) == (None, False)
    for name, text in render_reports(report).items():
        assert ("partial run" if name == "badge.svg" else "no tiers are given") in text
        assert "at tier" not in text
        assert "No outside implementation agrees" not in text


def test_a_filter_on_measures_keeps_their_tiers(world):
    world.inventory = world.inventory.select(["qnx"])
    assert tier(world.run()) == (1, False)
