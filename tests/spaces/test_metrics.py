import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist, squareform

import indicatrix as ix
from indicatrix.inputs.matrix import as_matrix
from indicatrix.kernels.scratch import Scratch
from indicatrix.spaces.metrics import space_for
from indicatrix.sweep.block import Distances
from tests.samples import blobs, order_by

N = 90
ROWS = np.arange(N)
MEASURES = ["core", "auc_log_rnx", "sammon_stress", "spearman_rho", "nerv"]


def mostly_zero(width, whole):
    random = np.random.default_rng(width)
    values = random.integers(1, 4, size=(N, width)) if whole else random.gamma(2, size=(N, width))
    present = random.random((N, width)) < 0.15
    present[ROWS, ROWS % width] = True
    table = values * present * 1.0
    table[-5:] = table[:5]
    return table


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine", "correlation"])
@pytest.mark.parametrize("width", [12, 150])
@pytest.mark.parametrize("whole", [True, False])
def test_dense_and_sparse_give_scipys_distances_and_the_same_ranks(metric, width, whole):
    table = mostly_zero(width, whole)
    expected = cdist(table, table, metric.replace("manhattan", "cityblock"))
    dense, thin = (
        space_for(as_matrix(form(table), "data"), ROWS, metric) for form in (np.array, sparse.csc_matrix)
    )
    exact = dense.distances(ROWS)
    np.testing.assert_allclose(exact, expected, rtol=1e-12, atol=1e-14)
    for space in (dense, thin):
        assert np.array_equal(space.distances(ROWS), exact)
        assert space.relative_error_bound == pickle.loads(pickle.dumps(space)).relative_error_bound
        assert np.array_equal(space.pairs(ROWS, ROWS[::-1]), exact[ROWS, ROWS[::-1]])
        np.testing.assert_allclose(
            Distances(space, ROWS, Scratch()).values, exact, rtol=space.relative_error_bound
        )
        assert np.array_equal(Distances(space, ROWS, Scratch()).order, order_by(exact))


def test_angles_between_counts_tie_exactly_when_they_tie_on_paper():
    table = mostly_zero(12, whole=True)
    dots = (table @ table.T).astype(int)
    found = space_for(as_matrix(table, "data"), ROWS, "cosine").distances(ROWS)
    on_paper = [Fraction(int(dots[i, j]) ** 2, int(dots[i, i] * dots[j, j])) for i in ROWS for j in ROWS]
    assert len(set(zip(on_paper, found.ravel(), strict=True))) == len(set(on_paper))


def test_cosine_keeps_its_digits_between_nearly_parallel_rows():
    angles = 1e-9 * np.array([0, 1, 3, 7, 15, 31, 63])
    assert ix.auc_log_rnx(
        np.column_stack([np.cos(angles), np.sin(angles)]), angles, metric="cosine"
    ).value == pytest.approx(1)


def test_cosine_sees_angles_and_euclidean_does_not():
    angles, radii = np.radians([0, 10, 30, 70, 100, 165]), np.array([1, 9, 1, 9, 1, 9])
    data = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    assert ix.trustworthiness(data, angles, k=1, metric="cosine").value == 1
    assert ix.trustworthiness(data, angles, k=1).value == pytest.approx(0.75)


@pytest.mark.parametrize(
    "metric", ["euclidean", "cosine", "cityblock", "chebyshev", "seuclidean", "mahalanobis"]
)
def test_a_metric_scores_as_its_precomputed_distances_do(metric):
    data, layout, labels = blobs(N)
    expected = ix.evaluate(data, layout, labels, MEASURES, metric=metric)
    for table in (cdist(data, data, metric), pdist(data, metric))[metric in ("seuclidean", "mahalanobis") :]:
        report = ix.evaluate(table, layout, labels, MEASURES, metric="precomputed")
        for name, score in expected.items():
            assert report[name].value == pytest.approx(score.value, rel=1e-9), name


def test_a_callable_is_a_metric():
    data, layout, _ = blobs(40)
    own = ix.stress(data, layout, metric=lambda a, b: np.abs(a - b).max())
    assert own.value == ix.stress(data, layout, metric="chebyshev").value


@pytest.mark.parametrize("width", [8, 100])
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "precomputed"])
def test_a_memory_mapped_float32_file_scores_as_its_float64_copy(tmp_path, width, metric):
    data, layout, _ = blobs(N, width)
    np.save(
        tmp_path / "data.npy", (cdist(data, data) if metric == "precomputed" else data).astype(np.float32)
    )
    mapped = np.load(tmp_path / "data.npy", mmap_mode="r")
    first, second = (
        ix.evaluate(form, layout, metric=metric) for form in (mapped, np.array(mapped, dtype=float))
    )
    assert [score.value for score in first.values()] == [score.value for score in second.values()]


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        ("cosine", "1 of the data's rows are all zero, the first being row 3"),
        ("correlation", "are constant, the first being row 3"),
        ("euclidian", "metric='euclidian' is not known"),
        ("pdist", "metric='pdist' is not known"),
        (lambda a, b: np.nan, "gives nan between rows"),
    ],
)
def test_a_metric_that_cannot_serve_is_refused(metric, message):
    data, layout, _ = blobs(20)
    data[3] = 0
    with pytest.raises(ix.InputError, match=message):
        ix.trustworthiness(data, layout, metric=metric)


@pytest.mark.parametrize("metric", ["seuclidean", "mahalanobis"])
@pytest.mark.parametrize("units", [1e-170, 1e160, [1e9, 1, 1e-3]])
def test_standardised_metrics_ignore_the_columns_units(metric, units):
    table = np.random.default_rng(0).normal(size=(N, 3))
    space = space_for(as_matrix(table * units, "data"), ROWS, metric)
    np.testing.assert_allclose(squareform(space.distances(ROWS), checks=False), pdist(table, metric), 1e-10)
    table[:, 1] = 0.1
    with pytest.raises(ix.InputError, match="column 1 is constant"):
        ix.rnx(table, table[:, 0], metric=metric)


@pytest.mark.parametrize("k", [10, 45, 65])
def test_a_dense_neighbour_graph_is_refused_however_many_neighbours_it_has(k):
    table = np.random.default_rng(0).normal(size=(N, 5))
    distances = cdist(table, table)
    near = distances.argsort().argsort() <= k
    with pytest.raises(ix.InputError, match="neighbour graph"):
        ix.rnx(distances * (near | near.T), table[:, :2], metric="precomputed")


def test_zeros_from_duplicates_or_rounding_are_no_neighbour_graph():
    line = np.random.default_rng(0).normal(size=(N, 1))
    for distances in (cdist(line, line).round(), cdist(line.round(), line.round())):
        assert (distances == 0).mean() > 0.2
        assert ix.rnx(distances, line, metric="precomputed").value > 0.3
