"""The one protocol through which the harness reaches every implementation: describe, then compute."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

VERSION = 1

Array: TypeAlias = NDArray[Any]
Json: TypeAlias = dict[str, Any]

SCALARS = ("value", "chance", "chance_stderr", "stderr")
ARRAYS = ("local", "weights", "curve")
EVERYTHING = "*"


class Facts(TypedDict, total=False):
    """What Indicatrix declares about a measure, as far as the checks read it. The page shows the rest too."""

    family: str
    direction: str
    range: list[float | str]
    local_kind: str
    needs: list[str]
    options: dict[str, str]
    scale_dependent: bool
    seeded: bool
    tier: int | None


class Unsupported(Exception):
    """The implementation does not offer this measure, option or kind of input."""


class Unavailable(Exception):
    """Something is not installed: all of the implementation, or in `compute` what this case needs."""


@dataclass(frozen=True)
class Description:
    """What an implementation is and what it offers.

    `measures` lists names, or maps each to its declared facts. `supports` names the optional parts of
    the protocol that a subject wants to be asked about, such as "order=input" or "metric=cosine".
    """

    name: str
    version: str
    measures: Mapping[str, Json] | tuple[str, ...] | list[str]
    supports: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Request:
    """One measure on one input. `want` lists the quantities that will be read; others may be left out."""

    measure: str
    data: Array
    layout: Array
    labels: Array | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    want: tuple[str, ...] = ("value",)
    form: str = "float64"

    def with_options(self, **options: Any) -> Self:
        return replace(self, options={**self.options, **options})

    def without_option(self, name: str) -> Self:
        return replace(self, options={key: value for key, value in self.options.items() if key != name})

    def with_rows(self, rows: Array) -> Self:
        """The same points, listed in another order."""
        square = self.options.get("metric") == "precomputed"
        return replace(
            self,
            data=self.data[np.ix_(rows, rows)] if square else self.data[rows],
            layout=self.layout[rows],
            labels=None if self.labels is None else self.labels[rows],
        )


@dataclass(frozen=True, eq=False)
class Answer:
    """What an implementation returns. `refused` says why there is no value, which can be the right answer.

    `curve[i]` is the value at k = i + 1. `bounds` maps a quantity to its least and greatest value over
    every order of distances that are equal up to rounding.
    """

    value: float | None = None
    local: Any = None
    weights: Any = None
    curve: Any = None
    chance: float | None = None
    chance_stderr: float | None = None
    stderr: float | None = None
    extras: Mapping[str, Any] = field(default_factory=dict)
    bounds: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)
    refused: str | None = None
    noise: str = ""

    def quantity(self, name: str) -> Array | None:
        found = getattr(self, name) if name in SCALARS + ARRAYS else self.extras.get(name)
        return None if found is None else np.asarray(found, dtype=np.float64)


@dataclass(frozen=True)
class Failure:
    """No answer came. `kind` is unsupported, not run, stale, raised, crashed, timed out or malformed."""

    kind: str
    message: str


Reply: TypeAlias = Answer | Failure
Ask: TypeAlias = Callable[[Request], Reply]


class Implementation(Protocol):
    def describe(self) -> Description: ...

    def compute(self, request: Request) -> Answer: ...


def input_hash(data: Array, layout: Array, labels: Array | None) -> str:
    """A SHA-256 of the numbers themselves, the same on every platform and in every file format."""
    digest = hashlib.sha256()
    for matrix in (data, layout):
        digest.update(json.dumps(matrix.shape).encode())
        digest.update(np.ascontiguousarray(matrix, dtype="<f8").tobytes())
    digest.update(json.dumps(None if labels is None else labels.tolist()).encode())
    return digest.hexdigest()
