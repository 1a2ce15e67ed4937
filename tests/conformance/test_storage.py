"""The stored formats. Version 0.1.0 wrote released/ from the toy world; banded/ is cut from its report."""

import json
import lzma
import math
from dataclasses import replace
from pathlib import Path

import pytest

from indicatrix_conformance.checks.expected import read_expected
from indicatrix_conformance.fixtures import FIXTURES, FixtureSummary
from indicatrix_conformance.guard.baseline import baseline_of, read_baseline
from indicatrix_conformance.guard.regressions import guard_findings, regressions
from indicatrix_conformance.render.page import read_report, render_reports
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.report.model import Comparison
from indicatrix_conformance.storage import HarnessError, from_json, read_json, to_json, write_json
from indicatrix_conformance.transport.recordings import Recording
from tests.conformance.toy import FACTS, Toy, shifted

RELEASED = Path(__file__).parent / "released"


def test_a_file_of_another_format_is_refused(tmp_path):
    (tmp_path / "future.json").write_text('{"format": 2}')
    with pytest.raises(HarnessError, match="has format 2, but this version reads 1"):
        read_json(tmp_path / "future.json", dict, "a dict")


@pytest.mark.parametrize("run", ["accepted", "failing"])
def test_a_released_report_and_its_baseline_open_whole(run, tmp_path):
    report = read_report(RELEASED / run / "verification.json")
    for name, record in [
        ("verification.json", report),
        ("baseline.json", baseline_of(report)),
        ("baseline.json", read_baseline(RELEASED / run)),
    ]:
        write_json(tmp_path / name, record)
        again, released = (
            json.loads((folder / name).read_text("utf-8")) for folder in (tmp_path, RELEASED / run)
        )
        # The tests below cover the comparisons under a band, whose meaning changed.
        for result in [*again["measures"].values(), *released["measures"].values()]:
            rows = result["comparisons"]
            if name == "verification.json":
                result["comparisons"] = [row for row in rows if "band" not in row]
            else:
                result["comparisons"] = {key: row for key, row in rows.items() if row[4:5] != [True]}
        assert again == released | {"format": 2, "upgraded_from": 1}


def test_released_banded_comparisons_get_their_own_outcome_and_their_real_error():
    report = read_report(RELEASED / "banded/verification.json")
    banded = [row for row in report.measures["qnx"].comparisons if row.band is not None]
    assert {row.status for row in banded} == {"within tie interval"}
    [lattice] = [row for row in banded if (row.reference, row.fixture) == ("coranking", "lattice")]
    assert (lattice.error, lattice.digits) == (pytest.approx(0.869 - 0.850, abs=1e-3), None)
    seeded = report.measures["steadiness"].comparisons
    assert {row.status for row in seeded if row.band is not None} == {"within statistical band"}
    assert read_baseline(RELEASED / "banded") == baseline_of(report)


def test_a_folder_accepted_by_the_released_version_passes_the_guard(world):
    world.inventory = replace(world.inventory, recordings=RELEASED / "recordings")
    world.live, world.complete, world.subject = {}, False, Toy(shifted("qnx", 0.01, points=20))
    world.edit_witness("stress", "peer", limited_to="on round layouts")
    report = world.run(expected=read_expected(RELEASED / "expected.toml"))
    assert report.measures["stress"].tier == 2
    assert guard_findings(report, RELEASED / "accepted", FACTS) == []


def test_a_released_report_has_the_findings_that_it_had():
    report = read_report(RELEASED / "failing/verification.json")
    expected = (RELEASED / "failing/findings.txt").read_text("utf-8").splitlines()
    assert list(map(str, findings(report))) == expected


def test_released_recordings_and_expected_divergences_still_meet_their_baseline(world):
    world.inventory = replace(world.inventory, recordings=RELEASED / "recordings")
    world.live, world.complete, world.subject = {}, False, Toy(shifted("qnx", 0.01, points=20))
    report = world.run(expected=read_expected(RELEASED / "expected.toml"))
    assert findings(report) == []
    assert list(regressions(read_baseline(RELEASED / "accepted"), report)) == []
    assert report.expected == read_report(RELEASED / "accepted/verification.json").expected


def test_a_released_recording_is_written_again_byte_for_byte(tmp_path):
    released = RELEASED / "recordings/peer/stress.json.xz"
    write_json(tmp_path / "again.json", read_json(released, Recording, "a recording"))
    assert (tmp_path / "again.json").read_bytes() == lzma.decompress(released.read_bytes())


def test_the_fixtures_descriptions_are_written_again_byte_for_byte(tmp_path):
    for path in FIXTURES.glob("*.json"):
        write_json(tmp_path / path.name, read_json(path, FixtureSummary, "a description"))
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_a_fresh_report_renders_as_it_will_when_read_back(world, tmp_path):
    world.subject = Toy(shifted("qnx", math.inf, points=20))
    report = world.run()
    write_json(tmp_path / "report.json", report)
    assert render_reports(read_report(tmp_path / "report.json")) == render_reports(report)


def test_nan_infinity_and_no_value_stay_apart():
    stored = to_json(Comparison("peer", "small", "", "live", subject=-math.inf, expected=math.nan))
    assert (stored["subject"], stored["expected"], stored["error"]) == ("-inf", None, None)
    row = from_json(Comparison, stored)
    assert (row.subject, row.error, row.band) == (-math.inf, None, None)
    assert math.isnan(row.expected)


@pytest.mark.parametrize("name", ["accepted/baseline.json", "recordings/peer/qnx.json.xz"])
def test_a_file_of_another_kind_is_refused(name):
    with pytest.raises(HarnessError, match="is not a verification report"):
        read_report(RELEASED / name)
