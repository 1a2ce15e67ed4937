"""How far an estimate from sampled anchors may be from the exact value."""

import math

import numpy as np

from indicatrix.model.arrays import Floats
from indicatrix.model.outcome import Averages, deviation

STEP = 1e-6


def uncertainty(
    value: float, averages: Averages, population: int, bounds: tuple[float, float]
) -> tuple[float, tuple[float, float]]:
    """The standard error and 95% interval for anchors drawn without replacement.

    Per-point values are often skewed, so the interval inverts Hall's (1992) cubic transformation of the
    studentised mean, with the finite-population terms of Sugden, Smith and Jones (2000). Heavy tails
    make the variance itself uncertain, so they lower the degrees of freedom, as in Satterthwaite (1946).
    """
    from scipy.special import stdtrit

    influence = _influence(averages)
    m = len(influence)
    fraction = m / population
    spread = deviation(influence)
    low, high = bounds
    if not spread > 1e-13 * abs(value):
        # The anchors all have one value. By the rule of three, a share of up to 3/m of the other points may
        # still lie anywhere in the range.
        unseen = 3 / m * (1 - fraction)
        below, above = (value + unseen * (end - value) if math.isfinite(end) else value for end in bounds)
        return 0.0, (below, above)
    stderr = spread * math.sqrt((1 - fraction) / m)
    skew = float(np.mean((influence / spread) ** 3)) / (6 * math.sqrt(m * (1 - fraction)))
    bend, shift = skew * (2 - fraction), skew * (1 - 2 * fraction)
    kurtosis = float(np.mean((influence / spread) ** 4))
    student = float(stdtrit(2 * m / max(kurtosis - 1, 2 * m / (m - 1)), 0.975))

    def quantile(z: float) -> float:
        return z - shift if abs(bend) < 1e-9 else (math.cbrt(1 + 3 * bend * (z - shift)) - 1) / bend

    return stderr, (
        max(low, value - stderr * quantile(student)),
        min(high, value - stderr * quantile(-student)),
    )


def _influence(averages: Averages) -> Floats:
    """Each anchor's first-order effect on the value."""
    means = np.array([term.mean() for term in averages.terms])
    influence = np.zeros(len(averages.terms[0]))
    for place, term in enumerate(averages.terms):
        centred = term - means[place]
        if reach := np.abs(centred).max():
            step = STEP * reach * (np.arange(len(means)) == place)
            rise = averages.combine(*(means + step)) - averages.combine(*(means - step))
            influence += centred / reach * (rise / (2 * STEP))
    return influence
