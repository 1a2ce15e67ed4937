"""Counts, from tiles that come in any order, the points that are nearer to a query than each of its targets.

The targets' exact distances are the radii of shells around the query. A point whose interval lies inside one
shell is counted there. One whose interval holds a radius is in doubt, and is placed by its exact distance.
"""

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.kernels.float32_simd import RUN, padded, values_at_most
from indicatrix.kernels.simd import count_ones, lowest_one
from indicatrix.model.arrays import Floats, Integers, Singles
from indicatrix.search.embedding import Embedding
from indicatrix.search.shortlists import GIVEN_UP
from indicatrix.search.tiles import Tile, candidates, interval
from indicatrix.spaces.space import Space
from indicatrix.thresholds import DOUBTFUL_SHARE_OF_CELL, DOUBTFUL_SHARE_OF_SPACE, FREE_DOUBTS


class RankCounts:
    """The shells of one cell's queries. A query with too many points in doubt is given up.

    Shell s holds the points that come after s of the targets, themselves included, and before the rest.
    """

    def __init__(self, space: Space, embedding: Embedding, queries: Integers, targets: Integers) -> None:
        self.space = space
        self.queries = queries
        radii = space.distances_to(queries, targets)
        self.order = np.lexsort((targets, radii)).astype(np.int32)
        self.targets, self.radii = (np.take_along_axis(each, self.order, 1) for each in (targets, radii))
        n_targets = targets.shape[1]
        # Rounding is safe here: a radius whose rounding is on one side of a float32 is on that side itself.
        self.half_squares = np.full((len(queries), padded(n_targets)), np.nan, dtype=np.float32)
        self.half_squares[:, :n_targets] = embedding.half_squares(self.radii)
        self.reaches = np.nextafter(self.half_squares[:, n_targets - 1], np.float32(np.inf))
        self.shells = np.zeros((len(queries), n_targets + 1), dtype=np.int32)
        self.doubts_left = np.full(len(queries), FREE_DOUBTS + int(space.size * DOUBTFUL_SHARE_OF_SPACE))

    def add(self, tile: Tile) -> None:
        most = FREE_DOUBTS + int(len(tile.references) * DOUBTFUL_SHARE_OF_CELL)
        rows, points = _count(
            tile, self.targets, self.half_squares, self.reaches, self.shells, self.doubts_left, most
        )
        if len(rows):
            distances = self.space.pairs(self.queries[rows], points)
            _count_exactly(rows, points, distances, self.targets, self.radii, self.shells)

    def result(self) -> Integers:
        """The rank of each target. The rows of queries that were given up mean nothing."""
        ranks = np.empty(self.targets.shape, dtype=np.int32)
        np.put_along_axis(ranks, self.order, 1 + np.cumsum(self.shells[:, :-1], axis=1), 1)
        return ranks


@kernel
def _count(
    tile: Tile,
    targets: Integers,
    half_squares: Singles,
    reaches: Singles,
    shells: Integers,
    doubts_left: Integers,
    most_doubts: int,
) -> tuple[Integers, Integers]:
    """Count the points that are not in doubt, and return the others with their queries' rows."""
    room, width = len(tile.rows) * most_doubts + len(tile.references), half_squares.shape[1]
    doubt_rows, doubt_points, n_doubts = np.empty(room, dtype=np.int32), np.empty(room, dtype=np.int32), 0
    for place in range(len(tile.rows)):
        line, row, earlier = np.uintp(tile.lines[place]), np.uintp(tile.rows[place]), n_doubts
        reach, query, first_radius = reaches[row], tile.queries[row], np.intp(row) * width
        for start in range(0, len(tile.references), RUN):
            word = candidates(tile, np.intp(line), row, start, reach)
            while word:
                column = np.uintp(start + lowest_one(word))
                word &= word - 1
                low, high = interval(tile, line, row, column)
                shell, point = (
                    count_ones(values_at_most(half_squares, first_radius, high)),
                    tile.references[column],
                )
                for further in range(RUN, width, RUN):
                    shell += count_ones(values_at_most(half_squares, first_radius + further, high))
                inner = half_squares[row, np.uintp(max(shell - 1, 0))]
                if not (inner >= low) & (inner <= high):
                    shells[row, np.uintp(shell)] += point != query
                    continue
                # Each target is in doubt by its own radius, but its place is known.
                while shell and half_squares[row, shell - 1] >= low and targets[row, shell - 1] != point:
                    shell -= 1
                if shell and targets[row, shell - 1] == point:
                    shells[row, shell] += 1
                else:
                    doubt_rows[n_doubts], doubt_points[n_doubts] = row, point
                    n_doubts += point != query
        doubts_left[row] -= n_doubts - earlier
        if n_doubts - earlier > most_doubts or doubts_left[row] < 0:
            reaches[row], n_doubts = GIVEN_UP, earlier
    return doubt_rows[:n_doubts], doubt_points[:n_doubts]


@kernel
def _count_exactly(
    rows: Integers, points: Integers, distances: Floats, targets: Integers, radii: Floats, shells: Integers
) -> None:
    for pair in range(len(rows)):
        row, distance, shell = rows[pair], distances[pair], 0
        for slot in range(targets.shape[1]):
            radius = radii[row, slot]
            shell += (radius < distance) | (radius == distance) & (targets[row, slot] < points[pair])
        shells[row, shell] += 1
