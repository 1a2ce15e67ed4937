"""Sums that read each pair once are those of whole rows, whoever computes them and whatever with."""

import threading
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_samples

import indicatrix as ix
from indicatrix import thresholds
from indicatrix.kernels.transpose import transpose
from indicatrix.spaces.differences import DifferenceSpace
from tests.samples import blobs, same_bits

BAND = thresholds.BAND_POINTS
SUMS = ["stress", "pearson_r", "sammon_stress", "curvilinear_stress", "kl_divergence", "silhouette"]


@pytest.mark.parametrize("shape", [(1, 9), (8, 8), (37, 21), (16, 45)])
def test_transposing(shape):
    table, out = np.random.default_rng(0).random(shape), np.empty(shape[::-1])
    transpose(table, out)
    assert np.array_equal(out, table.T)


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "manhattan"])
@pytest.mark.parametrize("n", [3 * BAND, 3 * BAND + 1, 1003])
def test_tiles_give_the_bits_of_whole_rows(n, metric):
    data, layout, labels = blobs(n, 20)
    tiled = ix.evaluate(data, layout, labels, SUMS, metric=metric)
    with_rows = ix.evaluate(data, layout, labels, [*SUMS, "auc_log_rnx"], metric=metric)
    assert all(same_bits(tiled[name], with_rows[name]) for name in SUMS)


@pytest.mark.parametrize("width", [8, 100])
def test_tiles_give_the_same_bits_on_any_threads_and_on_dask(width):
    from distributed import Client

    data, _, labels = blobs(1100, width)
    inputs = data, data[:, 1:], labels, [*SUMS, "average_between_within"]
    first, *others = (ix.evaluate(*inputs, workers=n) for n in (1, 2, 5))
    with Client(processes=False, dashboard_address=None, n_workers=1, threads_per_worker=2) as client:
        others.append(ix.evaluate(*inputs, executor=client))
    assert all(same_bits(first, other) for other in others)


def test_each_pair_off_the_diagonal_is_measured_once(monkeypatch):
    cells, fill = [], DifferenceSpace.fill_tile
    monkeypatch.setattr(
        DifferenceSpace, "fill_tile", lambda *given: cells.append(given[3].size) or fill(*given)
    )
    ix.stress(*blobs(3 * BAND)[:2])
    assert sum(cells) == 2 * 6 * BAND**2


@pytest.mark.parametrize("noise", [0, 1e-9, 1])
def test_a_tiny_stress_keeps_its_digits_across_bands(noise):
    data = blobs(3 * BAND + 1, 3)[0]
    layout = data + noise * np.random.default_rng(0).normal(size=data.shape)
    errors = squareform((pdist(data) - pdist(layout)) ** 2).sum(axis=1)
    score = ix.stress(data, layout)
    assert score.value == pytest.approx(np.sqrt(errors.sum() / 2 / (pdist(data) ** 2).sum()), rel=1e-6, abs=0)
    assert not noise or score.local == pytest.approx(errors / errors.sum(), rel=1e-5)


@pytest.mark.parametrize(
    "sizes",
    [
        (BAND, BAND, BAND),
        (1, 3 * BAND, 2),
        (BAND - 1, 2, BAND - 1, 1, BAND),
        (2,) * 600,
        (700, *(3,) * 90, 700),
    ],
)
def test_classes_may_begin_and_end_anywhere_among_the_bands(sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    layout = np.random.default_rng(0).normal(size=(len(labels), 2)) + labels[:, None] % 3
    distances, same = squareform(pdist(layout)), labels[:, None] == labels
    expected = silhouette_samples(distances, labels, metric="precomputed")
    assert ix.silhouette(layout, labels).local == pytest.approx(expected, abs=1e-13)
    within = distances[same].sum() / (same.sum() - len(labels))
    assert ix.average_between_within(layout, labels).value == pytest.approx(distances[~same].mean() / within)


OVER_PAIRS = ["stress", "core", "spearman_rho", "non_metric_stress", "topological_h0", "topological_h1"]


@pytest.mark.parametrize("name", OVER_PAIRS)
def test_all_work_over_pairs_reports_its_progress(name):
    calls = []
    ix.evaluate(*blobs(1100)[:2], measures=name, progress=lambda done, total: calls.append((done, total)))
    assert len(set(calls)) > 4
    assert calls == sorted(calls)
    assert calls[-1] == (1100, 1100)


@pytest.mark.parametrize(
    ("name", "share"), [*product(OVER_PAIRS, (0.1, 0.3)), *product(OVER_PAIRS[:-1], (0.45, 0.7, 0.9))]
)
def test_all_work_over_pairs_stops_with_its_threads_on_an_interrupt(name, share):
    def interrupt(done, total):
        if share * total < done < total:
            raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt) as kept_alive:  # noqa: F841
        ix.evaluate(*blobs(1100)[:2], measures=name, workers=3, progress=interrupt)
    assert threading.active_count() == threads
