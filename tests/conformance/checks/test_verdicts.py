"""Which level a case or a failure belongs to, and what follows from that."""

from dataclasses import replace
from fnmatch import filter as matching

import numpy as np
import pytest

from indicatrix_conformance import Answer
from indicatrix_conformance.catalogue.concerns import FIXTURE_CONCERNS
from indicatrix_conformance.checks.concerns import concern_of
from indicatrix_conformance.entries import Case, Tolerance, Witness, cases
from indicatrix_conformance.fixtures import Fixture
from indicatrix_conformance.guard.baseline import baseline_of
from indicatrix_conformance.guard.regressions import guard_findings, regressions
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.precision import rounding_limit, widened
from indicatrix_conformance.render.page import render_reports, write_reports
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.report.model import ExpectedDivergence
from indicatrix_conformance.storage import write_json
from tests.conformance import toy
from tests.conformance.checks.test_other_subjects import with_variant
from tests.conformance.toy import FACTS, Toy, compute, peer_fault, rows, shifted

FIXTURES = load_inventory().fixtures
GRID = np.array([[x, y] for x in range(5) for y in range(5)], dtype=float)


@pytest.fixture(autouse=True)
def _outsider(world):
    world.complete = False


def add(world, name, data, layout, **options):
    """Give qnx a case on a new fixture."""
    fixtures = {**world.inventory.fixtures, name: Fixture(name, data, layout, catches="a toy's slip")}
    world.inventory = replace(world.inventory, fixtures=fixtures)
    witness = Witness("naive", cases(name, k=3, **options))
    world.edit("qnx", witnesses=[*world.inventory.entries["qnx"].witnesses, witness])


def add_offset(world):
    large = world.inventory.fixtures["large"]
    add(world, "far", large.data[:25] + 1e9, large.layout[:25])


def in_single(request, _=None):
    single = {name: getattr(request, name).astype("f4") for name in ("data", "layout")}
    answer = compute(replace(request, **single))
    return answer if answer.refused else replace(answer, value=np.float32(answer.value))


def verdicts(report, measure="qnx"):
    return tuple(report.measures[measure].verdicts.values())


def causes(report, fixture):
    return {(row.level, row.cause) for row in rows(report, "qnx", fixture=fixture) if row.cause}


@pytest.mark.parametrize(
    ("case", "concern"),
    [
        (Case("wine_pca", {"k": 88}), "ordinary inputs"),
        (Case("wine_pca", {"k": 89}), "default or largest k"),
        (Case("wine_pca"), "default or largest k"),
        (Case("lattice", {"k": 5}), "order of ties"),
        (Case("iris_pca", {"k": 5}, ambiguous=True), "ordinary inputs"),
        (Case("large_offset", {"k": 5}), "large offsets"),
        (Case("distant_layout", {"k": 5}), "large offsets"),
        (Case("tiny_units", {"k": 5}), "extreme units"),
        (Case("wide_huge_units", {"k": 5}), "extreme units"),
        (Case("near_ties", {"k": 5}), "near ties"),
        (Case("singletons", {"k": 5}), "degenerate inputs"),
    ],
)
def test_a_cases_concern_follows_from_its_fixture_and_options(case, concern):
    assert concern_of(case, FIXTURES[case.fixture], {"k", "order"}) == concern


def test_every_declared_pattern_matches_a_fixture():
    assert not [
        each for listed in FIXTURE_CONCERNS.values() for each in listed if not matching(FIXTURES, each)
    ]


def test_a_failure_under_an_offset_leaves_the_definition_and_the_tier_alone(world):
    add_offset(world)
    world.subject = Toy(shifted("qnx", -0.2, points=25))
    report = world.run()
    assert (verdicts(report), report.measures["qnx"].tier) == (("passes", "fails", "passes"), 1)
    assert {finding.level for finding in findings(report)} == {"robustness"}
    lenient = world.run(level="definition")
    assert findings(lenient) == []
    for name, text in render_reports(lenient).items():
        assert ("definition only" if name == "badge.svg" else "large offsets") in text
        assert "No outside implementation agrees" not in text


def test_indicatrix_itself_is_held_to_every_level(world):
    add_offset(world)
    world.complete, world.subject = True, Toy(shifted("qnx", -0.2, points=25))
    report = world.run(level="definition")
    assert findings(report)
    assert report.measures["qnx"].tier == 3


def test_a_fault_everywhere_fails_the_definition_and_leaves_robustness_undecided(world):
    add_offset(world)
    world.subject = Toy(shifted("qnx", -0.0123))
    report = world.run(level="definition")
    assert verdicts(report)[:2] == ("fails", "undecided")
    assert findings(report)


@pytest.mark.parametrize(
    ("twist", "fixture", "level", "cause"),
    [
        (lambda _, answer: answer.refused and Answer(1.0), "spot", "conventions", "has no score"),
        (lambda _, answer: answer.refused and 1 / 0, "spot", "conventions", "has no score"),
        (lambda r, _: len(r.data) == 20 and Answer(refused="no"), "small", "conventions", "refuses"),
        (lambda *_: Answer(refused="no"), "small", "definition", "refuses"),
        (lambda r, _: len(r.data) == 20 and 1 / 0, "small", "definition", "crashes"),
        (shifted("qnx", -1e-9, points=20), "small", "robustness", "rounding"),
        (shifted("qnx", -1e-6, points=20), "small", "definition", "another value"),
    ],
)
def test_each_kind_of_failure_has_its_level(world, twist, fixture, level, cause):
    world.subject = Toy(twist)
    [(found_level, found_cause)] = causes(world.run(), fixture)
    assert (found_level, cause in found_cause) == (level, True)


