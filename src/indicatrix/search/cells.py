"""Splits points into cells of nearby ones, by repeated 2-means.

Any split gives the same neighbours and ranks. A good one makes them quicker to find: far cells can be
skipped, and small residuals round less.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from indicatrix import thresholds
from indicatrix.kernels.compiled import summing_kernel
from indicatrix.kernels.int16_product import Quantised, quantise
from indicatrix.model.arrays import Floats, Integers, Singles
from indicatrix.search.driver import Driver
from indicatrix.search.embedding import Embedding
from indicatrix.search.scan import lazy
from indicatrix.spaces.coordinates import Coordinates

CENTRE_SAMPLE = 63
TWO_MEANS_SAMPLE = 128
TWO_MEANS_ROUNDS = 4
# Each side of a split gets at least this share of the points, so that outliers cannot be peeled off singly.
LEAST_SHARE = 1 / 16


@dataclass(frozen=True, eq=False)
class Cell:
    """Nearby points as residuals: their offsets from the `centre`, times the embedding's scale.

    `lengths` are those of the residuals before they were rounded to float32.
    """

    points: Integers
    centre: Floats
    residuals: Singles
    lengths: Floats

    def __len__(self) -> int:
        return len(self.points)

    @lazy
    def quantised(self) -> Quantised:
        return quantise(self.residuals, self.lengths)


def split_into_cells(embedding: Embedding, points: Integers, driver: Driver) -> list[Cell]:
    # Cells grow with √N, so that a table with an entry for each pair of cells is linear in N.
    most = max(thresholds.CELL_POINTS, math.isqrt(len(points)))
    groups = [points]
    while large := [group for group in groups if len(group) > most]:
        groups = [group for group in groups if len(group) <= most]
        for halves in driver.map(partial(_split, embedding.coordinates, most // 8), large):
            groups += halves
    return driver.map(partial(_cell, embedding), groups)


def _split(coordinates: Coordinates, least: int, points: Integers) -> tuple[Integers, Integers]:
    sample = _sample(coordinates, points, TWO_MEANS_SAMPLE)
    origin = sample[0].copy()
    direction, cut = _two_means(np.subtract(sample, origin, out=sample))
    heights = _heights(*coordinates.locate(points), origin, direction)
    least = max(1, least, int(len(points) * LEAST_SHARE))
    below = min(max(int((heights < cut).sum()), least), len(points) - least)
    order = np.argpartition(heights, below)
    return np.sort(points[order[:below]]), np.sort(points[order[below:]])


def _sample(coordinates: Coordinates, points: Integers, size: int) -> Floats:
    table, places = coordinates.locate(points[:: max(1, len(points) // size)])
    return table.take(places, axis=0)


def _two_means(sample: Floats) -> tuple[Floats, float]:
    """The plane between two clusters: its normal, and its height along that."""
    mean = sample.mean(axis=0)
    direction = sample[0] - mean
    cut = mean @ direction
    for _ in range(TWO_MEANS_ROUNDS):
        above = sample @ direction > cut
        if above.all() or not above.any():
            break
        upper, lower = (side / side.sum() @ sample for side in (above, ~above))
        direction = upper - lower
        cut = (upper + lower) @ direction / 2
    return direction, cut


@summing_kernel
def _heights(table: Floats, places: Integers, origin: Floats, direction: Floats) -> Floats:
    heights = np.empty(len(places))
    for row in range(len(places)):
        point, height = table[places[row]], 0.0
        for feature in range(len(point)):
            height += (point[feature] - origin[feature]) * direction[feature]
        heights[row] = height
    return heights


def _cell(embedding: Embedding, points: Integers) -> Cell:
    # One outlier would drag a mean away from the other points, and so make all their residuals long.
    sample = np.sort(_sample(embedding.coordinates, points, CENTRE_SAMPLE).T.copy())
    centre = sample[:, sample.shape[1] // 2].copy()
    table, places = embedding.coordinates.locate(points)
    residuals, lengths = np.empty((len(points), len(centre)), dtype=np.float32), np.empty(len(points))
    for start in range(0, len(points), CENTRE_SAMPLE):
        # A few rows at a time stay in cache.
        part = slice(start, start + CENTRE_SAMPLE)
        offsets = table.take(places[part], axis=0)
        offsets -= centre
        np.multiply(offsets, embedding.scale, out=residuals[part])
        lengths[part] = np.sqrt(np.einsum("ij,ij->i", offsets, offsets)) * embedding.scale
    return Cell(points.astype(np.int32), centre, residuals, lengths)
