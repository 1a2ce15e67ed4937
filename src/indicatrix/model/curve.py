"""One measure at every neighbourhood size."""

from dataclasses import dataclass

from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.measure import Measure


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Curve:
    """One measure's values at every number of neighbours k, as `curves` returns them.

    Attributes
    ----------
    measure : Measure
        The measure.
    k : ndarray of int
        The numbers of neighbours, from 1 to `k_max`.
    values : ndarray of float
        The score at each k.
    chance : ndarray of float
        The score expected at each k when the layout's rows are shuffled.
    chance_is_estimate : bool
        Whether ties in the layout made it necessary to estimate the chance levels.
    sample : int or None
        The number of points that the values were estimated from, or None if they are exact.

    Examples
    --------
    >>> import numpy as np
    >>> import indicatrix as ix
    >>> labels = np.repeat([0, 1, 2, 3], 15)
    >>> data = 3 * np.eye(4)[labels] + np.random.default_rng(0).normal(size=(60, 4))
    >>> layout = data[:, :2]
    >>> curve = ix.curves(data, layout)["trustworthiness"]
    >>> curve.k[:3], curve.k_max
    (array([1, 2, 3]), 30)
    """

    measure: Measure
    k: Integers
    values: Floats
    chance: Floats
    chance_is_estimate: bool = False
    sample: int | None = None

    @property
    def k_max(self) -> int:
        """The largest k at which the measure is defined."""
        return int(self.k[-1])

    def __repr__(self) -> str:
        sampled = "" if self.sample is None else f", from {self.sample} anchors"
        span = f"{self.values.min():.4g} to {self.values.max():.4g}"
        return f"<Curve {self.measure.name}: {span} over k = 1..{self.k_max}{sampled}>"
