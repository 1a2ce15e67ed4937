"""The harness on the real catalogue, with Indicatrix and the worked examples as subjects."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import indicatrix as ix
from indicatrix_conformance.cli import main
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.testing import assert_conforms

ROOT = Path(__file__).parents[3]
INVENTORY = load_inventory()

TAMPERED = """
import dataclasses
import indicatrix as ix
from indicatrix.subject import Subject

def off(*inputs, right=ix.pearson_r, **options):
    score = right(*inputs, **options)
    return dataclasses.replace(score, value=score.value + 1e-6)

ix.pearson_r = off
"""


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def test_the_harness_loads_neither_indicatrix_nor_numba():
    loaded = "import sys, indicatrix_conformance.cli, indicatrix_conformance.testing; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", loaded], capture_output=True, text=True, check=True
    ).stdout
    assert not {"indicatrix", "numba"} & set(modules.split())


def test_every_measure_has_an_entry():
    assert {name for name, measure in ix.MEASURES.items() if measure.built_in} <= set(INVENTORY.entries)


def test_an_error_of_one_millionth_fails_the_replay_outside_a_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tampered.py").write_text(TAMPERED)
    result = run(
        "verify",
        "--subject",
        "tampered:Subject",
        "-m",
        "pearson_r",
        "-m",
        "stress",
        "-f",
        "blobs*",
        "-o",
        "out",
    )
    assert result.exit_code == 1
    assert result.output.endswith("FAILED: pearson_r\n")
    report = json.loads((tmp_path / "out/verification.json").read_text("utf-8"))
    assert {(row["source"], row["status"]) for row in report["measures"]["stress"]["comparisons"]} == {
        ("recorded", "agrees")
    }


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["verify", "-m", "strss"], "Try one of: stress"),
        (["verify", "--subject", "a:b", "--command", "c"], "not both"),
        (["verify", "--subject", "mine"], "module:object"),
        (["verify", "--command", "no-such-program"], "cannot run no-such-program"),
        (["verify", "--live"], "from a checkout"),
        (["guard"], "Run `accept` once"),
    ],
)
def test_bad_input_exits_with_2(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert result.exit_code == 2
    assert words in result.output


def test_a_short_fuzz_finds_nothing(tmp_path):
    # Hypothesis borrows constants from whatever is imported, so only a fresh process repeats a seed.
    arguments = ["fuzz", "--examples", "20", "--seed", "0", "--save-to", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", "indicatrix_conformance", *arguments], capture_output=True, text=True
    )
    assert done.stdout.endswith("PASSED\n"), done.stdout + done.stderr


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_pydrmetrics_is_diagnosed_and_then_accepted_as_expected():
    pytest.importorskip("pyDRMetrics")
    from examples.pydrmetrics.subject import Subject as Theirs

    with pytest.raises(AssertionError, match=r"qnx matches an implementation that is too large by N/\(N-1\)"):
        assert_conforms(Theirs, measures="qnx", fixtures="blobs_*")
    report = assert_conforms(Theirs, expected="examples/pydrmetrics/expected.toml")
    assert report["measures"]["residual_variance"]["variant"]["does"] == "counts the diagonal"


@pytest.mark.skipif(shutil.which("node") is None, reason="node is not on the PATH")
def test_javascript_gets_the_same_report_and_guard(tmp_path):
    subject = ("--command", "node examples/javascript/stress.mjs", "--reports", tmp_path)
    assert "+ stress is new, at tier 1" in run("accept", *subject).output
    accepted = (tmp_path / "baseline.json").read_bytes()

    halved = tmp_path / "halved.mjs"
    halved.write_text(
        (ROOT / "examples/javascript/stress.mjs").read_text().replace("Math.sqrt(", "0.5 * Math.sqrt(")
    )
    result = run("guard", "--command", f"node '{halved}'", "--reports", tmp_path, "-o", tmp_path)
    assert result.exit_code == 1
    assert "tier dropped: stress was at tier 1" in result.output
    assert 'failures="1"' in (tmp_path / "junit.xml").read_text("utf-8")
    assert (tmp_path / "baseline.json").read_bytes() == accepted
