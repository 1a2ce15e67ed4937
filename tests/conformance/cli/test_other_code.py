"""Other people's code on the real catalogue, as its maintainers would check it."""

import shlex
import shutil
import subprocess

import numpy as np
import pytest

from indicatrix_conformance.testing import assert_conforms, run_conformance
from tests.conformance.cli.test_commands import ROOT, run

RELEASED = ROOT / "tests/conformance/released"
SKLEARN = "trustworthiness=sklearn.manifold:trustworthiness"


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_scikit_learn_passes_the_definition_and_fails_on_the_large_offset():
    pytest.importorskip("sklearn")
    result = run("verify", "--function", SKLEARN, "--level", "definition")
    assert result.exit_code == 0
    assert "trustworthiness passes fails fails 1 " in " ".join(result.output.split())
    assert "disagrees" not in result.output.splitlines()[1]
    example = result.output.partition("- large offsets:")[2]
    assert "three_offset (3 points, k=1): 0.666667, expected 1." in example
    again = run(*shlex.split(example.partition("$ indicatrix ")[2].splitlines()[0]))
    assert again.exit_code == 1
    assert "0.666667, expected 1." in again.output


def single_silhouettes(layout, labels):
    points = layout.astype(np.float32)
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    members = labels[:, None] == np.unique(labels)
    sums, sizes = apart @ members.astype(np.float32), members.sum(axis=0, dtype=np.float32)
    own = sums[members] / (members @ sizes - 1)
    other = np.where(members, np.inf, sums / sizes).min(axis=1)
    return np.nan_to_num((other - own) / np.maximum(other, own))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_float32_passes_the_definition_but_not_with_an_error_of_one_in_n():
    options = {"precision": "float32", "level": "definition"}
    result = assert_conforms({"silhouette": single_silhouettes}, **options)["measures"]["silhouette"]
    distant = [row for row in result["comparisons"] if row["fixture"] == "distant_layout"]
    assert {(row["status"], row["level"]) for row in distant} == {("disagrees", "robustness")}

    def slightly_off(layout, labels):
        return single_silhouettes(layout, labels).sum() / (len(layout) - 1)

    with pytest.raises(AssertionError, match="Definition: 1 fails"):
        assert_conforms({"silhouette": slightly_off}, fixtures="digits_tsne", **options)


def test_a_known_convention_is_named_and_passes_the_definition():
    def dunn(layout, labels):
        groups = [layout[labels == label] for label in np.unique(labels)]
        centroids = np.array([group.mean(axis=0) for group in groups])
        gaps = np.linalg.norm(centroids[:, None] - centroids, axis=2)[np.triu_indices(len(groups), 1)]
        return gaps.min() / max(np.linalg.norm(group[:, None] - group, axis=2).max() for group in groups)

    result = run_conformance({"dunn_index": dunn}, fixtures="wine_*")["measures"]["dunn_index"]
    assert result["variant"]["name"] == "centroid_separation"
    assert (result["verdicts"]["definition"], result["verdicts"]["conventions"]) == ("passes", "fails")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--function", "sklearn.manifold:trustworthiness"], "MEASURE=module:callable"),
        (["--function", "trustworthyness=a:b"], "Try one of: trustworthiness"),
        (["--function", "stress=no_such_module:stress"], "no_such_module is not installed"),
        (["--function", "stress=mine.py:stress"], "without .py"),
        (["--function", "stress=a:b", "--function", "stress=a:c"], "two functions for stress"),
        (["--function", "stress=a:b", "--command", "c"], "drop --subject or --command"),
    ],
)
def test_a_function_that_cannot_be_checked_exits_with_2(arguments, words):
    result = run("verify", *arguments)
    assert (result.exit_code, words in result.output) == (2, True), result.output


@pytest.mark.skipif(shutil.which("node") is None, reason="node is not on the PATH")
def test_the_javascript_example_passes_in_the_precision_that_it_declares():
    report = assert_conforms(["node", "examples/javascript/subject.mjs"])
    assert report["run"]["precision"] == "float32"
    assert set(report["measures"]["qnx"]["verdicts"].values()) == {"passes"}


def test_the_r_example_passes_the_definition():
    load = ["Rscript", "-e", "library(jsonlite); library(cluster)"]
    if shutil.which("Rscript") is None or subprocess.run(load, capture_output=True).returncode:
        pytest.skip("R with jsonlite and cluster is not installed")
    report = assert_conforms(["Rscript", "examples/r/subject.R"], level="definition")
    found = {name: list(result["verdicts"].values()) for name, result in report["measures"].items()}
    assert found == {name: ["passes", "fails", "fails"] for name in ("spearman_rho", "silhouette")}


def test_a_folder_that_the_released_version_accepted_passes_its_guard_and_can_be_published(tmp_path):
    pytest.importorskip("pyDRMetrics")
    folder, expected = RELEASED / "pydrmetrics", ("--expected", RELEASED / "pydrmetrics/expected.toml")
    subject = "--subject", "examples.pydrmetrics.subject:Subject"
    result = run("guard", *subject, *expected, "--reports", folder, "-o", tmp_path)
    assert result.exit_code == 0, result.output
    assert run("publish", folder / "verification.json", "-o", tmp_path).exit_code == 0
