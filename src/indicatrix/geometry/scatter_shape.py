"""What the scagnostics read: a scatterplot thinned to sites, their spanning tree and their alpha shape."""

from dataclasses import dataclass

import numpy as np

from indicatrix.geometry.delaunay import Triangulation, distinct_points, triangulate
from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Flags, Floats, Integers

FEWEST_SITES, MOST_SITES = 50, 500
_FIRST_GRID, _MOST_SCANS = 40.0, 50
_HALF_STEP = 5e-11  # of `rounded`


def rounded(values: Floats) -> Floats:
    """Ten decimals, so that values equal on paper stay equal after scaling.

    The nudge moves the cut off numbers such as 27/2048, which lie exactly halfway and which grids produce.
    """
    return np.floor(values * 1e10 + 0.5001) / 1e10


def unit_square(points: Floats) -> Floats:
    """Each axis scaled to [0, 1]. A constant axis becomes 0."""
    scaled = np.zeros(points.shape)
    for axis in range(2):
        column = points[:, axis]
        low, high = column.min(), column.max()
        if high > low:
            exponent = np.frexp(max(-low, high))[1]
            low, high = np.ldexp(low, -exponent), np.ldexp(high, -exponent)
            scaled[:, axis] = (np.ldexp(column, -exponent) - low) / (high - low)
    return scaled


def choose_sites(points: Floats) -> Floats:
    """Thin points of the unit square to 50..500 sites, or as near to that as 50 scans get. Order is kept."""
    scans: dict[float, Integers] = {}
    grid = _FIRST_GRID
    for _ in range(_MOST_SCANS):
        if grid in scans:
            break
        rows = scans[grid] = _leaders(points, 0.5 / grid)
        if FEWEST_SITES <= len(rows) <= MOST_SITES:
            return points[rows]
        if len(scans) == 1 and len(rows) < FEWEST_SITES:
            distinct = distinct_points(points)[0]
            if len(distinct) < FEWEST_SITES:
                return points[np.sort(distinct)]
        grid = grid / 2 if len(rows) > MOST_SITES else grid + 5
    return points[min(scans.values(), key=lambda rows: max(FEWEST_SITES - len(rows), len(rows) - MOST_SITES))]


@kernel
def _leaders(points: Floats, radius: float) -> Integers:
    """The points that have no earlier leader within `radius`: Hartigan's leader algorithm, on a grid."""
    side = int(1 / radius) + 4
    # Each grid cell's leaders form a linked list, from its `latest` through each one's `earlier`.
    latest, earlier = np.full((side, side), -1), np.empty(len(points), dtype=np.int64)
    is_leader = np.zeros(len(points), dtype=np.bool_)
    limit = (radius - _HALF_STEP) ** 2
    for i in range(len(points)):
        x, y = points[i, 0], points[i, 1]
        column, row = int(x / radius) + 1, int(y / radius) + 1
        other = -1
        for cell in (4, 1, 3, 5, 7, 0, 2, 6, 8):
            other = latest[column + cell // 3 - 1, row + cell % 3 - 1]
            while other >= 0 and (points[other, 0] - x) ** 2 + (points[other, 1] - y) ** 2 >= limit:
                other = earlier[other]
            if other >= 0:
                break
        if other < 0:
            is_leader[i], earlier[i], latest[column, row] = True, latest[column, row], i
    return np.flatnonzero(is_leader)


@dataclass(frozen=True)
class Skeleton:
    """Sites with their spanning tree, whose edges are in order of rounded length, lower site, higher site."""

    sites: Floats
    mesh: Triangulation
    edges: Integers
    lengths: Floats
    runts: Floats  # per edge, the longest edge of the smaller part that shorter edges make at its ends


def skeleton(sites: Floats) -> Skeleton:
    """Kruskal's algorithm on rounded lengths: on exact ones, last-bit noise would choose a grid's tree."""
    mesh = triangulate(sites)
    edges = np.sort(mesh.first_row[mesh.origin].reshape(-1, 2))
    lengths = rounded(np.hypot(*(sites[edges[:, 0]] - sites[edges[:, 1]]).T))
    order = np.lexsort((edges[:, 1], edges[:, 0], lengths))
    edges, lengths = edges[order], lengths[order]
    in_tree, runts = _join_parts(edges, lengths, len(sites))
    return Skeleton(sites, mesh, edges[in_tree], lengths[in_tree], runts[in_tree])


@kernel
def _join_parts(edges: Integers, lengths: Floats, n_sites: int) -> tuple[Flags, Floats]:
    """Which of the sorted edges are in the spanning tree, and each one's entry of `Skeleton.runts`."""
    in_tree, runts = np.zeros(len(edges), dtype=np.bool_), np.empty(len(edges))
    parent, size, longest = np.arange(n_sites), np.ones(n_sites), np.full(n_sites, np.nan)
    measured = 0
    for e in range(len(edges)):
        # Equal edges all see the parts as they were before any of them was added.
        while measured < len(edges) and lengths[measured] == lengths[e]:
            a, b = _root(parent, edges[measured, 0]), _root(parent, edges[measured, 1])
            a_is_runt = size[a] < size[b] or (size[a] == size[b] and longest[a] < longest[b])
            runts[measured] = longest[a if a_is_runt else b]
            measured += 1
        a, b = _root(parent, edges[e, 0]), _root(parent, edges[e, 1])
        if a != b:
            if size[a] < size[b]:
                a, b = b, a
            parent[b], longest[a], in_tree[e] = a, lengths[e], True
            size[a] += size[b]
    return in_tree, runts


@kernel
def _root(parent: Integers, site: int) -> int:
    while parent[site] != site:
        site = parent[site]
    return site


@dataclass(frozen=True)
class AlphaShape:
    area: float
    perimeter: float
    hull_area: float
    boundary: Floats  # the vertices on its outer edges and round its holes, from left to right


def alpha_shape(shape: Skeleton, radius: float) -> AlphaShape:
    """The Delaunay triangles whose circumradius is under `radius`."""
    mesh = shape.mesh
    at = shape.sites[mesh.first_row]
    along = at[mesh.origin[mesh.following]] - at[mesh.origin]
    lengths, onward = np.hypot(*along.T), mesh.following
    areas = np.abs(along[:, 0] * along[onward, 1] - along[:, 1] * along[onward, 0]) / 2
    # One half-edge decides for its triangle, so that rounding cannot set the three at odds.
    leads = np.zeros(len(areas), dtype=bool)
    leads[mesh.leading_edges] = True
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        is_kept = leads & (
            rounded(lengths * lengths[onward] * lengths[onward[onward]] / (4 * areas)) < radius
        )
    inside = is_kept | is_kept[onward] | is_kept[onward[onward]]
    on_boundary = inside & ~inside[np.arange(len(inside)) ^ 1]
    return AlphaShape(
        area=float(areas[is_kept].sum()),
        perimeter=float(lengths[on_boundary].sum()),
        hull_area=float(areas[leads].sum()),
        boundary=at[np.unique(mesh.origin[on_boundary])],
    )
