"""The Gabriel graph: two points are joined when no third is strictly inside the disc that they span."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indicatrix.geometry.delaunay import Triangulation
from indicatrix.model.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class GabrielGraph:
    """Held between sites, the distinct points, because m coincident rows alone make m(m - 1)/2 edges.

    A row is joined to the other rows at its site and to all rows at the adjacent sites.
    """

    site_of: Integers
    starts: Integers  # site s reaches `reached[starts[s]:starts[s + 1]]`, itself included
    reached: Integers

    @cached_property
    def _populations(self) -> Integers:
        return np.bincount(self.site_of)

    @cached_property
    def _rows_by_site(self) -> Integers:
        return np.argsort(self.site_of)

    @cached_property
    def degrees(self) -> Integers:
        """How many rows each row is joined to."""
        return np.add.reduceat(self._populations[self.reached], self.starts[:-1])[self.site_of] - 1

    def meets_another(self, values: Integers) -> Flags:
        """Whether each row is joined to one whose value differs from its own."""

        def within_reach(extreme: np.ufunc) -> Integers:
            at_site = extreme.reduceat(values[self._rows_by_site], self._first_places)
            return extreme.reduceat(at_site[self.reached], self.starts[:-1])

        return (within_reach(np.minimum) != within_reach(np.maximum))[self.site_of]

    def neighbours(self, rows: Integers) -> Integers:
        """The rows joined to each of `rows` in turn, in no set order; `degrees` says how many."""
        own = self.site_of[rows]
        sites = self.reached[_ranges(self.starts[own], self.starts[own + 1] - self.starts[own])]
        others = self._rows_by_site[_ranges(self._first_places[sites], self._populations[sites])]
        return others[others != np.repeat(rows, self.degrees[rows] + 1)]

    @cached_property
    def _first_places(self) -> Integers:
        return np.cumsum(self._populations) - self._populations


def gabriel_graph(mesh: Triangulation) -> GabrielGraph:
    """Exact for any points, in time linear in the triangulation unless many sites share a circle."""
    start, end = mesh.origin, mesh.origin[mesh.following]
    inner = np.flatnonzero(mesh.apex >= 0)
    # If any site is inside an edge's disc, the apex on its side is.
    angle = np.ones(len(start))
    angle[inner] = mesh.angle_signs(mesh.apex[inner], start[inner], end[inner])
    is_kept = np.repeat((angle[0::2] >= 0) & (angle[1::2] >= 0), 2)

    sites = np.arange(len(mesh.positions))
    keys = [sites * (len(sites) + 1), start[is_kept] * len(sites) + end[is_kept]]
    keys += [a * len(sites) + b for a, b in _diameters(mesh, inner, angle)]
    owners, reached = np.divmod(np.sort(np.concatenate(keys)), len(sites))
    return GabrielGraph(mesh.site_of, np.append(0, np.cumsum(np.bincount(owners))), reached)


def _diameters(mesh: Triangulation, inner: Integers, angle: Floats) -> list[tuple[Integers, Integers]]:
    """The Gabriel edges that a triangulation omits: diameters of empty circles through over three sites.

    From each corner of each triangle, cross the far side towards its antipode while the circle is the same.
    """
    following = mesh.following
    # The diameter from the apex meets the far side only when both other corners are acute.
    edge = inner[(angle[following[inner]] > 0) & (angle[following[following[inner]]] > 0)]
    source = mesh.apex[edge]
    found = []
    while len(edge):
        edge = edge ^ 1
        is_inner = mesh.apex[edge] >= 0
        edge, source = edge[is_inner], source[is_inner]
        start, apex = mesh.origin[edge], mesh.apex[edge]
        on_circle = mesh.circle_signs(start, mesh.origin[edge ^ 1], apex, source) == 0
        edge, source, start, apex = edge[on_circle], source[on_circle], start[on_circle], apex[on_circle]
        side = mesh.angle_signs(start, source, apex)
        found.append((source[side == 0], apex[side == 0]))
        edge = np.where(side < 0, following[edge], following[following[edge]])[side != 0]
        source = source[side != 0]
    return found


def _ranges(starts: Integers, lengths: Integers) -> Integers:
    ends = np.cumsum(lengths)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1])
