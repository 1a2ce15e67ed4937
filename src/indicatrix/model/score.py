"""One measure's result on one layout."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.measure import LocalKind, Measure


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Score:
    """A value with what is needed to read it.

    `local` and `weights` have an entry per input row. When only some rows were scored, because of
    `sample=` or `ignore_labels=`, `rows` lists them and the other entries are NaN.
    `chance` is the expected score of a shuffled layout; when it comes from shuffles, `chance_spread`
    is their standard deviation and `chance_stderr` its own standard error.
    `stderr` and the 95% `interval` are None for an exact value.
    """

    measure: Measure
    value: float
    local: Floats | None = None
    weights: Floats | None = None
    rows: Integers | None = None
    chance: float | None = None
    chance_is_estimate: bool = False
    chance_spread: float | None = None
    chance_stderr: float | None = None
    stderr: float | None = None
    interval: tuple[float, float] | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def local_kind(self) -> LocalKind:
        return self.measure.local_kind

    @property
    def worse_than_chance(self) -> bool:
        if self.chance is None or math.isclose(self.value, self.chance, rel_tol=1e-12, abs_tol=1e-15):
            return False
        return (self.value < self.chance) == (self.measure.direction == "higher")

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        measure = self.measure
        error = "" if self.stderr is None else f" ± {self.stderr:.2g}"
        k = f"(k={self.params['k']})" if "k" in self.params else ""
        direction = "describes shape" if measure.direction == "none" else f"{measure.direction} is better"
        low, high = measure.range
        scope = "" if measure.bounded else ", comparable within one data set only"
        return (
            f"{measure.name}{k} = {self.value:.4g}{error}: {self.against_chance()} "
            f"({direction}, range {low:g} to {high:g}{scope}, tier {measure.tier})"
        )

    def against_chance(self) -> str:
        """The score read against chance, in words."""
        if self.measure.direction == "none":
            return "no chance level"
        if self.measure.pairing_blind:
            return "blind to the pairing, so a shuffled layout scores the same"
        if self.chance is None:
            return "chance not estimated, pass shuffles="
        level = f"{self.chance:.4g}"
        if self.chance_is_estimate:
            spread = "" if self.chance_spread is None else f", spread {self.chance_spread:.2g}"
            level = f"about {level}, estimated{spread}"
        if self.worse_than_chance:
            return f"worse than chance, which is {level}"
        return f"chance is {level}"
