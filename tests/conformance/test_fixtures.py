import numpy as np

from indicatrix_conformance.fixtures import load_fixtures, save_fixture
from indicatrix_conformance.protocol import input_hash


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
