"""The Delaunay triangulation of points in the plane, by exact predicates.

Guibas and Stolfi's divide and conquer (1985), O(N log N) on any input. Each predicate is tried in floating
point and, when within its rounding bound of zero, redone as an error-free sum of floats (Shewchuk, 1997).
Qhull instead merges or drops nearly degenerate points, which loses Gabriel edges on grids and lines.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from indicatrix.inputs.matrix import Matrix
from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.spaces.space import Space
from indicatrix.spaces.tie_order import Sorting

Positions: TypeAlias = NDArray[np.complex128]

# Coordinates become multiples of 2^-268 below 2^250, where no product of four differences loses range.
# Only a coordinate under 1e-140 of the largest loses bits.
_TOP_EXPONENT, _BOTTOM_EXPONENT = 250, -268
_ORIGIN, _ANTICLOCKWISE, _CLOCKWISE = 0, 1, 2


@dataclass(frozen=True)
class Triangulation:
    """Half-edges between sites, the distinct points. Half-edge e runs against e ^ 1."""

    positions: Positions  # of each site, scaled for the predicates
    site_of: Integers  # for each row
    first_row: Integers  # for each site
    origin: Integers  # the site a half-edge leaves
    following: Integers  # the next half-edge round the face on its left
    apex: Integers  # the third site of the triangle on its left, or -1 outside the hull

    @cached_property
    def leading_edges(self) -> Integers:
        """For each triangle, the half-edge that leaves its lowest site."""
        return np.flatnonzero((self.origin < self.origin[self.following]) & (self.origin < self.apex))

    @property
    def triangles(self) -> Integers:
        """Anticlockwise triples of rows. The lowest row stands for coincident points."""
        edges = self.leading_edges
        return self.first_row[np.array([self.origin[edges], self.origin[edges ^ 1], self.apex[edges]])].T

    def angle_signs(self, corner: Integers, a: Integers, b: Integers) -> Floats:
        """Negative where the angle at `corner` between two sites is obtuse, and zero where it is right."""
        return _angle_signs(self.positions, corner, a, b)

    def circle_signs(self, a: Integers, b: Integers, c: Integers, d: Integers) -> Floats:
        """Positive where d is inside the circle through anticlockwise a, b and c; zero where on it."""
        return _circle_signs(self.positions, a, b, c, d)


def distinct_points(points: Floats) -> tuple[Integers, Integers]:
    """The lowest row at each distinct position, left to right and then upwards; and each row's site."""
    sorting = Sorting.of(Matrix.of(points))
    rows, is_new = sorting.rows, ~sorting.repeats
    site_of = np.empty_like(rows)
    site_of[rows] = np.cumsum(is_new) - 1
    return rows[is_new], site_of


def triangulate(points: Floats) -> Triangulation:
    """Collinear points give a path and no triangles."""
    exponent = int(np.frexp(np.abs(points).max())[1])
    whole = np.rint(np.ldexp(points, _TOP_EXPONENT - _BOTTOM_EXPONENT - exponent))
    first_row, site_of = distinct_points(whole)
    positions = np.ascontiguousarray(whole[first_row] * 2.0**_BOTTOM_EXPONENT).view(np.complex128).ravel()

    links = np.full((6 * len(positions), 3), -1)
    outside = _build(positions, links, np.arange(0, len(links), 2), np.empty((64, 3), dtype=np.int64))
    is_used = links[:, _ORIGIN] >= 0
    renumbered = np.cumsum(is_used) - 1
    used = np.flatnonzero(is_used)
    origin = links[used, _ORIGIN]
    following = renumbered[links[used ^ 1, _CLOCKWISE]]
    apex = origin[following[following]]
    if len(used):
        _clear_face(apex, following, renumbered[outside])
    return Triangulation(positions, site_of, first_row, origin, following, apex)


@kernel
def _clear_face(apex: Integers, following: Integers, edge: int) -> None:
    while apex[edge] >= 0:
        apex[edge] = -1
        edge = following[edge]


