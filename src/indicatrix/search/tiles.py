"""The products of one cell's residuals with another's, and the intervals that they give."""

from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.kernels.float32_simd import RUN, SQUARE, differences_at_most, padded, transpose_square
from indicatrix.kernels.int16_product import multiply_quantised
from indicatrix.kernels.scratch import Scratch
from indicatrix.model.arrays import Integers, Scalar, Singles
from indicatrix.search.cells import Cell


class Tile(NamedTuple):
    """Some queries of one cell against all the reference points of another.

    The query at place `rows[i]` of its cell has its products in line `lines[i]`. The terms are those of
    `bounds.Terms`, and they and the points' numbers are indexed by place in the cell.
    """

    products: Singles
    lines: Integers
    rows: Integers
    queries: Integers
    query_low: Singles
    query_high: Singles
    references: Integers
    reference_low: Singles
    reference_high: Singles


def multiply(
    queries: Cell, rows: Integers | None, references: Cell, quantised: bool, scratch: Scratch
) -> Singles:
    """The dot products of some `rows` of residuals, or all, in an array padded both ways with junk."""
    height = len(queries if rows is None else rows)
    products = scratch.array("products", (padded(height), padded(len(references))), np.float32)
    if quantised:
        left = queries.quantised if rows is None else queries.quantised.subset(rows)
        multiply_quantised(left, references.quantised, left is references.quantised, products)
    else:
        residuals = queries.residuals if rows is None else queries.residuals[rows]
        np.matmul(residuals, references.residuals.T, out=products[:height, : len(references)])
    return products


def transposed(products: Singles, scratch: Scratch) -> Singles:
    turned = scratch.array("turned", products.shape[::-1], np.float32)
    _transpose(products, turned)
    return turned


@kernel
def _transpose(source: Singles, target: Singles) -> None:
    height, width = source.shape
    # A band of rows at a time, so that each cache line of the target is written whole.
    for top in range(0, height, RUN):
        for column in range(0, width, SQUARE):
            for row in range(top, top + RUN, SQUARE):
                transpose_square(source, row * width + column, width, target, column * height + row, height)


@inlined
def candidates(tile: Tile, line: Scalar, row: Scalar, start: int, reach: Scalar) -> int:
    """A bit for each of a run of reference points whose half square with the query may be within reach.

    Rounding the limit is safe: a float32 that does not exceed a number does not exceed its rounding.
    """
    limit = np.float32(np.float64(reach) - tile.query_low[row])
    return differences_at_most(
        tile.reference_low, start, tile.products, line * tile.products.shape[1] + start, limit
    )


@inlined
def interval(tile: Tile, line: Scalar, row: Scalar, column: Scalar) -> tuple[Scalar, Scalar]:
    """Two float32 numbers between which a pair's half square is proven to lie."""
    product = tile.products[line, column]
    low = tile.reference_low[column] - product + tile.query_low[row]
    return low, tile.reference_high[column] - product + tile.query_high[row]
