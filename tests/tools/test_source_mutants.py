import json

import numpy as np
import pytest

from indicatrix_conformance import Answer
from indicatrix_conformance.protocol import Failure
from tools.numerical_code import INDICATRIX, NumericalCode
from tools.source_mutants.dependents import Dependents
from tools.source_mutants.edits import mutants_in, mutants_of, shuffled
from tools.source_mutants.survivors import Excuse, complaint, read_excuses, score
from tools.source_mutants.trial import Result, change_between

CAMPAIGN = """
import json, sys
from pathlib import Path
from tests.conformance.toy import World
from tools.numerical_code import NumericalCode
from tools.source_mutants import trial
from tools.source_mutants.campaign import Campaign
from tools.source_mutants.edits import mutants_of
from tools.source_mutants.survivors import Excuse
from tools.source_mutants.tasks import Verification

package, build, wanted = Path(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])
sys.path.insert(0, str(package.parent))
trial.LEAST_PATIENCE = 0.5
world, code = World(build), NumericalCode(package)
world.record()
verification = Verification(world.inventory.only(["stress"]), "toykit.subject:Subject")
campaign = Campaign(code, verification, build, 100.0)
results = {}
for ending, test in wanted.items():
    (mutant,) = [each for each in mutants_of(code) if each.name.endswith(ending)]
    results[ending] = vars(campaign.result(mutant, Excuse("", test)))
print(json.dumps(results))
"""

UNREACHED, WIDE_ONLY = "value > 1e+300 -> value >= 1e+300", "value *= 1.0 | 1.0 -> 1.0 * 1.001"
HARMLESS = "1.0 | -> pass"
# The harmless one comes first and fills the cache, from which the kernel's mutants must not be served.
OUTCOMES = {
    HARMLESS: "survived",
    "POWER = 2 | 2 -> 3": "disagreed",
    "range(points.shape[1]) -> range(1, points.shape[1])": "disagreed",
    "distances | for column in range(points.shape[1]) | 1 -> 2": "does not compile",
    "request.data.shape[1] > 10 | 1 -> 2": "raised",
    "rounds != 0 -> rounds == 0": "crashed",
    "rounds -= 1 | -> pass": "timed out",
    WIDE_ONLY: "survived",
    UNREACHED: "survived",
}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return tmp_path_factory.mktemp("build")


@pytest.fixture(scope="module")
def results(toykit, build, run_python):
    test = toykit.parent / "test_toykit.py"
    test.write_text(
        "from toykit.subject import overflows\ndef test_edge():\n    assert not overflows(1e300)\n"
    )
    wanted = dict.fromkeys(OUTCOMES, "") | {UNREACHED: str(test), WIDE_ONLY: str(test)}
    found = json.loads(run_python(CAMPAIGN, toykit, build, json.dumps(wanted)))
    return {name: Result(**fields) for name, fields in found.items()}


def test_each_kind_of_mutant_meets_its_end(results):
    assert {name: result.outcome for name, result in results.items()} == OUTCOMES


def test_a_probe_shows_the_change_that_no_case_does(results):
    assert "probe" in results[WIDE_ONLY].changes
    assert results[HARMLESS].passed
    assert not results[HARMLESS].changes


def test_no_task_runs_for_code_that_none_reaches(results):
    assert results[UNREACHED].passed == []


def test_a_named_test_counts_only_if_it_fails(results):
    assert results[UNREACHED].failed_test
    assert not results[WIDE_ONLY].failed_test


def test_a_second_run_resumes_from_the_stored_results(results, toykit, build, run_python):
    (file,) = [each for each in build.rglob("source_mutants/*/*.json") if '"crashed"' in each.read_text()]
    file.write_text(file.read_text().replace("the process ended", "it was stored"))
    again = json.loads(run_python(CAMPAIGN, toykit, build, json.dumps({"rounds != 0 -> rounds == 0": ""})))
    assert "it was stored" in again["rounds != 0 -> rounds == 0"]["detail"]


def test_an_edit_affects_its_users_and_no_other_kernel(toykit):
    code = NumericalCode(toykit)
    (mutant,) = [each for each in mutants_of(code) if "POWER = 2" in each.name]
    names = "kernels.POWER", "kernels.term", "kernels.distances", "subject.Subject"
    assert Dependents(code).affected_by(mutant) == {f"toykit.{name}" for name in names}
    assert Dependents(code).readers_of(mutant) == {"toykit.kernels.term"}


def test_edits_change_only_their_own_place():
    text = "def f(é, b):\n    c = é < b\n    c = é * b[:c]\n    raise ValueError(1)\n"
    assert {each.applied_to(text).removeprefix("def f(é, b):\n") for each in mutants_in("f.py", text)} == {
        f"    {first}\n    {second}\n    raise ValueError(1)\n"
        for first, second in (
            ("c = (é <= b)", "c = é * b[:c]"),
            ("c = é < b", "c = (é / b[:c])"),
            ("c = é < b", "c = é * b[:((c) - 1)]"),
            ("c = é < b", "pass"),
        )
    }


def test_a_sample_keeps_its_order_when_other_mutants_go(toykit):
    mutants = mutants_of(NumericalCode(toykit))
    assert shuffled(mutants[5:], 1) == [each for each in shuffled(mutants, 1) if each in mutants[5:]]
    assert shuffled(mutants, 1) != shuffled(mutants, 2)


def test_the_real_mutants_have_distinct_names_that_include_every_listed_survivor():
    names = [each.name for each in mutants_of(INDICATRIX)]
    assert len(set(names)) == len(names)
    assert read_excuses().keys() - set(names) == set()


@pytest.mark.parametrize(
    ("after", "change"),
    [
        (Answer(4.0, [1, np.nan]), 0),
        (Answer(5.0, [1, np.nan]), 0.25),
        (Answer(4.0, [1, 0]), np.inf),
        (Answer(4.0, [1]), np.inf),
        (Answer(refused="no"), np.inf),
        (Failure("raised", ""), np.inf),
    ],
)
def test_what_counts_as_a_change(after, change):
    assert change_between(Answer(4.0, [1, np.nan]), after) == change


@pytest.mark.parametrize(
    ("result", "excuse", "owed"),
    [
        (Result("disagreed"), None, ""),
        (Result("disagreed"), Excuse("harmless"), "is listed as a survivor"),
        (Result(), None, "Add a case, or the reason"),
        (Result(), Excuse("harmless"), ""),
        (Result(changes="a probe"), Excuse("harmless"), "changes a probe"),
        (Result(changes="a probe"), Excuse("too large", "test_a.py"), "passes test_a.py"),
        (Result(changes="a probe", failed_test="test_a.py"), Excuse("too large", "test_a.py"), ""),
    ],
)
def test_what_a_survivor_owes(result, excuse, owed):
    assert owed in complaint(result, excuse)
    assert bool(complaint(result, excuse)) == bool(owed)


def test_an_unexplained_survivor_counts_against_the_verification():
    results = {"a": Result("crashed"), "b": Result(), "c": Result(), "d": Result("does not compile")}
    assert "Of the other 2, the verification caught 1 (50.0%)" in " ".join(
        score(results, {"b": Excuse("why")})
    )
