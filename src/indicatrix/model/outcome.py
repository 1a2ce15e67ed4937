"""What a formula returns. The engine turns it into a Score."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from indicatrix.model.arrays import Floats
from indicatrix.model.errors import UndefinedError


@dataclass(frozen=True)
class Chance:
    """The score expected of a shuffled layout. `spread` is the standard deviation among shuffles."""

    value: float
    estimated: bool = False
    spread: float | None = None
    stderr: float | None = None

    @classmethod
    def of_shuffles(cls, values: Sequence[float], heavy_tailed: bool = False) -> "Chance":
        """The mean of shuffled scores, or their median where the mean can diverge."""
        level = float(np.median(values) if heavy_tailed else np.mean(values))
        if len(values) < 2 or not math.isfinite(level):
            return cls(level, estimated=True)
        if heavy_tailed:
            # For normal values, the first factor turns the median absolute deviation into the standard
            # deviation, and the second turns the mean's standard error into the median's.
            spread, inefficiency = 1.4826 * float(np.median(np.abs(np.subtract(values, level)))), 1.2533
        else:
            spread, inefficiency = deviation(values), 1.0
        return cls(level, True, spread, inefficiency * spread / math.sqrt(len(values)))


@dataclass(frozen=True)
class Averages:
    """A value as a function of averages over points, from which `sample=` derives an interval.

    `terms` holds one array per average, with an entry per anchor. `combine` takes the averages.
    """

    terms: tuple[Floats, ...]
    combine: Callable[..., float]


@dataclass(frozen=True)
class Outcome:
    """What a measure's formula returns, from which its `Score` is made.

    Per-point arrays have an entry for each of the scene's anchors, in their order.

    Parameters
    ----------
    value : float
        The score.
    local : ndarray, optional
        The per-point values, as the measure's `local_kind` describes them.
    weights : ndarray, optional
        The points' weights, for the kind 'weighted-mean'.
    chance : float or Chance, optional
        The expected score of a shuffled layout. A plain number is taken to be exact.
    stderr : float, optional
        The standard error, if the method is random.
    averages : Averages, optional
        The value as a function of averages over points, from which `sample=` derives an interval.
    params : mapping, optional
        Any defaults that the formula chose for its options.
    details : mapping, optional
        Further results, for `Score.details`.
    point_details : mapping of str to ndarray, optional
        Further results that have an entry for each point. They are put back in the input's order.

    Examples
    --------
    >>> import numpy as np
    >>> from indicatrix.model.outcome import Outcome
    >>> Outcome.mean(np.array([1.0, 0.5, 0.0]), chance=0.25).value
    0.5
    """

    value: float
    local: Floats | None = None
    weights: Floats | None = None
    chance: Chance | float | None = None
    stderr: float | None = None
    averages: Averages | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)
    point_details: Mapping[str, Floats] = field(default_factory=dict)

    @classmethod
    def of_averages(cls, terms: tuple[Floats, ...], combine: Callable[..., float], **rest: Any) -> "Outcome":
        """Make an outcome whose value is a function of averages over the points.

        Parameters
        ----------
        terms : tuple of ndarray
            The arrays to average, each with an entry for each anchor.
        combine : callable
            A function from their means to the value.
        **rest
            The other parameters of `Outcome`.

        Returns
        -------
        Outcome
            An outcome that gets an interval under `sample=`.
        """
        value = combine(*(term.mean() for term in terms))
        return cls(float(value), averages=Averages(terms, combine), **rest)

    @classmethod
    def mean(cls, local: Floats, **rest: Any) -> "Outcome":
        """Make an outcome whose value is the mean of the per-point values.

        Parameters
        ----------
        local : ndarray
            A value for each anchor.
        **rest
            The other parameters of `Outcome`.

        Returns
        -------
        Outcome
            An outcome of the kind 'mean'.
        """
        return cls.of_averages((local,), float, local=local, **rest)

    @classmethod
    def partial_mean(cls, local: Floats, **rest: Any) -> "Outcome":
        """Make an outcome whose value is the mean of the per-point values that are not NaN.

        Parameters
        ----------
        local : ndarray
            A value for each anchor, or NaN for one that is excluded.
        **rest
            The other parameters of `Outcome`.

        Returns
        -------
        Outcome
            An outcome of the kind 'partial-mean'.

        Raises
        ------
        UndefinedError
            If every point is excluded.
        """
        counted = ~np.isnan(local)
        if not counted.any():
            raise UndefinedError("every point is excluded, so there is nothing to average. Give more points.")
        terms = (np.where(counted, local, 0.0), counted.astype(np.float64))
        return cls.of_averages(terms, np.divide, local=local, **rest)


def deviation(values: Floats | Sequence[float]) -> float:
    """The sample standard deviation, also of values whose squares would overflow or vanish."""
    exponent = math.frexp(np.abs(values).max())[1]
    return math.ldexp(np.ldexp(values, -exponent).std(ddof=1), exponent)


def shares(errors: Floats) -> Floats:
    """Each point's fraction of the total error; equal fractions when there is none to share."""
    total = errors.sum()
    return errors / total if total > 0 else np.full(len(errors), 1 / len(errors))


# The 97.5% point of the normal distribution, which gives 95% intervals.
Z = 1.959963984540054
