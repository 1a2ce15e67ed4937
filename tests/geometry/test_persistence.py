import itertools
import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from indicatrix.geometry import loop_sets, persistence
from indicatrix.search.driver import Driver
from indicatrix.spaces.space import Space


class Unchecked(Space):
    def __init__(self, distances):
        self.table, self.size = distances, len(distances)

    def fill(self, rows, out):
        out[:] = self.table[rows]

    def pairs(self, first, second):
        return self.table[first, second]


def loop_diagram(distances):
    return persistence.loop_diagram(Unchecked(distances), Driver())[0]


def reduced_boundary_matrix(distances):
    """The textbook reduction of every triangle's boundary, with columns as integers of bits."""
    points = range(len(distances))
    edges = sorted(itertools.combinations(points, 2), key=lambda edge: distances[edge])
    place = {edge: index for index, edge in enumerate(edges)}
    sides = [
        [place[edge] for edge in itertools.combinations(t, 2)] for t in itertools.combinations(points, 3)
    ]
    columns, bars = {}, []
    for triangle in sorted(sides, key=max):
        column = sum(1 << side for side in triangle)
        while column.bit_length() in columns:
            column ^= columns[column.bit_length()]
        if column:
            columns[column.bit_length()] = column
            bars.append([distances[edges[column.bit_length() - 1]], distances[edges[max(triangle)]]])
    return sorted(bar for bar in bars if bar[1] > bar[0])


def noisy_circle(rng, n):
    angles = rng.uniform(0, 2 * np.pi, n)
    return pdist(np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, 0.1, (n, 2)))


KINDS = {
    "plane": lambda rng, n: pdist(rng.random((n, 2))),
    "wide": lambda rng, n: pdist(rng.normal(size=(n, 30))),
    "grid with duplicates": lambda rng, n: pdist(rng.integers(0, 6, (n, 2))),
    "binary": lambda rng, n: pdist(rng.integers(0, 2, (n, 9))),
    "circle": noisy_circle,
    "not a metric": lambda rng, n: rng.random(n * (n - 1) // 2),
    "near ties": lambda rng, n: 1 + rng.integers(0, 50, n * (n - 1) // 2) * 2.0**-52,
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", [2, 3, 4, 9, 25, 66])
def test_bars_are_those_of_the_full_reduction(kind, n):
    distances = squareform(KINDS[kind](np.random.default_rng(n), n))
    assert loop_diagram(distances).tolist() == reduced_boundary_matrix(distances)


@pytest.mark.parametrize("kind", ["wide", "binary", "circle"])
def test_bars_match_ripser_once_the_buffers_have_grown(kind):
    ripser = pytest.importorskip("ripser")
    distances = squareform(KINDS[kind](np.random.default_rng(0), 220).astype(np.float32)).astype(np.float64)
    expected = ripser.ripser(distances, distance_matrix=True)["dgms"][1]
    assert loop_diagram(distances).tolist() == sorted(expected.tolist())


@pytest.mark.parametrize("kind", KINDS)
def test_pausing_and_compacting_at_every_step_changes_nothing(kind, monkeypatch):
    distances = squareform(KINDS[kind](np.random.default_rng(0), 50))
    insert, calls = persistence._insert_edges, []

    def compact_and_insert(edges, adjacent, marked, carried, parts, loops, pool, scratch, state):
        calls.append(state[loop_sets.EDGE])
        loop_sets.compact(marked, carried, loops, pool, state)
        pool[state[loop_sets.USED] :] = -7
        insert(edges, adjacent, marked, carried, parts, loops, pool, scratch, state)

    monkeypatch.setattr(persistence, "STEPS_PER_CALL", 1)
    monkeypatch.setattr(persistence, "_insert_edges", compact_and_insert)
    assert loop_diagram(distances).tolist() == reduced_boundary_matrix(distances)
    assert len(calls) > 200


def test_wide_binary_data_stays_within_the_documented_memory():
    n = 1200
    distances = squareform(pdist(np.random.default_rng(0).integers(0, 2, (n, 100))))
    loop_diagram(distances[:300, :300])
    tracemalloc.start()
    try:
        loop_diagram(distances)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 22 * n * n


def test_every_cell_of_a_grid_is_a_loop():
    grid = np.array(list(itertools.product(range(12), repeat=2)))
    assert loop_diagram(squareform(pdist(grid))).tolist() == [[1, np.sqrt(2)]] * 121


def test_only_the_lower_triangle_is_read():
    distances = squareform(noisy_circle(np.random.default_rng(0), 40))
    assert np.array_equal(loop_diagram(np.tril(distances)), loop_diagram(distances))


def test_too_many_open_loops_are_refused(monkeypatch):
    monkeypatch.setattr(loop_sets, "_MAX_POOL", 1000)
    with pytest.raises(MemoryError, match="loops open at once"):
        loop_diagram(squareform(KINDS["not a metric"](np.random.default_rng(0), 200)))
