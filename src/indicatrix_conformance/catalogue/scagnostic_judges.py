"""The right scagnostics of a few points with no outliers. Every decision is made in rational arithmetic."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations
from typing import TypeAlias

from indicatrix_conformance.catalogue.judges import exact_rows
from indicatrix_conformance.protocol import Request

Point: TypeAlias = tuple[Fraction, Fraction]
Edge: TypeAlias = tuple[Point, Point]
Triangle: TypeAlias = tuple[Point, Point, Point]


def _sites(request: Request) -> list[Point]:
    axes = [
        [(value - min(axis)) / (max(axis) - min(axis)) for value in axis]
        for axis in zip(*exact_rows(request.layout), strict=True)
    ]
    return sorted(zip(axes[0], axes[1], strict=True))


def _square(edge: Edge) -> Fraction:
    (ax, ay), (bx, by) = edge
    return (ax - bx) ** 2 + (ay - by) ** 2


def _length(edge: Edge) -> float:
    return round(math.sqrt(_square(edge)), 10)


def _tree(sites: list[Point]) -> list[Edge]:
    """The spanning tree's edges, shortest first."""
    reached, edges = {sites[0]}, []
    while len(reached) < len(sites):
        edges.append(min(((a, b) for a in reached for b in sites if b not in reached), key=_square))
        reached.add(edges[-1][1])
    return sorted(edges, key=_square)


def _quantile(tree: list[Edge], p: Fraction) -> float:
    t = p * len(tree)
    halfway = t.denominator == 1 and len(tree) % 2 == 0
    return (_length(tree[int(t) - halfway]) + _length(tree[int(t)])) / 2


def _area(triangle: Triangle) -> Fraction:
    (ax, ay), (bx, by), (cx, cy) = triangle
    return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2


def _delaunay(sites: list[Point]) -> list[Triangle]:
    """Every triple is tried. A point's power is negative inside the triple's circle."""

    def power(point: Point, a: Point, b: Point, c: Point) -> Fraction:
        terms = (-_square((point, u)) * _area((point, v, w)) for u, v, w in ((a, b, c), (b, c, a), (c, a, b)))
        return sum(terms, Fraction(0)) / _area((a, b, c))

    return [t for t in combinations(sites, 3) if _area(t) and all(power(point, *t) >= 0 for point in sites)]


def _alpha_shape(sites: list[Point], triangles: list[Triangle]) -> list[Triangle]:
    lower, upper = (_quantile(_tree(sites), Fraction(quarter, 4)) for quarter in (1, 3))
    omega = Fraction(upper + 1.5 * (upper - lower))
    # The circumradius is abc / 4A.
    return [t for t in triangles if math.prod(map(_square, combinations(t, 2))) < (4 * _area(t) * omega) ** 2]


def convex(request: Request) -> float:
    sites = _sites(request)
    triangles = _delaunay(sites)
    return float(
        sum(abs(_area(t)) for t in _alpha_shape(sites, triangles)) / sum(abs(_area(t)) for t in triangles)
    )


def skinny(request: Request) -> float:
    sites = _sites(request)
    shape = _alpha_shape(sites, _delaunay(sites))
    uses = Counter(edge for triangle in shape for edge in combinations(triangle, 2))
    perimeter = sum(math.sqrt(_square(edge)) for edge, count in uses.items() if count == 1)
    return 1 - math.sqrt(4 * math.pi * sum(abs(_area(t)) for t in shape)) / perimeter


def sparse(request: Request) -> float:
    return _quantile(_tree(_sites(request)), Fraction(9, 10))


def clumpy_of_two_pairs(request: Request) -> float:
    """The tighter pair's edge against the edge that joins the two pairs."""
    tighter, _, bridge = _tree(_sites(request))
    return 1 - _length(tighter) / _length(bridge)


def monotonic_of_whole_spots(request: Request) -> float:
    """Spearman's formula, for points that lie within rounding of a few spots with whole coordinates."""
    spots = {(round(x), round(y)) for x, y in request.layout.tolist()}
    xs, ys = (sorted(axis) for axis in zip(*spots, strict=True))
    shifts = sum((xs.index(x) - ys.index(y)) ** 2 for x, y in spots)
    return float((1 - Fraction(6 * shifts, len(spots) * (len(spots) ** 2 - 1))) ** 2)