@kernel
def _build(positions: Positions, links: Integers, spare: Integers, pieces: Integers) -> int:
    """Triangulate sorted sites, and return a half-edge with the outside on its left.

    `spare[:free]` are the unused half-edge pairs. Each row of the stack `pieces` is a triangulated run of
    sites: its size, and the hull edges that leave its first site anticlockwise and its last clockwise.
    """
    count, free, depth = len(positions), len(spare), 0
    for first in range(0, count - 1, 2):
        free -= 1
        edge = spare[free]
        _isolate(links, edge, first, first + 1)
        leftmost, rightmost = edge, edge ^ 1
        if first + 3 == count:
            free -= 1
            second = spare[free]
            _isolate(links, second, first + 1, first + 2)
            _splice(links, edge ^ 1, second)
            rightmost = second ^ 1
            turn = _turn(positions[first], positions[first + 1], positions[first + 2])
            if turn != 0:
                free -= 1
                _connect(links, spare[free], second, edge)
                if turn < 0:
                    leftmost, rightmost = spare[free] ^ 1, spare[free]
        size = 2
        while depth > 0 and (pieces[depth - 1, 0] == size or first + 3 >= count):
            depth -= 1
            size += pieces[depth, 0]
            leftmost, rightmost, free = _merge(
                positions, links, spare, free, pieces[depth, 1], pieces[depth, 2], leftmost, rightmost
            )
        pieces[depth, 0], pieces[depth, 1], pieces[depth, 2] = size, leftmost, rightmost
        depth += 1
    return pieces[0, 2]


@kernel
def _merge(
    at: Positions,
    links: Integers,
    spare: Integers,
    free: int,
    leftmost: int,
    left: int,
    right: int,
    rightmost: int,
) -> tuple[int, int, int]:
    """Zip two triangulations together, upwards from their lower common tangent."""
    while True:
        a, b = at[links[left, _ORIGIN]], at[links[right, _ORIGIN]]
        if _turn(b, a, at[links[left ^ 1, _ORIGIN]]) > 0:
            left = links[left ^ 1, _CLOCKWISE]
        elif _turn(a, at[links[right ^ 1, _ORIGIN]], b) > 0:
            right = links[right ^ 1, _ANTICLOCKWISE]
        else:
            break
    free -= 1
    base = spare[free]
    _connect(links, base, right ^ 1, left)
    if links[left, _ORIGIN] == links[leftmost, _ORIGIN]:
        leftmost = base ^ 1
    if links[right, _ORIGIN] == links[rightmost, _ORIGIN]:
        rightmost = base

    while True:
        a, b = at[links[base ^ 1, _ORIGIN]], at[links[base, _ORIGIN]]
        for direction in (_ANTICLOCKWISE, _CLOCKWISE):
            edge = links[base ^ 1 if direction == _ANTICLOCKWISE else base, direction]
            end = at[links[edge ^ 1, _ORIGIN]]
            if _turn(a, b, end) > 0:
                while True:
                    beyond = links[edge, direction]
                    other = at[links[beyond ^ 1, _ORIGIN]]
                    if beyond | 1 == base | 1 or _in_circle(a, b, end, other) <= 0:
                        break
                    _splice(links, edge, links[edge, _CLOCKWISE])
                    _splice(links, edge ^ 1, links[edge ^ 1, _CLOCKWISE])
                    links[edge, _ORIGIN] = links[edge ^ 1, _ORIGIN] = -1
                    spare[free] = edge
                    free += 1
                    edge, end = beyond, other
            else:
                edge = -1
            if direction == _ANTICLOCKWISE:
                left = edge
            else:
                right = edge
        if left < 0 and right < 0:
            return leftmost, rightmost, free
        free -= 1
        if left < 0 or (
            right >= 0 and _in_circle(a, b, at[links[left ^ 1, _ORIGIN]], at[links[right ^ 1, _ORIGIN]]) > 0
        ):
            _connect(links, spare[free], right, base ^ 1)
        else:
            _connect(links, spare[free], base ^ 1, left ^ 1)
        base = spare[free]


@kernel
def _isolate(links: Integers, edge: int, start: int, end: int) -> None:
    links[edge, _ORIGIN], links[edge ^ 1, _ORIGIN] = start, end
    links[edge, _ANTICLOCKWISE] = links[edge, _CLOCKWISE] = edge
    links[edge ^ 1, _ANTICLOCKWISE] = links[edge ^ 1, _CLOCKWISE] = edge ^ 1


@kernel
def _splice(links: Integers, a: int, b: int) -> None:
    """Join the rings of edges round the origins of a and b, or part them if they are one ring."""
    after_a, after_b = links[a, _ANTICLOCKWISE], links[b, _ANTICLOCKWISE]
    links[a, _ANTICLOCKWISE], links[b, _ANTICLOCKWISE] = after_b, after_a
    links[after_a, _CLOCKWISE], links[after_b, _CLOCKWISE] = b, a


