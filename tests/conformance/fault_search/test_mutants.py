from indicatrix_conformance.entries import cases
from indicatrix_conformance.fault_search.mutants import plant_faults
from tests.conformance.toy import Toy, shifted


def outcomes(world, measure):
    planted = plant_faults(world.inventory, world.inventory.entries[measure], world.opened(), world.sources())
    return {result.variant: result.outcome for result in planted}


def test_planted_faults_are_caught_and_harmless_changes_told_apart(world):
    found = outcomes(world, "qnx")
    assert {found[name] for name in ("k_plus_one", "own_neighbour", "local_out_of_order", "float32")} == {
        "caught"
    }
    assert found["spaces_swapped"] == "is equivalent"
    assert outcomes(world, "stress")["spaces_swapped"] == "caught"


def test_a_missing_fixture_leaves_a_survivor(world):
    assert outcomes(world, "qnx")["undefined_as_zero"] == "caught"
    for reference in world.live:
        world.edit_witness("qnx", reference, cases=cases("small", "medium", "large", k=3))
    assert outcomes(world, "qnx")["undefined_as_zero"] == "survived"


def test_faults_are_not_planted_in_a_failing_subject(world):
    world.subject = Toy(shifted("qnx", 0.1))
    assert outcomes(world, "qnx") == {"the unchanged subject": "already fails"}
