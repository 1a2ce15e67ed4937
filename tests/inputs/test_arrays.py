import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

import indicatrix as ix
from tests.samples import blobs, same_bits


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


FORMS = {
    "float32": lambda a: a.astype(np.float32),
    "float16": lambda a: a.astype(np.float16),
    "uint8": lambda a: a.astype(np.uint8),
    "big-endian": lambda a: a.astype(">f8"),
    "objects": lambda a: a.astype(object),
    "fortran": np.asfortranarray,
    "read-only": read_only,
    "strided": lambda a: np.repeat(a, 2, axis=1)[:, ::2],
    "list": lambda a: a.tolist(),
    "masked": np.ma.array,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("width", [5, 70])
def test_any_form_of_array_scores_as_float64_and_is_left_unchanged(form, width):
    random = np.random.default_rng(0)
    data, layout = (random.integers(256, size=(50, columns)).astype(float) for columns in (width, 2))
    given = form(data), form(layout)
    assert same_bits(ix.evaluate(*given), ix.evaluate(data, layout))
    assert np.array_equal(given[0], data)
    assert np.array_equal(given[1], layout)


def test_a_flat_layout_is_one_column():
    data, layout, _ = blobs(50)
    assert same_bits(ix.evaluate(data, layout[:, 0]), ix.evaluate(data, layout[:, :1]))


def test_a_sparse_matrix_with_repeated_entries_is_summed_and_left_unchanged():
    table = sparse.csr_matrix(([1.0, 2, 5, 9, 4], [0, 0, 1, 0, 1], [0, 2, 3, 5, 5]), shape=(4, 2))
    assert ix.stress(table, table.toarray()).value == 0
    assert table.nnz == 5


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, lambda a: np.ma.masked_invalid(a)])
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_is_located(form, value):
    data, layout, _ = blobs(50)
    data[17, 3] = value
    with pytest.raises(ix.InputError, match=r"data holds \S+ at row 17, column 3"):
        ix.evaluate(form(data), layout)


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (np.zeros((9, 2)), "layout has 9 rows but the data has 10"),
        (np.zeros((10, 2, 2)), r"shape \(10, 2, 2\)"),
        (np.zeros((10, 0)), "at least one column"),
        (np.zeros((1, 10)), "Transpose"),
        (np.zeros((10, 2), complex), "real numbers"),
        ([["a", "b"]] * 10, "real numbers"),
        ([[1, 2], [3]] * 5, "equal length"),
        ("layout.csv", "Load it first"),
        (None, "must be an array"),
        ({"pca": np.eye(10)}, "with compare"),
    ],
)
def test_a_malformed_layout_is_refused(layout, message):
    with pytest.raises(ix.InputError, match=message):
        ix.evaluate(blobs(10)[0], layout)


def test_a_matrix_that_may_hold_distances_is_ambiguous():
    data, layout, _ = blobs(30)
    distances = cdist(data, data, "cosine")
    with pytest.raises(ix.InputError, match='metric="precomputed"'):
        ix.trustworthiness(distances, layout)
    as_features, as_distances = (
        ix.stress(distances, layout, metric=m).value for m in ("euclidean", "precomputed")
    )
    assert as_distances == pytest.approx(ix.stress(data, layout, metric="cosine").value)
    assert as_features != pytest.approx(as_distances)


def neighbour_graph(distances):
    near = distances <= np.sort(distances, axis=1)[:, 3:4]
    return distances * (near | near.T)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda d: sparse.csr_array(neighbour_graph(d)), "sparse matrix"),
        (neighbour_graph, "neighbour graph"),
        (lambda d: np.exp(-d), "distance 0 from itself"),
        (np.triu, "symmetric"),
        (lambda d: -d, "never negative"),
        (lambda d: d[:, :-1], "N by N"),
        (lambda d: d[0], r"N\(N-1\)/2"),
        (lambda d: np.where(d == d.max(), np.inf, d), "inf at row"),
    ],
)
def test_a_table_that_is_not_of_distances_is_refused(spoil, message):
    data, layout, _ = blobs(30)
    with pytest.raises(ix.InputError, match=message):
        ix.trustworthiness(spoil(cdist(data, data)), layout, metric="precomputed")