@kernel
def _connect(links: Integers, edge: int, a: int, b: int) -> None:
    """Make `edge` run from the end of a to the start of b."""
    _isolate(links, edge, links[a ^ 1, _ORIGIN], links[b, _ORIGIN])
    _splice(links, edge, links[a ^ 1, _CLOCKWISE])
    _splice(links, edge ^ 1, b)


@kernel
def _angle_signs(at: Positions, corner: Integers, a: Integers, b: Integers) -> Floats:
    signs = np.empty(len(corner))
    for i in range(len(corner)):
        c, p, q = at[corner[i]], at[a[i]], at[b[i]]
        signs[i] = _two_products(p.real, c.real, q.real, c.real, p.imag, c.imag, q.imag, c.imag)
    return signs


@kernel
def _circle_signs(at: Positions, a: Integers, b: Integers, c: Integers, d: Integers) -> Floats:
    signs = np.empty(len(a))
    for i in range(len(a)):
        signs[i] = _in_circle(at[a[i]], at[b[i]], at[c[i]], at[d[i]])
    return signs


@kernel
def _turn(a: complex, b: complex, c: complex) -> float:
    """Positive when a, b and c run anticlockwise."""
    return _two_products(b.real, a.real, c.imag, a.imag, b.imag, a.imag, a.real, c.real)


@kernel
def _two_products(p: float, q: float, r: float, s: float, t: float, u: float, v: float, w: float) -> float:
    """A number with the sign of (p - q)(r - s) + (t - u)(v - w)."""
    first, second = (p - q) * (r - s), (t - u) * (v - w)
    if abs(first + second) >= 4e-16 * (abs(first) + abs(second)):
        return first + second
    terms = np.empty(16)
    count = _expand(terms, p, q, r, s, t, u, v, w)
    return terms[count - 1] if count else 0.0


@kernel
def _in_circle(a: complex, b: complex, c: complex, d: complex) -> float:
    estimate = magnitude = 0.0
    for _ in range(3):
        p, q, r = a - d, b - d, c - d
        lift, first, second = p.real * p.real + p.imag * p.imag, q.real * r.imag, q.imag * r.real
        estimate += lift * (first - second)
        magnitude += lift * (abs(first) + abs(second))
        a, b, c = b, c, a
    if abs(estimate) >= 2e-15 * magnitude:
        return estimate
    return _in_circle_exactly(a, b, c, d)


@kernel
def _in_circle_exactly(a: complex, b: complex, c: complex, d: complex) -> float:
    lift, area, terms, count = np.empty(16), np.empty(16), np.empty(3 * 2 * 16 * 16), np.int64(0)
    for _ in range(3):
        lifts = _expand(lift, a.real, d.real, a.real, d.real, a.imag, d.imag, a.imag, d.imag)
        areas = _expand(area, b.real, d.real, c.imag, d.imag, b.imag, d.imag, d.real, c.real)
        for i in range(lifts):
            for j in range(areas):
                count = _add_product(terms, count, lift[i], area[j])
        a, b, c = b, c, a
    return terms[count - 1] if count else 0.0


@kernel
def _expand(
    terms: Floats, p: float, q: float, r: float, s: float, t: float, u: float, v: float, w: float
) -> int:
    """Write (p - q)(r - s) + (t - u)(v - w) as an exact sum, and return how many terms that takes."""
    count = np.int64(0)
    for _ in range(2):
        for x in _sum_and_error(p, -q):
            for y in _sum_and_error(r, -s):
                count = _add_product(terms, count, x, y)
        p, q, r, s = t, u, v, w
    return int(count)


@kernel
def _add_product(terms: Floats, count: np.int64, x: float, y: float) -> np.int64:
    """Add xy to a sum of non-zero floats that rise in size and share no bit: the last has its sign."""
    product = x * y
    if product == 0:
        return count
    # Dekker's split into halves of 26 bits, whose products are exact.
    x_high, y_high = x * 134217729.0, y * 134217729.0
    x_high, y_high = x_high - (x_high - x), y_high - (y_high - y)
    x_low, y_low = x - x_high, y - y_high
    for carry in (x_high * y_high - product + x_low * y_high + x_high * y_low + x_low * y_low, product):
        kept = np.int64(0)
        for i in range(count):
            carry, terms[kept] = _sum_and_error(carry, terms[i])
            kept += terms[kept] != 0
        terms[kept] = carry
        count = kept + (carry != 0)
    return count


@kernel
def _sum_and_error(x: float, y: float) -> tuple[float, float]:
    total = x + y
    y_part = total - x
    return total, (x - (total - y_part)) + (y - y_part)


def triangulation(layout: Space) -> Triangulation:
    return triangulate(layout.points)
