"""The spaces whose distances are ordered as Euclidean distances among some coordinates are."""

import math
from dataclasses import dataclass

import numpy as np

from indicatrix.model.arrays import Floats
from indicatrix.spaces.angles import AngleSpace, WholeAngleSpace
from indicatrix.spaces.coordinates import Coordinates
from indicatrix.spaces.differences import DifferenceSpace
from indicatrix.spaces.space import Space


@dataclass(frozen=True)
class Embedding:
    """Coordinates that stand for a space. Times `scale`, a power of two, no column spans more than 2.

    The filtered product works in half squares: half the squared distance between two scaled points. An
    `angular` space is embedded as unit vectors, whose half square is the cosine distance itself.
    """

    coordinates: Coordinates
    scale: float
    angular: bool

    def half_squares(self, distances: Floats) -> Floats:
        return distances if self.angular else np.square(distances * self.scale) / 2


def embedding_of(space: Space) -> Embedding | None:
    """The embedding of a dense Euclidean, cosine or correlation space, and None for any other."""
    if isinstance(space, AngleSpace | WholeAngleSpace):
        return None if space.directions.matrix.sparse else Embedding(space.directions, 1.0, angular=True)
    if not (isinstance(space, DifferenceSpace) and space.euclidean):
        return None
    matrix = space.coordinates.matrix
    half_extent = (matrix.high / 2 - matrix.low / 2).max() / space.unit
    return Embedding(space.coordinates, math.ldexp(1.0, -math.frexp(half_extent)[1]), angular=False)
