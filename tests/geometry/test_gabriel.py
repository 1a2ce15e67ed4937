"""The triangulation and the Gabriel graph, against rational arithmetic."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial import Delaunay

from indicatrix.geometry.delaunay import triangulate
from indicatrix.geometry.gabriel import gabriel_graph

RNG = np.random.default_rng(0)
GRID = np.array([(x, y) for x in range(6) for y in range(5)], dtype=float)
CIRCLE = np.array(
    [(x, y) for x in range(-25, 26) for y in range(-25, 26) if x * x + y * y == 625], dtype=float
)
ANGLES = np.arange(24) * np.pi / 12
LINE = np.arange(21.0)
SHAPES = {
    "one point": np.zeros((1, 2)),
    "one spot": np.ones((4, 2)),
    "two points": GRID[:2],
    "triangle": GRID[[0, 1, 5]],
    "other triangle": GRID[[0, 5, 6]],
    "scatter": RNG.normal(size=(41, 2)),
    "grid": GRID,
    "decimal grid": GRID * 0.1 + 0.7,
    "turned grid": GRID @ np.array([[0.6, 0.8], [-0.8, 0.6]]),
    "distant grid": GRID + 1e15,
    "huge grid": GRID * 1e300,
    "tiny grid": GRID * 1e-310,
    "exact circle": CIRCLE,
    "arc": CIRCLE[CIRCLE[:, 0] < 16],
    "rounded circle": np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]),
    "upright line": np.column_stack([LINE * 0, LINE]),
    "rounded line": np.column_stack([LINE * 0.1, LINE * 0.3 + 1]),
    "duplicates": RNG.integers(0, 4, size=(40, 2)).astype(float),
    "signed zeros": np.array([[0.0, 0.0], [-0.0, 0.0], [1, -0.0], [1, 0], [2, 1]]),
    "mixed scales": np.vstack([GRID[:12] * 1e-100, RNG.normal(size=(12, 2)), GRID[:8] * 1e-16 + 1]),
}


def whole_numbers(points):
    unit = max(Fraction(value).denominator for value in points.ravel())
    return [(int(Fraction(x) * unit), int(Fraction(y) * unit)) for x, y in points]


def edges_by_definition(points):
    exact = whole_numbers(points)
    return {
        pair
        for (i, (ax, ay)), (j, (bx, by)) in combinations(enumerate(exact), 2)
        if all((ax - x) * (bx - x) + (ay - y) * (by - y) >= 0 for x, y in exact)
        for pair in ((i, j), (j, i))
    }


def edges_found(points):
    graph, rows = gabriel_graph(triangulate(points)), np.arange(len(points))
    return sorted(zip(np.repeat(rows, graph.degrees).tolist(), graph.neighbours(rows).tolist(), strict=True))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_graph_is_the_definition(shape):
    points = np.random.default_rng(1).permutation(SHAPES[shape])
    assert edges_found(points) == sorted(edges_by_definition(points))


@pytest.mark.parametrize("step", [1, 0.1])
def test_random_subsets_of_a_lattice(step):
    rng = np.random.default_rng(2)
    for _ in range(100):
        points = rng.integers(0, rng.integers(2, 9), size=(rng.integers(2, 25), 2)) * float(step)
        assert edges_found(points) == sorted(edges_by_definition(points))


@pytest.mark.parametrize("shape", SHAPES)
def test_triangles_run_anticlockwise_round_empty_circles(shape):
    exact = whole_numbers(SHAPES[shape])
    for triangle in triangulate(SHAPES[shape]).triangles:
        for x, y in exact:
            (ax, ay), (bx, by), (cx, cy) = [(exact[i][0] - x, exact[i][1] - y) for i in triangle]
            a, b, c = bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx
            assert a + b + c > 0
            assert a * (ax**2 + ay**2) + b * (bx**2 + by**2) + c * (cx**2 + cy**2) <= 0


@pytest.mark.parametrize("count", [3, 4, 5, 1000, 1025])
def test_scattered_points_give_qhulls_triangles(count):
    points = np.random.default_rng(count).normal(size=(count, 2))
    ours, theirs = triangulate(points).triangles, Delaunay(points).simplices
    assert sorted(np.sort(ours).tolist()) == sorted(np.sort(theirs).tolist())


def test_the_lowest_row_stands_for_coincident_points():
    points = np.array([[1.0, 0], [0, 0], [0, 0], [0, 1], [1, 0]])
    assert triangulate(points).triangles.tolist() == [[1, 0, 3]]
