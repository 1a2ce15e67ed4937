"""The generated fixtures, and the faults that only they can show."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import indicatrix as ix
from indicatrix.subject import Subject
from indicatrix_conformance import Answer, Description, Request, wire
from indicatrix_conformance.checks.verification import offered
from indicatrix_conformance.generated import RECIPES, load_generated
from indicatrix_conformance.generated.draws import Draws
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.testing import assert_conforms, run_conformance
from indicatrix_conformance.transport import subjects
from indicatrix_conformance.transport.connection import connect
from indicatrix_conformance.transport.questions import subject_questions
from indicatrix_conformance.transport.sources import Source

INVENTORY = load_inventory()
GENERATED = {name: INVENTORY.fixtures[name] for name in RECIPES}


def test_the_generator_gives_the_published_words_of_splitmix64():
    assert Draws(0).words(3).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@pytest.mark.parametrize("name", GENERATED)
def test_a_recipe_makes_the_bytes_that_were_pinned_and_ties_only_where_it_says(name):
    fixture = GENERATED[name]
    assert fixture.summary() == fixture.pinned
    if not fixture.has_ties:
        for points in (fixture.data, fixture.layout):
            points = points / np.abs(points).max()
            assert np.diff(np.sort(cdist(points[list(fixture.rows[:8])], points))).all()


def test_a_changed_recipe_is_stale():
    fixture = load_generated()["narrow_counts"]
    assert replace(fixture, recipe=fixture.recipe._replace(seed=0)).stale


def cases_for(*supports, measure="trustworthiness", inventory=INVENTORY):
    facts = Subject().describe().measures
    subject = subjects.Subject(Description("mine", "1", [measure], supports), None, facts)
    return [question.case for question in subject_questions(offered(inventory, subject), measure).values()]


@pytest.mark.parametrize("supports", [(), ("*",), ("order=input", "metric=cosine")])
def test_a_subject_that_does_not_ask_gets_no_generated_fixture_and_none_is_made(supports):
    fresh = load_inventory()
    assert not {case.fixture for case in cases_for(*supports, inventory=fresh)} & set(GENERATED)
    assert not any("made" in vars(fresh.fixtures[name]) for name in GENERATED)


def test_a_subject_gets_only_the_generated_cases_that_it_asks_for():
    plain = [case for case in cases_for("points=5000") if case.fixture in GENERATED]
    assert max(len(GENERATED[case.fixture].layout) for case in plain) == 4200
    assert not any(GENERATED[case.fixture].has_ties or case.call != "function" for case in plain)
    assert not any({"sample", "workers"} & set(case.options) for case in plain)
    sampled = [case for case in cases_for("points=5000", "sample", "order=input") if "sample" in case.options]
    assert [case.label for case in sampled] == ["large_plane k=15 order=input sample=60"]


class Pearson:
    """A third party's code, which owes nothing to Indicatrix. It is off by 1e-6 where `wrong` says."""

    def __init__(self, wrong, supports=("points=5000", "sample", "order=input")):
        self.wrong, self.supports = wrong, supports

    def describe(self):
        return Description("theirs", "1", ["pearson_r"], self.supports)

    def compute(self, request):
        n = len(request.data)
        rows = np.array(request.rows) if "sample" in request.options else np.arange(n)
        h, g = (
            self.distances(points - points.mean(axis=0), rows) for points in (request.data, request.layout)
        )
        return np.corrcoef(h, g)[0, 1] + 1e-6 * self.wrong(request)

    @staticmethod
    def distances(points, rows):
        squares = (points**2).sum(axis=1)
        others = rows[:, None] != np.arange(len(points))
        return np.sqrt((squares[rows, None] + squares - 2 * points[rows] @ points.T)[others])


