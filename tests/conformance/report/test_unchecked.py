from dataclasses import replace

import pytest

from indicatrix_conformance.entries import cases
from indicatrix_conformance.report.model import BranchCoverage
from indicatrix_conformance.report.summary import reach, supported_scores
from indicatrix_conformance.report.unchecked import gaps, general_limits
from tests.conformance.toy import Toy, shifted


def said(world):
    report = world.run()
    return " ".join(sentence for _, sentence in gaps(report.measures["qnx"], report))


@pytest.mark.parametrize(
    ("reference", "change", "words"),
    [
        ("peer", {"limited_to": "on discs"}, "Tier 1 is partial: peer witnesses it only on discs."),
        ("peer", {"marks": ("derived",)}, "All outside evidence is derived"),
        ("peer", {"marks": ("shared library",)}, "All outside evidence shares a library"),
        ("peer", {"quantities": ("value",)}, "Per-point values are compared with the transcription only."),
        ("peer", {"cases": cases("small", "medium", k=3)}, "Outside implementations reach only 30 points."),
        ("naive", {"quantities": ("value",)}, "compared with its own scores of shuffled layouts only"),
        ("naive", {"cases": cases("small", k=3, metric="cosine")}, "checks the option metric=cosine"),
        ("peer", {"cases": cases("small", k=3, order="input")}, "no outside witness of the default order"),
    ],
)
def test_a_gap_is_listed_when_the_results_have_it(world, reference, change, words):
    assert words not in said(world)
    world.edit_witness("qnx", reference, **change)
    assert words in said(world)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"quantities": ("value", "chance")}, "The chance level is compared with the transcription only."),
        ({"cases": cases("small", k=3, sample=10)}, "never compared as an estimate from a sample"),
    ],
)
def test_a_gap_leaves_the_list_when_a_case_fills_it(world, change, words):
    assert words in said(world)
    world.edit_witness("qnx", "peer", **change)
    assert words not in said(world)


def test_a_failing_measure_is_not_told_that_nobody_agrees(world):
    world.subject = Toy(shifted("qnx", 0.1, points=20))
    assert "fails some comparisons" in said(world)
    assert "No outside implementation" not in said(world)


def test_unreached_branches_are_counted_or_said_to_be_unmeasured(world):
    report = world.run()
    assert any("did not measure" in each for each in general_limits(report))
    measured = replace(report, coverage=BranchCoverage(7, 10, []))
    assert any("No case reaches 3 of the 10 branches" in each for each in general_limits(measured))


def test_the_verified_size_says_by_whom_and_whether_on_sampled_rows(world):
    world.edit_witness("qnx", "peer", cases=cases("small", k=3))
    report = world.run()
    result = report.measures["qnx"]
    found = reach(supported_scores(result), result, report)
    assert [(each.size, each.by) for each in found] == [(40, "naive"), (3, "naive, peer"), (2, "naive, peer")]
    sampled = [replace(row, sampled_rows=5) for row in supported_scores(result)]
    assert reach(sampled, result, report).points.by == "naive, on 5 sampled rows"
