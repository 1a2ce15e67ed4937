"""Mutants, fuzzing, drift, the export and the stored formats."""

import csv
import json
from dataclasses import replace

import jsonschema
import numpy as np
import pytest

from indicatrix_conformance import Request
from indicatrix_conformance.entries import cases
from indicatrix_conformance.export import write_export
from indicatrix_conformance.fault_search.fuzz import find_disagreement, freeze
from indicatrix_conformance.fault_search.mutants import plant_faults
from indicatrix_conformance.fixtures import load_fixtures, save_fixture
from indicatrix_conformance.guard.drift import drift_findings
from indicatrix_conformance.inventory import with_fuzz_finds
from indicatrix_conformance.protocol import input_hash
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.storage import HarnessError, read_json
from indicatrix_conformance.transport.connection import connect
from tests.conformance.toy import Toy, compute, peer_fault, shifted


def fates(world, measure):
    planted = plant_faults(world.inventory, world.inventory.entries[measure], world.opened(), world.sources())
    return {fate.variant: fate.outcome for fate in planted}


def test_planted_faults_are_caught_and_harmless_changes_told_apart(world):
    found = fates(world, "qnx")
    assert {found[name] for name in ("k_plus_one", "own_neighbour", "local_out_of_order", "float32")} == {
        "caught"
    }
    assert found["spaces_swapped"] == "is equivalent"
    assert fates(world, "stress")["spaces_swapped"] == "caught"


def test_a_missing_fixture_leaves_a_survivor(world):
    assert fates(world, "qnx")["undefined_as_zero"] == "caught"
    for reference in world.live:
        world.edit_witness("qnx", reference, cases=cases("small", "medium", "large", k=3))
    assert fates(world, "qnx")["undefined_as_zero"] == "survived"


def test_faults_are_not_planted_in_a_failing_subject(world):
    world.subject = Toy(shifted("qnx", 0.1))
    assert fates(world, "qnx") == {"the unchanged subject": "already fails"}


def test_fuzzing_shrinks_a_failure_into_a_fixture_that_then_fails_the_run(world, tmp_path):
    def wrong_on_duplicates(request, answer):
        return len(np.unique(request.data, axis=0)) < len(request.data) and shifted("stress", 0.1)(
            request, answer
        )

    world.subject = Toy(wrong_on_duplicates)
    assert findings(world.run()) == []
    entry = world.inventory.entries["stress"]
    hunt = find_disagreement(entry, world.opened(), connect(Toy()).ask, examples=50, seed=0)
    assert len(hunt.request.data) == 3
    name = freeze(hunt.request, hunt.message, tmp_path / "found").name
    fixtures = {**world.inventory.fixtures, **load_fixtures(tmp_path / "found")}
    world.inventory = replace(world.inventory, fixtures=fixtures)
    world.edit("stress", witnesses=with_fuzz_finds(entry, fixtures).witnesses)
    assert name in findings(world.run())[0].message


def test_drift_names_what_a_new_release_moved(world):
    world.record()
    live, world.live = world.live, {}
    before = world.run()
    world.live = live
    assert drift_findings(before, world.run())[0] == []
    live["peer"] = Toy(lambda *pair: peer_fault(*pair) or shifted("qnx", 0.01, points=20)(*pair), version="2")
    [moved], notes = drift_findings(before, world.run())
    assert moved.message.startswith("qnx value on small (k=3) against peer: it was")
    assert "peer: recorded from 1, ran 2, 1 moved" in notes


def test_the_export_fits_its_schema_and_is_enough_to_check_an_implementation(world, tmp_path):
    world.record()
    write_export(world.inventory, tmp_path)
    document = json.loads((tmp_path / "expected.json").read_text())
    jsonschema.validate(document, json.loads((tmp_path / document["$schema"]).read_text()))
    with (tmp_path / "expected.csv").open() as table:
        listed = list(csv.DictReader(table))
    assert len(listed) == 16
    for row in listed:
        files = document["fixtures"][row["fixture"]]["files"]
        data, layout = (
            np.loadtxt(tmp_path / files[part], delimiter=",", ndmin=2) for part in ("data", "layout")
        )
        answer = compute(Request(row["measure"], data, layout, options={"k": 3}))
        assert row["expected"] == ("refused" if answer.refused else repr(float(answer.value)))


def test_a_fixture_knows_when_its_numbers_were_changed(tmp_path):
    save_fixture("pair", [0, 1], [0, 2], ["a", "b"], catches="nothing", folder=tmp_path)
    assert not load_fixtures(tmp_path)["pair"].stale
    np.savez(tmp_path / "pair.npz", data=[[0.0], [1.0]], layout=[[0.0], [2.0]], labels=["a", "c"])
    assert load_fixtures(tmp_path)["pair"].stale


def test_the_hash_tells_shapes_apart():
    numbers = np.arange(4.0)
    assert input_hash(numbers.reshape(2, 2), numbers, None) != input_hash(
        numbers.reshape(4, 1), numbers, None
    )


def test_a_file_of_another_format_is_refused(tmp_path):
    (tmp_path / "future.json").write_text('{"format": 2}')
    with pytest.raises(HarnessError, match="has format 2, but this version reads 1"):
        read_json(tmp_path / "future.json")