CONDITIONS = {
    "past 4,000 points": ("large_plane", lambda request: len(request.data) > 4000),
    "large and wide": (
        "large_wide",
        lambda request: len(request.data) > 4000 and request.data.shape[1] > 500,
    ),
    "a large wide layout": (
        "large_wide_layout",
        lambda request: len(request.layout) > 4000 and request.layout.shape[1] > 100,
    ),
    "under sample=": ("large_plane", lambda request: "sample" in request.options),
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_an_error_of_one_millionth_fails_a_third_party(condition):
    fixture, wrong = CONDITIONS[condition]
    rows = run_conformance(Pearson(wrong), fixtures=[fixture, "wine_pca"])["measures"]["pearson_r"][
        "comparisons"
    ]
    failed = [row for row in rows if row["status"] == "disagrees"]
    assert {row["fixture"] for row in failed} == {fixture}
    assert [row["error"] for row in failed] == pytest.approx([1e-6] * len(failed), rel=1e-4)
    assert condition != "under sample=" or all("sample=" in row["setting"] for row in failed)


def test_kinds_of_case_that_need_generated_fixtures_are_refused_without_points():
    with pytest.raises(ValueError, match="Add points=N"):
        run_conformance(Pearson(None, ("sample",)))


# No witness reaches these: ripser is too slow on the wide layout, and zadu has no `sample`.
UNWITNESSED = {
    "a large wide layout": {"topological_h1"},
    "under sample=": {"class_angular_distortion", "clustering_agreement", "gap_index"},
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_every_measure_that_takes_such_input_has_a_recorded_score_to_hold_it_to(condition):
    applies = {
        "large and wide": lambda measure: "data" in measure.needs,
        "a large wide layout": lambda measure: measure.layout_dimensions is None,
        "under sample=": lambda measure: measure.sampling != "none",
    }.get(condition, lambda _: True)
    lacking = {name for name, measure in ix.MEASURES.items() if measure.built_in and applies(measure)}
    for name in sorted(lacking):
        for witness in INVENTORY.entries[name].witnesses:
            meeting = [
                case for case in witness.cases if CONDITIONS[condition][1](INVENTORY.request(name, case))
            ]
            if meeting and name in lacking and not witness.seeds and witness.tolerance.limit < 1e-6:
                replies = Source(INVENTORY, INVENTORY.references[witness.reference]).replies(name)
                answers = [replies[case.plain.label] for case in meeting]
                if any(each.value is not None or each.local is not None for each in answers):
                    lacking.discard(name)
    assert lacking == UNWITNESSED.get(condition, set())


@pytest.mark.parametrize("quantity", ["value", "local", "stderr"])
def test_at_100_000_points_the_score_its_rows_and_its_error_are_each_held(quantity):
    class Off(Subject):
        def compute(self, request):
            answer = super().compute(request)
            # The transcription has no score for all 100,000 points, so only the contract can catch that one.
            if len(request.data) < 100_000 or (quantity == "stderr") != ("sample" in request.options):
                return answer
            return replace(answer, **{quantity: getattr(answer, quantity) + 1e-6})

    with pytest.raises(AssertionError, match="contract" if quantity == "value" else quantity):
        assert_conforms(Off, measures="qnx", fixtures="huge_plane")


def test_the_rows_sent_with_a_sample_are_the_anchors_that_indicatrix_draws():
    case = next(case for case in cases_for("*", "points=5000") if case.label.endswith("input sample=60"))
    request = INVENTORY.request("trustworthiness", case)
    assert tuple(ix.qnx(request.data, request.layout, **case.options).rows) == request.rows


def test_without_dask_its_cases_are_not_run():
    script = """
import sys
sys.modules["distributed"] = None
from indicatrix.subject import Subject
from indicatrix_conformance.testing import run_conformance
stress = run_conformance(Subject, measures="stress", fixtures="wide_near_ties")["measures"]["stress"]
print({row["status"] for row in stress["comparisons"] if "dask" in row["setting"]})
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
        == "{'not run'}\n"
    )


def test_a_matrix_travels_once_to_a_peer_that_keeps_it_and_cannot_be_spoilt_there():
    request = INVENTORY.request("stress", INVENTORY.entries["stress"].probe)
    request = replace(request, data=GENERATED["narrow_counts"].data)
    sent, kept = [], {}
    first, second = (wire.encode_request(request, True, sent) for _ in range(2))
    assert second["data"] == {"key": 0}
    wire.decode_request(first, kept).data[:] = 0
    assert np.array_equal(wire.decode_request(second, kept).data, request.data)
    assert "key" not in wire.encode_request(request, True)["data"]


def test_a_peer_that_was_started_again_is_sent_its_matrices_again(tmp_path):
    (tmp_path / "fragile.py").write_text(
        "import os\nfrom indicatrix_conformance import Description\nclass Subject:\n"
        "    def describe(self): return Description('fragile', '1', ['stress'])\n"
        "    def compute(self, request): return os._exit(1) if request.options else request.data.sum()\n"
    )
    fixture = GENERATED["narrow_counts"]
    request = Request("stress", fixture.data, fixture.layout)
    with connect("fragile:Subject", folder=tmp_path) as peer:
        replies = [peer.ask(each) for each in (request, request.with_options(crash=True), request)]
    assert [reply.value for reply in replies if isinstance(reply, Answer)] == [fixture.data.sum()] * 2
