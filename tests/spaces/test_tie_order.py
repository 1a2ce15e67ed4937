import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

import indicatrix as ix
from indicatrix.inputs.matrix import as_matrix
from indicatrix.spaces.tie_order import Sorting, splitmix64
from tests.samples import blobs, coarse, same_bits


def test_the_fixed_permutation_comes_from_splitmix64():
    assert splitmix64(np.arange(2)).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize("width", [1, 3, 400])
def test_rows_sort_lexicographically(form, width):
    random = np.random.default_rng(width)
    table = (random.integers(-1, 2, size=(60, width)) * (random.random((60, width)) < 3 / width))[
        random.integers(60, size=200)
    ]
    sorting = Sorting.of(as_matrix(form(table), "data"))
    assert table[sorting.rows].tolist() == sorted(table.tolist())
    assert np.array_equal(sorting.repeats[1:], (np.diff(table[sorting.rows], axis=0) == 0).all(axis=1))


@pytest.mark.parametrize("form", [np.array, np.asfortranarray, sparse.csr_array])
@pytest.mark.parametrize(
    "values",
    [
        [-0.0, 0.0, 5e-324, -5e-324],
        [-1e308, -1, 1, 1e308],
        1e9 + 1.2e-7 * np.arange(500),
        -1 - 2e-16 * np.arange(9),
    ],
)
def test_last_bits_and_signs_sort_rightly_and_equal_rows_keep_their_order(form, values):
    table = np.random.default_rng(0).choice(values, size=(3000, 3))
    sorting = Sorting.of(as_matrix(form(table), "data"))
    assert np.array_equal(sorting.rows, np.lexsort(table.T[::-1]))
    assert np.array_equal(
        sorting.repeats[1:], (table[sorting.rows[1:]] == table[sorting.rows[:-1]]).all(axis=1)
    )


@pytest.mark.parametrize("width", [3, 100])
def test_the_way_an_array_lies_in_memory_changes_no_bit(width):
    data, layout, labels = blobs(90, width)
    data, layout = data.astype(np.float32), layout.astype(np.float32)
    expected = ix.evaluate(data.astype(float), layout.astype(float), labels, "all")
    for form in (np.asarray, lambda table: np.asfortranarray(table, dtype=float)):
        assert same_bits(expected, ix.evaluate(form(data), form(layout), labels, "all"))


@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
def test_shuffling_tied_rows_changes_no_score(metric):
    data, layout, labels = coarse(120, 5)
    layout, rows = np.round(layout), np.random.default_rng(0).permutation(120)
    given, moved = (cdist(d, d) if metric == "precomputed" else d for d in (data, data[rows]))
    before = ix.evaluate(given, layout, labels, "all", metric=metric)
    after = ix.evaluate(moved, layout[rows], labels[rows], "all", metric=metric)
    assert before.fingerprint == after.fingerprint
    assert {name: (s.value, s.chance) for name, s in before.items()} == {
        name: (s.value, s.chance) for name, s in after.items()
    }


def test_input_order_lets_rows_matter():
    data, layout, _ = coarse(120, 8)
    forward, backward = (ix.trustworthiness(data[::step], layout[::step], order="input") for step in (1, -1))
    assert forward.value != pytest.approx(backward.value)
