"""Made-up implementations go through the real suite, and come out as what they are."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from field.implementations import IMPLEMENTATIONS, Implementation
from field.judging import Suite
from field.recordings import UNRECORDED, Answers, read_recording, write_recording
from field.table import Outcome
from indicatrix_conformance import Answer, Description, Request, Unavailable
from indicatrix_conformance.protocol import Failure


class Stress:
    """Right, but for squares that overflow. `factor` plants a fault in the definition."""

    def __init__(self, factor=1.0):
        self.factor = factor

    def describe(self):
        return Description("toy", "1", ["stress"])

    def compute(self, request):
        h, g = pdist(request.data), pdist(request.layout)
        with np.errstate(all="ignore"):
            return Answer(self.factor * np.sqrt(((h - g) ** 2).sum() / (h**2).sum()))


def toy(adapter, version="1"):
    return Implementation("toy", "Toy", version, "Python", "https://example.org", adapter)


@pytest.fixture
def scratch(suite, tmp_path):
    return Suite(suite.inventory, suite.own, tmp_path)


def test_a_run_is_recorded_and_replays_alike(scratch):
    column = scratch.run(toy(Stress()))
    assert column.cells["stress"].outcomes == {
        "definition": Outcome.PASSES,
        "robustness": Outcome.ONLY_UNITS,
        "conventions": Outcome.DIFFERS,
    }
    found = column.cells["stress"].differences[0].confirmation
    assert (found.points, found.gives) == (3, "NaN")
    assert found.cured
    assert scratch.replay(toy(("no-such-program",))) == column


def test_a_fault_in_the_definition_is_shown_on_three_points(scratch):
    cell = scratch.run(toy(Stress(1.1))).cells["stress"]
    found = cell.differences[0].confirmation
    assert cell.outcomes["definition"] == Outcome.FAILS
    h, g = pdist(found.input["data"]), pdist(found.input["layout"])
    assert len(h) == 3
    assert found.exact == pytest.approx(np.linalg.norm(h - g) / np.linalg.norm(h))
    assert found.gives == pytest.approx(1.1 * found.exact)


@pytest.mark.parametrize("judged", [None, 99.0])
def test_a_failure_is_no_fault_if_the_judge_is_silent_or_alone(scratch, monkeypatch, judged):
    monkeypatch.setattr("field.faults.exact_score", lambda request: judged)
    assert scratch.run(toy(Stress(1.1))).cells["stress"].outcomes["definition"] == Outcome.UNCONFIRMED


def test_what_did_not_run_does_not_pass(scratch):
    assert not scratch.replay(toy(Stress())).cells
    scratch.run(toy(Stress()))
    assert not scratch.replay(toy(Stress(), version="2")).cells

    write_recording(
        toy(""), replace(read_recording(toy(""), scratch.recordings), answers={}), scratch.recordings
    )
    column = scratch.replay(toy(Stress()))
    assert column.unrecorded > 10
    assert set(column.cells["stress"].outcomes.values()) == {Outcome.UNCHECKED}


@pytest.mark.parametrize(
    ("broken", "why"),
    [
        (toy(Stress(), "2"), "version 1 is installed, but 2 is pinned"),
        (toy((sys.executable, "-c", "")), "ended"),
    ],
)
def test_a_run_that_cannot_start_keeps_the_recording(scratch, broken, why):
    column = scratch.run(toy(Stress()))
    with pytest.raises(Unavailable, match=why):
        scratch.run(broken)
    assert scratch.replay(toy(Stress())) == column


@pytest.mark.parametrize(
    ("name", "barred"), [("sklearn", {"sklearn"}), ("coranking", {"coranking", "dimred"})]
)
def test_none_is_judged_by_its_own_answers(suite, name, barred):
    def witnesses(inventory):
        return {each.reference for entry in inventory.entries.values() for each in entry.witnesses}

    assert barred <= witnesses(suite.inventory)
    assert not barred & witnesses(suite.cases_for(IMPLEMENTATIONS[name]))


def test_an_answer_is_replayed_across_last_bits_but_no_further():
    points = np.random.default_rng(0).normal(size=(5, 2))
    live = Answers({}, lambda request: Answer(0.5, local=np.ones(5)))
    live(Request("stress", points, points))
    replay = Answers(live.asked)
    assert replay(Request("stress", np.nextafter(points, 9), points)).value == 0.5
    assert replay(Request("stress", points * (1 + 1e-8), points)) == UNRECORDED
    assert isinstance(replay(Request("stress", points, points, options={"k": 1})), Failure)
