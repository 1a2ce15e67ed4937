"""The declarations that the catalogue is written in: what is compared, with whom, and how closely."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from indicatrix_conformance.protocol import Request
from indicatrix_conformance.storage import HarnessError

STRICT = 1e-10
TRANSCRIPTION = "naive"

Mark: TypeAlias = Literal["derived", "shared library"]

# Range, the per-point contract and row order bind every measure, so they cannot be exempted.
OPTIONAL_BEHAVIOURS = (
    "rigid_motion",
    "far_origin",
    "joint_scale",
    "layout_scale",
    "renamed_labels",
    "identity",
    "noise",
    "chance",
)


@dataclass(frozen=True)
class Tolerance:
    """The largest allowed |subject - reference| / max(floor, |reference|). A floor of 0 makes it relative."""

    limit: float = STRICT
    reason: str = ""
    floor: float = 1.0

    def __post_init__(self) -> None:
        if (self.limit > STRICT or self.floor > 1) and not self.reason:
            raise HarnessError(f"A tolerance of {self.limit:g} is looser than {STRICT:g}: give its reason.")


@dataclass(frozen=True)
class Case:
    """A fixture with options.

    `form` is the container in which the subject should pass the data on, such as "sparse".
    `ambiguous` marks distances that are equal on paper but not in the last bit: the transcription then
    gives bounds, and every answer must lie within them. `tolerance` overrides the witness's.
    """

    fixture: str
    options: Mapping[str, Any] = field(default_factory=dict)
    form: str = "float64"
    ambiguous: bool = False
    tolerance: Tolerance | None = None

    @property
    def setting(self) -> str:
        """The options and form as text, such as "k=5 order=input"."""
        shown = {**self.options, **({} if self.form == "float64" else {"form": self.form})}
        return " ".join(
            f"{name}={value if isinstance(value, str) else json.dumps(value)}"
            for name, value in sorted(shown.items())
        )

    @property
    def label(self) -> str:
        return f"{self.fixture} {self.setting}".strip()


def cases(*fixtures: str, **options: Any) -> tuple[Case, ...]:
    """The same options on several fixtures."""
    return tuple(Case(fixture, options) for fixture in fixtures)


@dataclass(frozen=True)
class Witness:
    """One reference's evidence for one measure.

    `quantities` are value, local, curve, chance, or the name of an extra. An extra whose name ends in
    "diagram" is matched bar by bar, and one in "boundary", "vertices" or "edges" as a set of rows.
    With `seeds`, both sides run under that many seeds and their values are compared as distributions.
    """

    reference: str
    cases: Sequence[Case]
    quantities: tuple[str, ...] = ("value", "local")
    tolerance: Tolerance = Tolerance()
    marks: tuple[Mark, ...] = ()
    note: str = ""
    seeds: int = 0


@dataclass(frozen=True)
class Entry:
    """Everything the harness checks about one measure.

    `probe` is a small, labelled, tie-free case with a good 2-D layout, on which behaviour is checked.
    `exempt` maps each optional behaviour that does not hold to the reason. `ideal` is the probe's value
    when layout and data are equal. `rounding` is how far a harmless change of input may move the value.
    A `tool` is not a measure but a function of two arrays, such as a distance between diagrams.
    """

    measure: str
    witnesses: Sequence[Witness]
    probe: Case | None = None
    exempt: Mapping[str, str] = field(default_factory=dict)
    ideal: float | None = None
    rounding: Tolerance = Tolerance()
    chance_statistic: Literal["mean", "median"] = "mean"
    unchecked: tuple[str, ...] = ()
    no_fuzz: str = ""
    tool: bool = False

    def __post_init__(self) -> None:
        for name, reason in self.exempt.items():
            if name not in OPTIONAL_BEHAVIOURS or not reason:
                raise HarnessError(
                    f"{self.measure} is exempted from {name!r}. An exemption needs a reason, "
                    f"and must be one of {', '.join(OPTIONAL_BEHAVIOURS)}."
                )
        if self.probe is None and not self.tool:
            raise HarnessError(f"{self.measure} has no probe. Name a tie-free case to check behaviour on.")


@dataclass(frozen=True)
class Divergence:
    """A place where a reference is wrong or follows another convention, shown on a smallest input.

    `judge` works out the right value by exact arithmetic or enumeration, or returns None when there is
    none. `theirs` is what the reference gives: a number, "refused", "nan", or "failed" for a crash or a
    hang. `covers` lists further cases of the witness on which the same cause shows.
    """

    name: str
    reference: str
    measure: str
    case: Case
    theirs: float | Literal["refused", "failed", "nan"]
    cause: str
    judge: Callable[[Request], float | None]
    judged_by: str
    kind: Literal["fault", "convention"] = "fault"
    quantity: str = "value"
    tolerance: Tolerance = Tolerance()
    covers: Sequence[Case] = ()

    @property
    def cases(self) -> tuple[Case, ...]:
        return self.case, *self.covers


@dataclass(frozen=True)
class Reference:
    """An implementation that gives evidence. It always runs in a process of its own.

    `adapter` is "module:object", or a command line, both relative to a checkout. It runs live when it
    starts and reports `version` (any version, if that is empty); otherwise its recording is replayed.
    `package` is its name on PyPI.
    """

    name: str
    title: str
    adapter: str | tuple[str, ...]
    version: str = ""
    runtime: Literal["python", "r", "node"] = "python"
    package: str = ""
    url: str = ""
    licence: str = ""
    timeout: float = 120.0
