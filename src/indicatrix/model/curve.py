"""One measure at every neighbourhood size."""

from dataclasses import dataclass

from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.measure import Measure


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Curve:
    """`values[i]` and `chance[i]` belong to `k[i]`, which runs from 1 to the measure's limit `k_max`.

    `sample` is the number of anchors when the values are estimates.
    """

    measure: Measure
    k: Integers
    values: Floats
    chance: Floats
    chance_is_estimate: bool = False
    sample: int | None = None

    @property
    def k_max(self) -> int:
        return int(self.k[-1])

    def __repr__(self) -> str:
        sampled = "" if self.sample is None else f", from {self.sample} anchors"
        span = f"{self.values.min():.4g} to {self.values.max():.4g}"
        return f"<Curve {self.measure.name}: {span} over k = 1..{self.k_max}{sampled}>"
