from indicatrix_conformance.guard.drift import drift_findings
from tests.conformance.toy import Toy, peer_fault, shifted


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
