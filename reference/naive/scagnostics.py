"""The nine scagnostics: a scatterplot's shape, read from its spanning tree and its alpha shape."""

import math
from collections import Counter
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from .inputs import Array, Inputs, Result, Undefined, correlation, euclidean, mid_ranks
from .plane import delaunay_triangles, triangle_area
from .topology import Edge, spanning_tree

FEWEST_SITES, MOST_SITES = 50, 500


def _tree(points: Array) -> list[Edge]:
    """Lengths are rounded to ten decimals so that exact ties survive. The earlier sites win a tie."""
    return spanning_tree(np.round(euclidean(points), 10))


def _quantile(tree: list[Edge], p: str) -> float:
    lengths = [length for length, _, _ in tree]
    t = len(lengths) * Fraction(p)
    if t.denominator > 1:
        return lengths[math.ceil(t) - 1]
    return (lengths[int(t) - 1] + lengths[int(t)]) / 2 if len(lengths) % 2 == 0 else lengths[int(t)]


def _leaders(points: Array, radius: float) -> Array:
    sites = points[:1]
    for point in points:
        if np.sqrt(((sites - point) ** 2).sum(axis=1)).min() >= radius:
            sites = np.vstack([sites, point])
    return sites


def _sites(points: Array) -> Array:
    distinct = list(dict.fromkeys(map(tuple, points.tolist())))
    if len(distinct) < FEWEST_SITES:
        return np.array(distinct)
    grid, scans = 40.0, []
    for _ in range(50):
        scans.append(_leaders(points, 1 / (2 * grid)))
        if FEWEST_SITES <= len(scans[-1]) <= MOST_SITES:
            return scans[-1]
        grid = grid / 2 if len(scans[-1]) > MOST_SITES else grid + 5
    return min(scans, key=lambda sites: max(FEWEST_SITES - len(sites), len(sites) - MOST_SITES))


class Shape:
    def __init__(self, x: Inputs) -> None:
        if x.layout.shape[1] != 2:
            raise Undefined("the layout is not a plane")
        extent = np.ptp(x.layout, axis=0)
        sites = _sites(((x.layout - x.layout.min(axis=0)) / np.where(extent > 0, extent, 1))[x.scan])
        if len(sites) < 3:
            raise Undefined("fewer than three sites")
        self.whole_tree = _tree(sites)
        lower, upper = _quantile(self.whole_tree, "1/4"), _quantile(self.whole_tree, "3/4")
        self.omega = upper + 1.5 * (upper - lower)
        self.inliers = {end for length, *ends in self.whole_tree if length <= self.omega for end in ends}
        self.vertices = sites[sorted(self.inliers)]
        self.tree = _tree(self.vertices)
        self.around: list[list[tuple[float, int]]] = [[] for _ in self.vertices]
        for length, i, j in self.tree:
            self.around[i].append((length, j))
            self.around[j].append((length, i))

    def share_of_inner_vertices(self, count: int) -> Result:
        inner = sum(len(edges) > 1 for edges in self.around)
        if inner == 0:
            raise Undefined("the tree has only leaves")
        return Result(count / inner)

    def part(self, start: int, limit: float) -> list[float]:
        """The lengths of the edges reached from a vertex through edges shorter than the limit."""
        seen, waiting, lengths = {start}, [start], []
        while waiting:
            for length, j in self.around[waiting.pop()]:
                if length < limit and j not in seen:
                    seen.add(j)
                    waiting.append(j)
                    lengths.append(length)
        return lengths

    @cached_property
    def triangles(self) -> dict[tuple[int, ...], float]:
        return delaunay_triangles(self.vertices)

    @cached_property
    def alpha_shape(self) -> tuple[float, float, Array]:
        """Return the alpha shape's area, its perimeter and the vertices on its boundary."""
        kept = [triangle for triangle, radius in self.triangles.items() if radius < self.omega]
        uses = Counter(edge for triangle in kept for edge in combinations(triangle, 2))
        boundary = [edge for edge, count in uses.items() if count == 1]
        corners = sorted({tuple(self.vertices[end]) for edge in boundary for end in edge})
        return (
            sum(triangle_area(self.vertices, triangle) for triangle in kept),
            sum(math.dist(self.vertices[i], self.vertices[j]) for i, j in boundary),
            np.array(corners).reshape(-1, 2),
        )


_shape = lru_cache(maxsize=32)(Shape)


def outlying(x: Inputs) -> Result:
    shape = _shape(x)
    stray = sum(length for length, *ends in shape.whole_tree if not shape.inliers.issuperset(ends))
    return Result(stray / sum(length for length, _, _ in shape.whole_tree))


def skewed(x: Inputs) -> Result:
    low, middle, high = (_quantile(_shape(x).tree, p) for p in ("1/10", "1/2", "9/10"))
    return Result((high - middle) / (high - low) if high > low else 0.0)


def sparse(x: Inputs) -> Result:
    return Result(_quantile(_shape(x).tree, "9/10"))


def clumpy(x: Inputs) -> Result:
    shape, scores = _shape(x), [0.0]
    for length, i, j in shape.tree:
        # Of two parts of one size, the one with the shorter longest edge counts as the smaller.
        smaller = min(shape.part(i, length), shape.part(j, length), key=lambda p: (len(p), max(p, default=0)))
        if smaller:
            scores.append(1 - max(smaller) / length)
    return Result(max(scores))


def striated(x: Inputs) -> Result:
    shape, straight = _shape(x), 0
    for vertex, edges in zip(shape.vertices, shape.around, strict=True):
        if len(edges) == 2:
            u, v = ((shape.vertices[j] - vertex) / length for length, j in edges)
            straight += int(u @ v <= -0.75)
    return shape.share_of_inner_vertices(straight)


def stringy(x: Inputs) -> Result:
    shape = _shape(x)
    return shape.share_of_inner_vertices(sum(len(edges) == 2 for edges in shape.around))


def convex(x: Inputs) -> Result:
    shape = _shape(x)
    area, _, boundary = shape.alpha_shape
    # The Delaunay triangles tile the convex hull.
    hull = sum(triangle_area(shape.vertices, triangle) for triangle in shape.triangles)
    return Result(area / hull if area else 0.0, details={"boundary": boundary})


def skinny(x: Inputs) -> Result:
    area, perimeter, boundary = _shape(x).alpha_shape
    value = 1 - math.sqrt(4 * math.pi * area) / perimeter if area else 1.0
    return Result(value, details={"boundary": boundary})


def monotonic(x: Inputs) -> Result:
    vertices = _shape(x).vertices
    return Result(correlation(*map(mid_ranks, vertices.T)) ** 2 if np.ptp(vertices, axis=0).all() else 0.0)
