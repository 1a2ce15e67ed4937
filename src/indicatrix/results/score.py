"""One measure's result on one layout."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.model.classes import LEFT_OUT, Classes, as_classes
from indicatrix.model.errors import InputError
from indicatrix.model.measure import LocalKind, Measure
from indicatrix.model.options import one_of, whole_number
from indicatrix.model.row_names import matching_rows, row_names
from indicatrix.results.score_table import score_table

# For these kinds the per-point values add up to a total. For the others they are averaged.
ADDITIVE = ("share", "sum")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Score:
    """A value with what is needed to read it.

    `local` and `weights` have an entry per input row. When only some rows were scored, because of
    `sample=` or `ignore_labels=`, `rows` lists them and the other entries are NaN.
    `chance` is the expected score of a shuffled layout; when it comes from shuffles, `chance_spread`
    is their standard deviation and `chance_stderr` its own standard error.
    `stderr` and the 95% `interval` are None for an exact value.
    `row_names` is the pandas index that the rows follow, if an input had one.
    `origin` holds what is known of the inputs: the "metric" and, for AnnData, the "layout" and
    the "representation".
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
    row_names: Any = None
    origin: Mapping[str, str] = field(default_factory=dict)

    @property
    def local_kind(self) -> LocalKind:
        return self.measure.local_kind

    @property
    def title(self) -> str:
        """The measure's name, with its k if it has one."""
        return self.measure.name + (f"(k={self.params['k']})" if "k" in self.params else "")

    @property
    def scale_dependent(self) -> bool:
        """Whether this value would change if the layout alone were rescaled."""
        return self.measure.scale_dependent or self.params.get("normalize") is False

    @property
    def larger_is_worse(self) -> bool:
        """Whether a larger per-point value is worse. A share is a part of the error, so it always is."""
        return self.measure.direction == "lower" or self.local_kind == "share"

    @property
    def worse_than_chance(self) -> bool:
        if self.chance is None or self.measure.direction == "none":
            return False
        if math.isclose(self.value, self.chance, rel_tol=1e-12, abs_tol=1e-15):
            return False
        return (self.value < self.chance) == (self.measure.direction == "higher")

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        measure = self.measure
        direction = (
            "neither way is better" if measure.direction == "none" else f"{measure.direction} is better"
        )
        low, high = measure.range
        scope = "" if measure.bounded else ", comparable within one data set only"
        return (
            f"{self.headline()}: {self.against_chance()} "
            f"({direction}, range {low:g} to {high:g}{scope}, tier {measure.tier_text})"
        )

    def headline(self) -> str:
        """The name and the value, with its standard error if it is an estimate."""
        return f"{self.title} = {self.value:.4g}" + ("" if self.stderr is None else f" ± {self.stderr:.2g}")

    def _repr_html_(self) -> str:
        return score_table({"value": {self.measure.name: self}}, {}).html()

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

    def by_class(self, labels: Any, *, per_point: bool = False, align: str | None = None) -> dict[Any, float]:
        """Each class's mean, or for the kinds `share` and `sum` its total. `labels` has an entry per row.

        A total grows with the class, so `per_point=True` divides it by the number of scored points.
        A class with no scored point gets NaN, and points without a label belong to no class.
        """
        local, counted = self.per_point("summarised by class")
        classes = labels if isinstance(labels, Classes) else as_classes(labels, [None])
        if len(classes.codes) != len(local):
            raise InputError(
                f"The labels have {len(classes.codes)} entries but {len(local)} points were given: "
                "each point needs exactly one. Give the labels of the same points, in the same order."
            )
        codes = classes.codes[self.rows_of(labels, "labels", align)]
        counted = counted & (codes != LEFT_OUT)
        codes = codes[counted]
        weights = np.ones(len(codes)) if self.weights is None else self.weights[counted]
        totals = np.bincount(codes, weights * local[counted], len(classes))
        sizes = np.bincount(codes, weights, len(classes))
        divisors = np.ones(len(classes)) if self.local_kind in ADDITIVE and not per_point else sizes
        values = np.divide(totals, divisors, out=np.full(len(classes), np.nan), where=sizes > 0)
        return dict(zip(classes.names, values.tolist(), strict=True))

    def worst(self, count: int = 10) -> dict[int, float]:
        """The rows of the worst points and their values, worst first. Excluded points are never listed."""
        (local, counted), count = self.per_point("ranked"), whole_number("count", count)
        if self.measure.direction == "none":
            raise InputError(f"{self.measure.name} has no direction, so no point is worst. Sort .local.")
        rows = np.flatnonzero(counted)
        merit = -local[rows] if self.larger_is_worse else local[rows]
        return {int(row): float(local[row]) for row in rows[np.argsort(merit, kind="stable")[:count]]}

    def rows_of(self, given: Any, role: str, align: str | None = None) -> Any:
        """An index that puts an input's rows in the order of `local`. pandas rows are matched by name."""
        if align is not None:
            one_of("align", align, ("index", "position"))
        names = row_names(given)
        if self.row_names is None or names is None:
            return slice(None)
        import pandas

        rows = matching_rows(pandas.Index(self.row_names), names, role, align)
        return slice(None) if rows is None else rows

    def per_point(self, use: str = "read") -> tuple[Floats, Flags]:
        """The per-point values and which of them count, or an error that says why there are none."""
        if self.local_kind == "none":
            raise InputError(
                f"{self.measure.name} has no per-point values (its kind is 'none'), so its points cannot "
                f"be {use}. Choose a measure of another kind."
            )
        if self.local is None:
            raise InputError(f"{self.measure.name} was saved without its per-point values. Score it again.")
        counted = ~np.isnan(self.local)
        return self.local, counted if self.weights is None else counted & (self.weights > 0)
