import numpy as np
import pytest

from indicatrix import thresholds
from indicatrix.geometry.cluster_walks import graph_of, trial, widest_gaps

N, K, ALPHA = 70, 8, 0.1


def neighbours_and_similarity(seed):
    points = np.random.default_rng(seed).random((N, 2))
    neighbours = np.argsort(((points[:, None] - points) ** 2).sum(axis=2))[:, 1 : K + 1]
    weights = np.zeros((N, N))
    np.put_along_axis(weights, neighbours, np.arange(K + 1, 1, -1), axis=1)
    similarity = weights @ weights.T * (1 - np.eye(N))
    return neighbours, similarity / similarity.max()


@pytest.mark.parametrize("cells", [1, 500, 1 << 18])
def test_streamed_similarities_are_those_of_the_full_matrix(cells, monkeypatch):
    monkeypatch.setattr(thresholds.SIMILARITY_BLOCK_CELLS, "limit", cells)
    (first, a), (second, b) = map(neighbours_and_similarity, (0, 1))
    graph = graph_of(first, 2)
    assert np.array_equal(graph.affinity, np.take_along_axis(a, first, axis=1))
    members = np.arange(3, N, 2)
    assert np.array_equal(graph.among(members), np.tril(a[np.ix_(members, members)]))
    gaps = 1 / (a + ALPHA) - 1 / (b + ALPHA)
    assert widest_gaps(graph, graph_of(second, 1), ALPHA, 2) == pytest.approx((gaps.max(), -gaps.min()))


def test_a_trial_weighs_the_gaps_between_its_parts():
    (first, walked), (second, judged) = map(neighbours_and_similarity, (0, 1))
    members, loads, pairs = trial(
        graph_of(first, 1), graph_of(second, 1), 40, ALPHA, lambda rows, *_: np.arange(len(rows)) % 3, 5, 0
    )
    assert 5 in members
    parts = [members[start::3] for start in range(3)]
    total = count = 0
    for a, b in ((0, 1), (0, 2), (1, 2)):
        block = np.ix_(parts[a], parts[b])
        gap = 1 / (judged[block].mean() + ALPHA) - 1 / (walked[block].mean() + ALPHA)
        total += max(gap, 0) * judged[block].size
        count += (gap > 0) * judged[block].size
    assert pairs == count > 0
    assert loads.sum() == pytest.approx(total)
