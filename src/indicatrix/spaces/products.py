"""Wide data: the matrix product estimates distances several times faster than differences give them.

|x-y|² = |x|² + |y|² - 2x·y is off by at most a multiple of |x|² + |y|². Where the result is small beside that
sum it is recomputed directly, so what remains has a bounded relative error.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.spaces.coordinates import Coordinates, products_are_exact
from indicatrix.spaces.differences import UNIT_ROUNDOFF, DifferenceSpace, Norm, finish
from indicatrix.spaces.space import Space
from indicatrix.thresholds import CANCELLATION, PRODUCT_STRIPE_ROWS, SINGLE_PAIR_SHARE

CENTRE_SAMPLE = 33
CANCELLED = -1.0


def product_error_bound(n_terms: int) -> float:
    """A bound on the relative error of a distance that the product gives without cancellation.

    With u the unit roundoff and n the number of terms, it covers centring (4u), the squared lengths and the
    product (2nu + 3u), and the error of the direct sum with which the estimate is compared.
    """
    return (3 * n_terms + 16) * UNIT_ROUNDOFF / CANCELLATION


@kernel
def _products_to_distances(
    out: Floats, rows: Integers, squares: Floats, threshold: float, norm: int, cancelled: Integers
) -> None:
    for row in range(len(rows)):
        values, own = out[row], squares[rows[row]]
        count = 0
        for column in range(len(values)):
            both = own + squares[column]
            squared = both - 2.0 * values[column]
            lost = squared < threshold * both
            values[column] = CANCELLED if lost else finish(squared, norm)
            count += lost
        cancelled[row] = count - (values[rows[row]] == CANCELLED)
        values[rows[row]] = 0.0


def distances_from_products(space: Space, rows: Integers, squares: Floats, norm: int, out: Floats) -> None:
    """Turn the dot products in `out` into distances, within the space's relative error bound."""
    cancelled = np.empty(len(rows), dtype=np.intp)
    _products_to_distances(
        out, rows, squares, CANCELLATION if space.relative_error_bound else 0.0, norm, cancelled
    )
    if cancelled.any():
        recompute(space, rows, out == CANCELLED, out)


def recompute(space: Space, rows: Integers, marked: Flags, values: Floats) -> None:
    """Make the marked entries exact, by whole rows where that is cheaper."""
    if SINGLE_PAIR_SHARE.exceeded_by(np.count_nonzero(marked) / marked.size):
        np.copyto(values, space.distances(rows), where=marked)
    else:
        places, columns = np.divmod(np.flatnonzero(marked), space.size)
        values[places, columns] = space.pairs(rows[places], columns)


class ProductSpace(DifferenceSpace):
    """Dense coordinates with many columns."""

    def __init__(self, coordinates: Coordinates, norm: Norm = Norm.EUCLIDEAN) -> None:
        super().__init__(coordinates, norm)
        self.stripe_rows = PRODUCT_STRIPE_ROWS
        self.uses_blas = True

    @cached_property
    def centre(self) -> Floats:
        return self.coordinates.middle(CENTRE_SAMPLE) * (self.norm != Norm.DOT)

    @cached_property
    def relative_error_bound(self) -> float:
        exact = self.coordinates.unchanged and products_are_exact(self.coordinates.matrix, self.centre)
        return 0.0 if exact else product_error_bound(self.coordinates.width)

    def estimate(self, rows: Integers, out: Floats) -> None:
        anchors = self.coordinates.take(rows) - self.centre
        for tile, points in self._tiles():
            np.matmul(anchors, points.T, out=out[:, tile])
        if self.norm != Norm.DOT:
            distances_from_products(self, rows, self._squares, self.norm, out)

    def fill(self, rows: Integers, out: Floats) -> None:
        if self.relative_error_bound:
            super().fill(rows, out)
        else:
            self.estimate(rows, out)

    def _tiles(self) -> Iterator[tuple[slice, Floats]]:
        return self._centred() if self.coordinates.streamed else iter(self._kept_tiles)

    def _centred(self) -> Iterator[tuple[slice, Floats]]:
        return ((tile, np.subtract(rows, self.centre, out=rows)) for tile, rows in self.coordinates.tiles())

    @cached_property
    def _kept_tiles(self) -> list[tuple[slice, Floats]]:
        return list(self._centred())

    @cached_property
    def _squares(self) -> Floats:
        return np.concatenate([np.einsum("ij,ij->i", points, points) for _, points in self._tiles()])
