"""Random numbers that are the same, bit for bit, on every platform and with every version of NumPy.

They come from 64-bit integer arithmetic and from elementwise +, -, × and ÷, which IEEE 754 rounds exactly.
Recipes must keep to the same, and to square roots: NumPy's generators, its sums of floats, its matrix product
and functions such as exp may all differ in the last bit from one machine to the next.
"""

import math

import numpy as np

from indicatrix_conformance.protocol import Array


class Draws:
    """Steele, Lea and Flood's SplitMix64, read in order from a seed."""

    def __init__(self, seed: int) -> None:
        self._drawn = seed << 40

    def words(self, *shape: int) -> Array:
        """Unsigned 64-bit integers."""
        count = math.prod(shape)
        words = np.arange(self._drawn + 1, self._drawn + count + 1, dtype=np.uint64)
        self._drawn += count
        words *= np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            words ^= words >> np.uint64(shift)
            words *= np.uint64(factor)
        words ^= words >> np.uint64(31)
        return words.reshape(shape)

    def below(self, limit: int, *shape: int) -> Array:
        """Whole numbers from 0 to limit - 1."""
        return (self.words(*shape) % np.uint64(limit)).astype(np.int64)

    def uniform(self, *shape: int) -> Array:
        """Fractions from 0 up to 1, with all 53 bits in use."""
        return (self.words(*shape) >> np.uint64(11)).astype(np.float64) / 2**53

    def bell(self, *shape: int) -> Array:
        """Roughly normal numbers, of mean 0 and variance 1."""
        return 2 * (self.uniform(*shape) + self.uniform(*shape) + self.uniform(*shape)) - 3

    def permutation(self, n: int) -> Array:
        return np.argsort(self.words(n), kind="stable")
