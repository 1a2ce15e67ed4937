"""The table. These declarations are also the format of reports/field.json; see the harness's `storage`."""

# `optional` makes a dataclass field, not a shared default value.
# ruff: noqa: RUF009

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from indicatrix_conformance.levels import Level
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.storage import optional, read_json


class Outcome(StrEnum):
    """A verdict as the table words it. It says "fails" only where an exact judge confirms a fault."""

    PASSES = "passes"
    FAILS = "fails"
    ONLY_UNITS = "fails only in extreme units"
    DIFFERS = "differs"
    UNCONFIRMED = "unconfirmed"
    UNDECIDED = "undecided"
    UNCHECKED = "not checked"


@dataclass(frozen=True)
class Confirmation:
    """An input on which an exact judge contradicts the implementation.

    Attributes
    ----------
    input
        The data, layout and labels that the measure reads, or None if they are too many to print. It is
        then the whole of `fixture`, and otherwise it may be `reduced` to a part of it.
    gives
        The implementation's score, or in words what it did instead.
    tamed, cured
        For a large offset or extreme units, what it gives on the same points near the origin in plain units,
        and whether that is right.
    """

    fixture: str
    reduced: bool
    points: int
    options: Json
    input: Json | None
    gives: float | str
    exact: float
    tamed: float | None = optional(None)
    cured: bool = optional(False)


@dataclass(frozen=True)
class Difference:
    """How one measure differs from the suite for one cause, on so many `cases`.

    `smallest` and `seen` describe the smallest of those cases. `explanation` says what the code does.
    """

    level: Level
    cause: str
    cases: int
    smallest: str
    seen: str
    explanation: str = optional("")
    confirmation: Confirmation | None = optional(None)


@dataclass(frozen=True)
class Cell:
    """One implementation's results for one measure. `compared` counts the cases that it answered."""

    outcomes: dict[str, Outcome]
    compared: int
    differences: list[Difference]


@dataclass(frozen=True)
class Column:
    """One implementation's results. It has no `date` and no cells if it never ran.

    `unrecorded` counts the cases that the suite gained since it last ran.
    """

    name: str
    title: str
    version: str
    language: str
    url: str
    precision: str
    remarks: tuple[str, ...]
    date: str
    platform: str
    unrecorded: int
    cells: dict[str, Cell]

    def count(self, level: Level, outcome: Outcome) -> int:
        return sum(cell.outcomes[level] == outcome for cell in self.cells.values())


@dataclass(frozen=True)
class Table:
    """`families` gives the family of each measure in the table, in the order of its rows."""

    most_points: int
    families: dict[str, str]
    columns: list[Column]


def read_table(path: Path) -> Table:
    return read_json(path, Table, "a table of the field")
