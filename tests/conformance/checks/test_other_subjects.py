"""What a subject other than Indicatrix is asked, told, and allowed to expect."""

from types import SimpleNamespace

import numpy as np
import pytest

from indicatrix_conformance import Unavailable, Unsupported
from indicatrix_conformance.checks.expected import read_expected
from indicatrix_conformance.cli.options import Run
from indicatrix_conformance.entries import Case, cases
from indicatrix_conformance.render.console import print_summary
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.report.model import ExpectedDivergence
from indicatrix_conformance.storage import HarnessError
from indicatrix_conformance.testing import assert_conforms
from indicatrix_conformance.transport.connection import connect
from indicatrix_conformance.variants import VARIANTS
from indicatrix_conformance.wire import decode_reply
from tests.conformance.toy import Toy, rows, shifted


@pytest.fixture(autouse=True)
def _outsider(world):
    world.complete = False


def with_variant(name):
    wrong = next(each for each in VARIANTS if each.name == name).planted(connect(Toy()).ask)
    return Toy(lambda request, _: wrong(request))


@pytest.mark.parametrize(
    ("measure", "name"),
    [
        ("qnx", "own_neighbour"),
        ("qnx", "k_plus_one"),
        ("qnx", "normaliser_too_small"),
        ("stress", "spaces_swapped"),
        ("stress", "no_square_root"),
        ("stress", "float32"),
    ],
)
def test_a_known_variant_is_named(world, measure, name):
    world.subject = with_variant(name)
    assert world.run().measures[measure].variant.name == name


def test_counting_the_point_itself_is_named_when_really_done(world):
    def counts_itself(request, _):
        if request.measure == "qnx" and request.layout.any():
            k = request.options["k"]
            spaces = (request.data, request.layout)
            h, g = (np.linalg.norm(points[:, None] - points, axis=2).argsort()[:, :k] for points in spaces)
            return np.mean([len(set(a) & set(b)) / k for a, b in zip(h, g, strict=True)])

    world.subject = Toy(counts_itself)
    assert "counts the point itself" in world.run().measures["qnx"].variant.does


def test_an_unknown_fault_gets_no_name(world):
    world.subject = Toy(shifted("qnx", 0.0123))
    assert world.run().measures["qnx"].variant is None


def test_an_expected_divergence_passes_until_it_changes_or_goes(world):
    expected = [ExpectedDivergence("qnx", "Ours counts the point.", "own_neighbour")]
    world.subject = with_variant("own_neighbour")
    report = world.run(expected=expected)
    assert findings(report) == []
    assert rows(report, "qnx", status="known divergence")
    assert report.measures["qnx"].tier == 3
    world.subject = with_variant("k_plus_one")
    assert findings(world.run(expected=expected))
    world.subject = Toy()
    assert [finding.kind for finding in findings(world.run(expected=expected))] == ["divergence changed"]


def test_only_supported_cases_are_asked(world):
    grid = np.array([[x, y] for x in range(3) for y in range(3)], dtype=float)
    world.edit_fixture("three", data=grid, layout=grid[::-1] ** 2)
    optional = [
        *cases("three", k=2, order="input"),
        *cases("small", k=3, metric="cosine"),
        Case("small", {"k": 3}, "sparse"),
    ]
    world.edit_witness("qnx", "peer", cases=[*optional, *cases("medium", k=3, order="input")])

    def asked(*supports):
        world.subject = Toy(supports=supports)
        return {
            (row.fixture, row.setting) for row in rows(world.run(), "qnx", reference="peer", status="agrees")
        }

    assert asked() == {("medium", "k=3 order=input")}
    assert asked("order=input", "metric=cosine", "form=sparse") - asked() == {
        (c.fixture, c.setting) for c in optional
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[divergence]]", "Begin it with: format = 1"),
        ('format = 1\n[[divergence]]\nmeasure = "qnx"', "needs measure and cause"),
        ('format = 1\n[[divergences]]\nmeasure = "qnx"', "may hold only"),
        ("format = ", "cannot be read as TOML"),
    ],
)
def test_a_bad_file_of_expected_divergences_is_refused(tmp_path, text, words):
    (tmp_path / "expected.toml").write_text(text)
    with pytest.raises(HarnessError, match=words):
        read_expected(tmp_path / "expected.toml")


