"""A measure's facts, declared once. Functions, docs, colours and checks all read them from here."""

import json
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any, Literal, SupportsIndex, get_args

from indicatrix.model.errors import InputError
from indicatrix.model.options import Option, one_of
from indicatrix.model.outcome import Outcome

Direction = Literal["higher", "lower", "none"]
LocalKind = Literal["mean", "weighted-mean", "partial-mean", "share", "sum", "none"]
Need = Literal["data", "layout", "labels"]
Sampling = Literal["anchors", "exact", "none"]
Formula = Callable[..., Outcome | Awaitable[Outcome]]

BY_SHUFFLING = "estimated by shuffling"
BEHAVIOUR_ONLY = 3


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Measure:
    """What a measure is, and how to read it.

    `compute(scene, **options)` is its formula. `range` holds every value it can take.
    `bounded` says whether scores compare across data sets; it follows from `range` unless given.
    `chance` describes the expected score of a shuffled layout, in words.
    `scale_dependent` measures change when the layout alone is rescaled.
    `pairing_blind` ones do not change when the layout's rows are shuffled.
    `heavy_tailed` ones take the median of the shuffles for chance, as their mean can diverge.
    `sampling` says what `sample=` does: estimates from "anchors", nothing because the measure is
    cheap enough to stay "exact", or "none" when there is no estimator.
    `max_points` is the size limit of a measure that cannot stream, and `limit_reason` explains it.
    `aliases` are other libraries' names, used for suggestions.
    """

    name: str
    family: str
    summary: str
    direction: Direction
    range: tuple[float, float]
    compute: Formula
    local_kind: LocalKind = "none"
    needs: tuple[Need, ...] = ("data", "layout")
    options: tuple[Option, ...] = ()
    formula: str = ""
    citation: str = ""
    conventions: tuple[str, ...] = ()
    chance: str = BY_SHUFFLING
    bounded: bool = field(default=None)  # type: ignore[assignment]
    scale_dependent: bool = False
    pairing_blind: bool = False
    heavy_tailed: bool = False
    seeded: bool = False
    sampling: Sampling = "none"
    layout_dimensions: int | None = None
    max_points: int | None = None
    limit_reason: str = ""
    aliases: tuple[str, ...] = ()
    _find_by_name: Callable[[str], "Measure"] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        one_of("direction", self.direction, get_args(Direction))
        one_of("local_kind", self.local_kind, get_args(LocalKind))
        if "layout" not in self.needs or self.needs != tuple(n for n in get_args(Need) if n in self.needs):
            raise InputError(
                f"needs={self.needs!r} is not allowed: list 'layout', and 'data' and 'labels' if they are "
                "read, in the order data, layout, labels."
            )
        try:
            low, high = map(float, self.range)
        except (TypeError, ValueError):
            raise InputError(f"range={self.range!r} is not two numbers: give (least, greatest).") from None
        if not low < high:
            raise InputError(f"range={self.range!r} is empty: give (least, greatest).")
        object.__setattr__(self, "range", (low, high))
        if self.bounded is None:
            object.__setattr__(self, "bounded", math.isfinite(high - low))

    @property
    def built_in(self) -> bool:
        return self._find_by_name is not None

    @property
    def tier(self) -> int:
        """The evidence for the default options.

        1: an outside implementation agrees. 2: a naive transcription does. 3: neither has been shown.
        """
        return _evidence()["tiers"].get(self.name, BEHAVIOUR_ONLY) if self.built_in else BEHAVIOUR_ONLY

    @property
    def partial_tier(self) -> tuple[int, str] | None:
        """A better tier that holds only in part, with its condition, such as (1, "with curve=lcmc")."""
        partial = _evidence()["partial"].get(self.name) if self.built_in else None
        return None if partial is None else tuple(partial)

    @property
    def tier_text(self) -> str:
        """The tier as tables show it, such as "1" or "2 (partial 1)"."""
        return f"{self.tier} (partial {self.partial_tier[0]})" if self.partial_tier else str(self.tier)

    @property
    def has_chance(self) -> bool:
        """Whether shuffling the layout's rows tells anything."""
        return self.direction != "none" and not self.pairing_blind

    def __repr__(self) -> str:
        return f"<Measure {self.name}: {self.summary}>"

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return (self._find_by_name, (self.name,)) if self._find_by_name else super().__reduce_ex__(protocol)


def mark_built_in(declared: Measure, find_by_name: Callable[[str], Measure]) -> Measure:
    """Called by the registry. The measure is then pickled by name, and `find_by_name` finds it again."""
    object.__setattr__(declared, "_find_by_name", find_by_name)
    return declared


def measure(**facts: Any) -> Callable[[Formula], Measure]:
    """Declare a function as a measure's formula. Its name and docstring give the name and the summary."""

    def declare(formula: Formula) -> Measure:
        summary = " ".join((formula.__doc__ or "").split())
        return Measure(**{"name": formula.__name__, "summary": summary, **facts}, compute=formula)

    return declare


@cache
def _evidence() -> dict[str, Any]:
    """The tiers and the partial tiers that the conformance harness last derived."""
    return json.loads(resources.files(__package__).joinpath("tiers.json").read_text("utf-8"))
