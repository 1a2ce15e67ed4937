"""Distances from direct float64 differences, added in column order. These define every rank."""

import math
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, cached_property

import numpy as np

from indicatrix.compiled import inlined, kernel
from indicatrix.inputs.matrix import row_chunks
from indicatrix.model.arrays import Floats, Integers
from indicatrix.spaces.coordinates import Coordinates
from indicatrix.spaces.lanes import LANES, load, magnitude, repeat, root, store
from indicatrix.spaces.space import Space

# Columns are visited in runs of about this many cells, which stay in cache for all of a block's rows.
RUN_CELLS = 1 << 12
WIDE = 8


class Norm(IntEnum):
    EUCLIDEAN = 0
    MANHATTAN = 1
    # Between vectors of length 1, half the squared distance is one minus the cosine, without cancellation.
    HALF_SQUARED = 2
    # Not a distance: the dot products from which angles are derived.
    DOT = 3


EUCLIDEAN, MANHATTAN, HALF_SQUARED, DOT = map(int, Norm)


@inlined
def term(x: float, y: float, norm: int) -> float:
    return x * y if norm == DOT else abs(x - y) if norm == MANHATTAN else (x - y) * (x - y)


@inlined
def finish(total: float, norm: int) -> float:
    return math.sqrt(total) if norm == EUCLIDEAN else 0.5 * total if norm == HALF_SQUARED else total


@cache
def _panel_kernel(norm: int) -> Callable[[Floats, Floats, int, int, Floats], None]:
    """The norm is a constant of the compiled code, so each one is compiled only when it is used."""

    @kernel
    def fill_from_panels(anchors: Floats, panels: Floats, start: int, stop: int, out: Floats) -> None:
        n_panels, width, _ = panels.shape
        last, n = len(anchors) - 1, out.shape[1]
        run = max(1, RUN_CELLS // (width * LANES))
        spare = np.empty((4, LANES))
        for first_panel in range(0, n_panels, run):
            for a in range(0, last + 1, 4):
                b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
                for panel in range(first_panel, min(first_panel + run, n_panels)):
                    to_a = to_b = to_c = to_d = repeat(0.0)
                    for feature in range(width):
                        others = load(panels, (panel * width + feature) * LANES)
                        at_a, at_b = repeat(anchors[a, feature]), repeat(anchors[b, feature])
                        at_c, at_d = repeat(anchors[c, feature]), repeat(anchors[d, feature])
                        if norm == DOT:
                            to_a, to_b = to_a + at_a * others, to_b + at_b * others
                            to_c, to_d = to_c + at_c * others, to_d + at_d * others
                        elif norm == MANHATTAN:
                            to_a, to_b = to_a + magnitude(at_a - others), to_b + magnitude(at_b - others)
                            to_c, to_d = to_c + magnitude(at_c - others), to_d + magnitude(at_d - others)
                        else:
                            at_a, at_b, at_c, at_d = (
                                at_a - others,
                                at_b - others,
                                at_c - others,
                                at_d - others,
                            )
                            to_a, to_b = to_a + at_a * at_a, to_b + at_b * at_b
                            to_c, to_d = to_c + at_c * at_c, to_d + at_d * at_d
                    if norm == EUCLIDEAN:
                        to_a, to_b, to_c, to_d = root(to_a), root(to_b), root(to_c), root(to_d)
                    elif norm == HALF_SQUARED:
                        half = repeat(0.5)
                        to_a, to_b, to_c, to_d = to_a * half, to_b * half, to_c * half, to_d * half
                    column = start + panel * LANES
                    if column + LANES <= stop:
                        store(out, a * n + column, to_a)
                        store(out, b * n + column, to_b)
                        store(out, c * n + column, to_c)
                        store(out, d * n + column, to_d)
                    else:
                        store(spare, 0, to_a)
                        store(spare, LANES, to_b)
                        store(spare, 2 * LANES, to_c)
                        store(spare, 3 * LANES, to_d)
                        for row in range(a, d + 1):
                            for lane in range(stop - column):
                                out[row, column + lane] = spare[row - a, lane]

    return fill_from_panels


@kernel
def _paired_distances(first: Floats, second: Floats, norm: int, out: Floats) -> None:
    for pair in range(len(out)):
        total = 0.0
        for feature in range(first.shape[1]):
            total += term(first[pair, feature], second[pair, feature], norm)
        out[pair] = finish(total, norm)


class DifferenceSpace(Space):
    """Dense coordinates, measured directly."""

    def __init__(self, coordinates: Coordinates, norm: Norm = Norm.EUCLIDEAN) -> None:
        self.coordinates = coordinates
        self.norm = int(norm)
        self.size = len(coordinates)
        self.unit = coordinates.unit
        self.stripe_rows = 32 if coordinates.width > WIDE or coordinates.streamed else 1

    def renumbered(self, members: Integers) -> "DifferenceSpace":
        """The same points, of which `members[p]` becomes point p."""
        coordinates = self.coordinates
        return DifferenceSpace(
            Coordinates(coordinates.matrix, coordinates.order[members], coordinates.form), Norm(self.norm)
        )

    @property
    def euclidean(self) -> bool:
        return self.norm == EUCLIDEAN

    @cached_property
    def points(self) -> Floats:
        return self.coordinates.take(slice(None)) if self.euclidean else super().points

    def fill(self, rows: Integers, out: Floats) -> None:
        anchors = self.coordinates.take(rows)
        fill_from_panels = _panel_kernel(self.norm)
        for tile, panels in self._packed() if self.coordinates.streamed else self._kept_panels:
            fill_from_panels(anchors, panels, tile.start, tile.stop, out)

    def pairs(self, first: Integers, second: Integers) -> Floats:
        out = np.empty(len(first))
        take = self.coordinates.take
        for part in row_chunks(len(first), 32 * self.coordinates.width):
            _paired_distances(take(first[part]), take(second[part]), self.norm, out[part])
        return out

    @cached_property
    def _kept_panels(self) -> list[tuple[slice, Floats]]:
        return list(self._packed())

    def _packed(self) -> Iterator[tuple[slice, Floats]]:
        """Tiles of points as panels: for each feature in turn, the values of eight neighbouring rows."""
        for tile, points in self.coordinates.tiles():
            padding = np.zeros((-len(points) % LANES, points.shape[1]))
            padded = np.concatenate([points, padding]) if len(padding) else points
            yield tile, np.ascontiguousarray(padded.reshape(-1, LANES, points.shape[1]).transpose(0, 2, 1))
