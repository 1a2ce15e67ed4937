from dataclasses import replace

import numpy as np

from indicatrix_conformance.fault_search.fuzz import find_disagreement, freeze
from indicatrix_conformance.fixtures import load_fixtures
from indicatrix_conformance.inventory import with_fuzz_finds
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.transport.connection import connect
from tests.conformance.toy import Toy, shifted


def test_fuzzing_shrinks_a_failure_into_a_fixture_that_then_fails_the_run(world, tmp_path):
    def wrong_on_duplicates(request, answer):
        return len(np.unique(request.data, axis=0)) < len(request.data) and shifted("stress", 0.1)(
            request, answer
        )

    world.subject = Toy(wrong_on_duplicates)
    assert findings(world.run()) == []
    entry = world.inventory.entries["stress"]
    result = find_disagreement(entry, world.opened(), connect(Toy()).ask, examples=50, seed=0)
    assert len(result.request.data) == 3
    name = freeze(result.request, result.message, tmp_path / "found").name
    fixtures = {**world.inventory.fixtures, **load_fixtures(tmp_path / "found")}
    world.inventory = replace(world.inventory, fixtures=fixtures)
    world.edit("stress", witnesses=with_fuzz_finds(entry, fixtures).witnesses)
    assert name in findings(world.run())[0].message