def test_a_misspelt_measure_gets_the_nearest_name(world):
    world.subject = Toy(measures=("strss",))
    with pytest.raises(HarnessError, match=r"offers strss, but the measures to check include stress\.$"):
        world.run()


def test_a_file_in_place_of_a_module_is_explained():
    with pytest.raises(HarnessError, match=r"without \.py"):
        Run(subject="mine.py:Subject").perform()


def test_a_baseline_cannot_go_with_filters(tmp_path):
    with pytest.raises(HarnessError, match="a whole run"):
        assert_conforms(Toy(), measures="qnx", baseline=tmp_path)


def test_only_numbers_pass_for_numbers():
    assert [decode_reply({"value": value}).kind for value in (True, "0.3")] == ["malformed"] * 2
    assert decode_reply({"value": "-inf"}).value == -np.inf


@pytest.mark.parametrize("unused", [False, "", None])
def test_unused_members_of_a_struct_do_not_hide_the_value(unused):
    answer = decode_reply({"value": 0.5} | dict.fromkeys(("refused", "unsupported", "error"), unused))
    assert (answer.value, answer.refused) == (0.5, None)
    assert decode_reply({"value": None, "refused": ""}).refused == ""


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ([], "The command is empty"),
        ("", "must have the form module:object"),
        ("node mine.mjs", "in a list of words"),
        (len, "has no method describe"),
        (SimpleNamespace(describe=Toy().describe), "has no method compute"),
        (SimpleNamespace(describe=dict, compute=len), "describe returned dict, not a Description"),
        (Toy(measures="stress"), "\"measures\" is 'stress', but must be a list"),
        (Toy(supports="default-k"), "\"supports\" is 'default-k', but must be a list"),
        (Toy(supports=("order=imput",)), "lists 'order=imput' in `supports`"),
    ],
)
def test_what_is_no_subject_is_refused_and_never_replaced_by_indicatrix(subject, words):
    with pytest.raises(HarnessError, match=words):
        assert_conforms(subject, measures="stress", fixtures="wine_pca")


@pytest.mark.parametrize("timeout", [0, -1, np.inf, np.nan])
def test_a_timeout_must_be_a_time(timeout):
    with pytest.raises(HarnessError, match="positive, finite"):
        assert_conforms(Toy(), timeout=timeout)


@pytest.mark.parametrize("error", [Unavailable, Unsupported])
@pytest.mark.parametrize("refuses", [False, True])
def test_a_subject_that_gives_no_score_does_not_pass(world, error, refuses):
    def declining(_, answer):
        if not (refuses and answer.refused):
            raise error("not yet")

    world.subject = Toy(declining)
    assert [finding.message for finding in findings(world.run())] == [
        f"no score of {measure} was compared: not yet" for measure in ("stress", "qnx")
    ]


def test_a_filter_may_keep_only_refusals(world):
    world.inventory = world.inventory.select(fixtures=["spot"])
    assert findings(world.run()) == []


def test_an_idle_expectation_cannot_hide_behind_its_namesake(world):
    world.subject = with_variant("own_neighbour")
    busy, idle = (
        ExpectedDivergence("qnx", "Ours.", "own_neighbour", fixtures) for fixtures in (["*"], ["none"])
    )
    assert [finding.kind for finding in findings(world.run(expected=[idle, busy]))] == ["divergence changed"]


def test_a_measure_that_is_not_offered_is_named(world, capsys):
    world.subject = Toy(measures=("stress", "qxn"))
    report = world.run()
    assert findings(report)[0].message.endswith("has no conformance entry; is it qnx?")
    print_summary(report)
    assert "not checked: qnx." in capsys.readouterr().out
