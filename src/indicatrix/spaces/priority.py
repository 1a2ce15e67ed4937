"""The order in which points win ties, derived from their content so that row order does not matter."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from indicatrix.model.arrays import Flags, Floats, Integers

KEY_CELLS = 1 << 17
LEAST_COLUMNS = 4
TIE_PROBE = 100


@dataclass(frozen=True, eq=False)
class Sorting:
    """Rows in lexicographic order. `repeats[t]` says that the t-th so far equals the one before it."""

    rows: Integers
    repeats: Flags

    @classmethod
    def unsorted(cls, n: int) -> "Sorting":
        return cls(np.arange(n), np.arange(n) > 0)

    def then_by(self, cells: Callable[[Integers, slice], Floats | Integers], width: int) -> "Sorting":
        """Settle ties by further columns. Only tied rows are read, and mostly only their first columns."""
        if not self.repeats.any():
            return self
        rows, repeats = self.rows.copy(), self.repeats.copy()
        tied, start = np.arange(len(rows)), 0
        while start < width:
            tied = tied[repeats[tied] | np.append(repeats[tied[1:]], False)]
            if not len(tied):
                break
            # One column settles most data. After it, take as many as fit.
            step = max(LEAST_COLUMNS, KEY_CELLS // len(tied)) if start else 1
            keys = cells(rows[tied], slice(start, start + step))
            start += step
            if not (keys[1:] != keys[:-1]).any(axis=1)[repeats[tied[1:]]].any():
                continue
            groups = np.cumsum(~repeats[tied])
            by_key = _sorted_places(keys[:, 0] if step == groups[-1] == 1 else _as_bytes(groups, keys))
            rows[tied], keys = rows[tied[by_key]], keys[by_key]
            repeats[tied[1:]] &= (keys[1:] == keys[:-1]).all(axis=1)
        return Sorting(rows, repeats)

    def dealt(self) -> Integers:
        """The rows by priority. Dealing keeps sorted neighbours from winning all their ties together."""
        return self.rows[fixed_permutation(len(self.rows))]


def _sorted_places(keys: Any) -> Integers:
    """Equal keys keep their order. Most numbers have no equal, and for them an unstable sort is quicker."""
    if keys.dtype.kind == "f" and len(np.unique(head := keys[:TIE_PROBE])) == len(head):
        places = np.argsort(keys)
        if (keys[places[1:]] != keys[places[:-1]]).all():
            return places
    return np.argsort(keys, kind="stable")


def _as_bytes(groups: Integers, keys: Floats | Integers) -> Any:
    """A string for each row that sorts as the row does, so that one sort serves for all its columns."""
    bits = np.add(np.column_stack([groups, keys]), 0.0, order="C").view(np.int64)
    bits ^= bits >> 63 | np.iinfo(np.int64).min
    return bits.astype(">i8", order="C").view(f"S{8 * bits.shape[1]}").ravel()


def splitmix64(counters: Integers) -> Integers:
    """Steele, Lea and Flood's mixing function, which no library upgrade can change."""
    z = (counters.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@lru_cache(maxsize=2)
def fixed_permutation(n: int) -> Integers:
    """The place in sorted order of the point with each priority."""
    return np.argsort(splitmix64(np.arange(n)))
