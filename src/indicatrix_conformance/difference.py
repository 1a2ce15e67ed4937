"""How far apart two quantities are: element by element, bar by bar, against bounds, or over seeds."""

import math
from typing import NamedTuple

import numpy as np

from indicatrix_conformance.protocol import Array

FULL_DIGITS = 16.0

# The share of honest runs that a statistical comparison may reject. It is small because there are many.
FALSE_ALARMS = 1e-4


class Incomparable(Exception):
    """A quantity cannot be compared at all. `trouble` is "wrong shape" or "unexpected NaN"."""

    def __init__(self, trouble: str, message: str) -> None:
        super().__init__(message)
        self.trouble = trouble


class Difference(NamedTuple):
    """The worst element: its error, both values, and its place when the quantity is an array."""

    error: float
    subject: float
    expected: float
    at: int | None = None


def digits_of_agreement(error: float) -> float:
    """Digits of agreement, from 0 to all that a float64 holds."""
    if error == 0:
        return FULL_DIGITS
    return round(min(FULL_DIGITS, max(0.0, -math.log10(error))), 1)


def difference(quantity: str, subject: Array, expected: Array, floor: float = 1.0) -> Difference:
    """Find the worst element of a quantity. Its name says how elements are paired; see `Witness`."""
    if quantity.endswith("diagram"):
        return _between_diagrams(_bars(quantity, subject), expected.reshape(-1, 2), floor)
    if quantity.endswith(("boundary", "vertices", "edges")):
        if not subject.ndim:
            raise Incomparable("wrong shape", f"{quantity} is one number, but must be a list")
        if len(subject) != len(expected):
            return Difference(scalar_error(len(subject), len(expected), 1.0), len(subject), len(expected))
        subject, expected = _as_set(quantity, subject), _as_set(quantity, expected)
    if quantity == "curve" and subject.ndim == 1:
        given = np.flatnonzero(~np.isnan(expected))
        length = given[-1] + 1 if len(given) else 0
        subject, expected = subject[:length], expected[:length]
        if len(subject) == length:
            subject = np.where(np.isnan(expected), np.nan, subject)
    return _worst(quantity, subject, expected, floor)


def scalar_error(found: float | str | None, expected: float | str, floor: float) -> float:
    """The error of a single value. A word such as "refused" matches only the same word."""
    if isinstance(found, float | int) and not isinstance(expected, str):
        return float(_errors(np.array(found), np.array(expected), floor))
    return 0.0 if found == expected else math.inf


def distance_to_interval(
    quantity: str, found: Array, bounds: tuple[Array, Array], floor: float = 1.0
) -> Difference:
    """Find the element that lies farthest outside its bounds over all orders of the near-ties."""
    low, high = bounds
    nearest = np.clip(np.nan_to_num(found), low, high) if found.shape == np.shape(low) else low
    return _worst(quantity, found, np.asarray(nearest), floor)


def statistical_band(subject: Array, expected: Array) -> float:
    """Bound how far the means of two samples may differ by chance, with Welch's interval."""
    from scipy.special import stdtrit

    variances = [float(np.var(sample, ddof=1)) / len(sample) for sample in (subject, expected)]
    if sum(variances) == 0:
        return 0.0
    freedom = (len(subject) - 1) / sum((variance / sum(variances)) ** 2 for variance in variances)
    return float(stdtrit(freedom, 1 - FALSE_ALARMS / 2)) * math.sqrt(sum(variances))


def spread_limit(expected: Array) -> float:
    """Bound the subject's standard deviation by an F test against the reference's.

    Without this bound, a noisy subject would widen Welch's interval enough to pass with any mean.
    """
    from scipy.special import fdtri

    freedom = len(expected) - 1
    return float(np.std(expected, ddof=1)) * math.sqrt(fdtri(freedom, freedom, 1 - FALSE_ALARMS))


def _errors(subject: Array, expected: Array, floor: float) -> Array:
    with np.errstate(all="ignore"):
        errors = np.abs(subject - expected) / np.maximum(floor, np.abs(expected))
    same = (subject == expected) | (np.isnan(subject) & np.isnan(expected))
    return np.where(same, 0.0, np.where(np.isnan(errors), np.inf, errors))


def _worst(quantity: str, subject: Array, expected: Array, floor: float) -> Difference:
    if subject.shape != expected.shape:
        raise Incomparable(
            "wrong shape", f"{quantity} has shape {subject.shape}, but must have {expected.shape}"
        )
    if (strays := np.flatnonzero(np.isnan(subject) & ~np.isnan(expected))).size:
        place = f" at index {strays[0]}" if subject.ndim else ""
        raise Incomparable(
            "unexpected NaN", f"{quantity} is NaN{place}, but must be {expected.flat[strays[0]]:.12g}"
        )
    if subject.size == 0:
        return Difference(0.0, math.nan, math.nan)
    errors = _errors(subject, expected, floor)
    at = int(np.argmax(np.where(np.isnan(expected) & (errors == 0), -1, errors)))
    error, ours, theirs = (float(array.flat[at]) for array in (errors, subject, expected))
    return Difference(error, ours, theirs, at if subject.ndim else None)


def _as_set(quantity: str, rows: Array) -> Array:
    if rows.ndim != 2 or not rows.size:
        return np.sort(rows, axis=None)
    if quantity.endswith("edges"):
        rows = np.sort(rows, axis=1)
    # Rounded keys keep a last-bit difference in one column from reordering the rows.
    return rows[np.lexsort(np.round(rows, 9).T[::-1])]


def _bars(quantity: str, bars: Array) -> Array:
    if bars.size and (bars.ndim != 2 or bars.shape[1] != 2):
        raise Incomparable(
            "wrong shape", f"{quantity} has shape {bars.shape}, but must have a row for each bar"
        )
    if np.isnan(bars).any():
        raise Incomparable("unexpected NaN", f"{quantity} holds NaN")
    return bars.reshape(-1, 2)


def _between_diagrams(subject: Array, expected: Array, floor: float) -> Difference:
    """Match the bars of two persistence diagrams. An unmatched bar has its two ends compared."""
    from scipy.optimize import linear_sum_assignment

    subject, expected = (bars[bars[:, 1] != bars[:, 0]] for bars in (subject, expected))
    subject, expected = (bars[np.lexsort(bars.T)] for bars in (subject, expected))
    if len(subject) == len(expected):
        in_order = _worst("diagram", subject, expected, floor)
        if in_order.error < 1e-12 or not (subject[:, 0].any() or expected[:, 0].any()):
            return in_order._replace(at=None if in_order.at is None else in_order.at // 2)
    size = len(subject) + len(expected)
    lengths = [_errors(bars[:, 0], bars[:, 1], floor) for bars in (subject, expected)]
    costs = np.zeros((size, size))
    costs[: len(subject), : len(expected)] = _errors(subject[:, None], expected[None], floor).max(axis=2)
    costs[: len(subject), len(expected) :] = lengths[0][:, None]
    costs[len(subject) :, : len(expected)] = lengths[1]
    rows, columns = linear_sum_assignment(np.minimum(costs, 1e6))
    row = int(np.argmax(costs[rows, columns]))
    column = int(columns[row])
    if row < len(subject) and column < len(expected):
        return _worst("diagram", subject[row], expected[column], floor)._replace(at=row)
    if row < len(subject):
        return _worst("diagram", subject[row, 1], subject[row, 0], floor)._replace(at=row)
    return _worst("diagram", expected[column, 0], expected[column, 1], floor)
