"""Graphs on points in the plane, each found by testing its definition on every candidate."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np

from .inputs import Array, Inputs, OutOfReach, Result, Undefined


def gabriel_neighbours(points: Array) -> list[list[int]]:
    """c lies strictly inside the disc on a and b exactly when (a - c)·(b - c) is negative."""
    exact = [tuple(map(Fraction, point)) for point in points.tolist()]

    def inside(a: int, b: int, c: int) -> bool:
        return sum((p - r) * (q - r) for p, q, r in zip(exact[a], exact[b], exact[c], strict=True)) < 0

    neighbours: list[list[int]] = [[] for _ in points]
    for a, b in _unblocked_by_the_nearest(points):
        products = (points[a] - points) * (points[b] - points)
        dots, rounding = products.sum(axis=1), 1e-14 * np.abs(products).sum(axis=1)
        if (dots < -rounding).any() or any(inside(a, b, c) for c in np.flatnonzero(dots < rounding).tolist()):
            continue
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


def _unblocked_by_the_nearest(points: Array) -> Iterator[tuple[int, int]]:
    """The pairs a < b, less those whose disc plainly holds one of the dozen points nearest to a."""
    for a, point in enumerate(points):
        near = points[np.argsort(((points - point) ** 2).sum(axis=1))[:12], None]
        products = (point - near) * (points[a + 1 :] - near)
        blocked = (products.sum(axis=2) < -1e-14 * np.abs(products).sum(axis=2)).any(axis=0)
        yield from ((a, b) for b in (a + 1 + np.flatnonzero(~blocked)).tolist())


def cross(u: Array, v: Array) -> Array:
    return u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0]


def delaunay_triangles(points: Array) -> dict[tuple[int, ...], float]:
    """Each triangle whose circumcircle is empty, with its circumradius.

    The circles through a and b have their centres on the bisector. Of the points to the left of ab, only
    the one whose centre lies furthest right can have an empty circle, and it has one if the centre of
    every point on the right lies further right still.
    """
    triangles = {}
    for a in range(len(points)):
        for b in range(a + 1, len(points)):
            edge, from_a, from_b = points[b] - points[a], points - points[a], points - points[b]
            side, power = cross(edge, from_a), (from_a * from_b).sum(axis=1)
            if ((side == 0) & (power < 0)).any():
                continue
            centres = power / np.where(side == 0, 1, side)
            on_left, on_right = np.where(side > 0, centres, np.inf), np.where(side < 0, centres, -np.inf)
            left, right = int(on_left.argmin()), int(on_right.argmax())
            if abs(on_left[left] - on_right[right]) < 1e-11:
                raise OutOfReach("four points share an empty circle, so the triangulation is not unique")
            if on_left[left] > on_right[right]:
                for c, centre in ((left, on_left[left]), (right, on_right[right])):
                    if math.isfinite(centre):
                        triangles[tuple(sorted((a, b, c)))] = math.hypot(*edge) * math.hypot(1, centre) / 2
    return triangles


def triangle_area(points: Array, triangle: Sequence[int]) -> float:
    a, b, c = points[list(triangle)]
    return abs(float(cross(b - a, c - a))) / 2


def _heron(distances: Array, triangle: Sequence[int]) -> float:
    """Heron's formula in exact arithmetic, which a sliver's area needs."""
    a, b, c = (Fraction(distances[i, j]) for i, j in combinations(triangle, 2))
    return math.sqrt(max((a + b + c) * (b + c - a) * (a + c - b) * (a + b - c), Fraction(0))) / 4


def gap_index(x: Inputs) -> Result:
    if x.layout.shape[1] != 2:
        raise Undefined("the layout is not a plane")
    # Among coincident points, only the first in the tie order is a vertex of the triangulation.
    corners = [i for place, i in enumerate(x.scan) if x.g[i, x.scan[:place]].all()]
    triangles = [[corners[c] for c in triangle] for triangle in delaunay_triangles(x.layout[corners])]
    before = np.array([_heron(x.h, triangle) for triangle in triangles])
    after = np.array([triangle_area(x.layout, triangle) for triangle in triangles])
    if not before.any():
        raise Undefined("the triangles have no area")
    before, after = before / before.sum(), after / after.sum()
    larger = np.maximum(before, after)
    deformation = np.abs(after - before) / np.maximum(larger, 1e-6)
    local = np.zeros(x.n)
    for triangle, term in zip(triangles, deformation * larger / larger.sum(), strict=True):
        local[list(triangle)] += term / 3
    return Result(float(local.sum()), local)