def test_a_behaviour_check_takes_its_level_from_the_case_that_it_fails_on(world):
    add_offset(world)
    world.subject = Toy(shifted("qnx", 5, points=25))
    report = world.run(level="definition")
    failed = {
        (each.name, each.level, each.fixture) for each in report.measures["qnx"].behaviours if each.cause
    }
    assert failed == {("range", "robustness", "far"), ("contract", "robustness", "far")}
    assert findings(report) == []


def later_row_wins(request, _):
    if len(request.data) == len(GRID):
        answer = compute(request.with_rows(np.arange(len(GRID))[::-1]))
        return replace(answer, local=answer.local[::-1])


@pytest.mark.parametrize(
    ("twist", "level"),
    [(later_row_wins, "conventions"), (lambda r, _: len(r.data) == len(GRID) and Answer(0.01), "definition")],
)
def test_ties_excuse_only_what_another_order_of_ties_can_give(world, twist, level):
    add(world, "grid", GRID, GRID * [1, 0.5], order="input")
    world.subject = Toy(twist)
    assert {found for found, _ in causes(world.run(), "grid")} == {level}


def test_no_evidence_on_the_definition_is_no_pass(world):
    add_offset(world)
    world.inventory = world.inventory.select(["qnx"], fixtures=["far"])
    assert findings(world.run()) == []
    assert [finding.kind for finding in findings(world.run(level="definition"))] == ["nothing compared"]


def test_a_reference_that_fails_is_no_verdict_on_the_subject_but_fails_any_run(world):
    world.live["peer"] = Toy()
    report = world.run(level="definition")
    assert (verdicts(report, "stress")[0], report.measures["stress"].tier) == ("passes", 1)
    assert [finding.kind for finding in findings(report)] == ["divergence changed"]


def test_single_precision_passes_once_it_is_declared(world):
    world.subject = Toy(in_single)
    assert verdicts(world.run(), "stress") != ("passes", "not checked", "passes")
    world.subject = Toy(in_single, precision="float32")
    assert findings(world.run(level="definition")) == []


@pytest.mark.parametrize("points", [3, 1797, 100_000])
def test_no_allowance_for_single_precision_reaches_one_in_n(points):
    assert widened(Tolerance(), "float32", points).limit <= rounding_limit("float32", points) <= 0.1 / points


def test_single_precision_sets_aside_only_what_it_cannot_decide(world):
    add_offset(world)
    blur = 1e-9 * np.random.default_rng(0).standard_normal((2, *GRID.shape))
    add(world, "near_ties", GRID + blur[0], GRID * [1, 0.5] + blur[1])
    add(
        world, "vast", 1e60 * world.inventory.fixtures["small"].data, world.inventory.fixtures["small"].layout
    )
    world.subject = Toy(in_single, precision="float32")
    report = world.run()
    for fixture in ("near_ties", "vast"):
        assert all("cannot decide" in row.note for row in rows(report, "qnx", fixture=fixture))
    # Centring first would have kept the digits.
    assert causes(report, "far") == {("robustness", "large offsets")}


def test_a_failure_on_a_ledger_case_is_the_subjects_own(world):
    world.subject = Toy(peer_fault)
    report = world.run()
    [row] = rows(report, "stress", fixture="three")
    assert (row.subject, row.expected, row.divergence) == (0.5, pytest.approx((32 / 26) ** 0.5), "")
    assert row.error > 0.5
    assert [entry.status for entry in report.divergences] == ["known divergence"]
    excused = world.run(expected=[ExpectedDivergence("stress", "Ours too.", fixtures=("three",))])
    assert (findings(excused), verdicts(excused, "stress")[0]) == ([], "as expected")
    assert 'class="tag disagrees"' not in render_reports(excused)["verification.html"]


@pytest.mark.parametrize("sizes", [{30}, {30, 40}])
def test_a_variant_is_not_named_on_one_fixture_or_against_a_right_answer(world, sizes):
    wrong = with_variant("normaliser_too_small")
    world.subject = Toy(lambda request, _: len(request.data) in sizes and wrong.compute(request))
    assert world.run().measures["qnx"].variant is None
    # The subject's own word for it is enough.
    expected = [ExpectedDivergence("qnx", "Ours.", "normaliser_too_small")]
    assert not rows(world.run(expected=expected), "qnx", status="disagrees")


def test_a_seeded_measure_is_checked_without_a_tie_order(world, monkeypatch):
    monkeypatch.setitem(toy.FACTS, "qnx", FACTS["qnx"] | {"seeded": True})
    world.edit_witness("qnx", "peer", seeds=3)
    world.subject = Toy(supports=())
    report = world.run()
    assert (findings(report), verdicts(report)[0]) == ([], "passes")
    world.subject = Toy(shifted("qnx", -0.1), supports=())
    assert verdicts(world.run())[0] == "fails"


def test_a_guard_on_the_definition_still_holds_what_passed_at_other_levels(world):
    add_offset(world)
    sound = world.run(level="definition")
    world.subject = Toy(shifted("qnx", -0.2, points=25))
    spoilt = world.run(level="definition")
    assert "on far" in next(regressions(baseline_of(sound), spoilt)).message
    assert list(regressions(baseline_of(spoilt), spoilt)) == []


def test_a_case_that_a_new_release_begins_to_ask_does_not_fail_someone_elses_guard(world):
    add(world, "grid", GRID, GRID * [1, 0.5], order="input")
    world.record()
    world.subject = Toy(later_row_wins, supports=())
    old = world.run()
    write_json(world.folder / "baseline.json", baseline_of(old))
    write_reports(replace(old, run=replace(old.run, libraries={"indicatrix": "0.0.1"})), world.folder)
    world.subject = Toy(later_row_wins, supports=("order=input",))
    assert findings(new := world.run())
    assert guard_findings(new, world.folder, FACTS) == []
