import csv
import json

import jsonschema
import numpy as np

from indicatrix_conformance import Request
from indicatrix_conformance.export import write_export
from tests.conformance.toy import compute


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
