"""A file's rows and columns, before any is chosen as a feature, an id or a label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from indicatrix.files.notation import Notation
from indicatrix.model.errors import InputError

# An empty heading, and what pandas and readr make of one.
NO_NAME = re.compile(r"|unnamed: \d+(\.\d+)?|\.\.\.\d+")
INDEX_NAME = re.compile(rf"{NO_NAME.pattern}|index|idx|level_0|__index_level_\d+__|row ?(no|nr)?")
ID_NAME = re.compile(r"(.*[ _.-])?ids?|row[ _.]?names?|(cell|obs|sample)([ _.]?(names?|id))?|barcodes?|name")
LABEL_NAME = re.compile(
    r"(.*[ _.-])?(labels?|class(es)?|clusters?)|targets?|category|group|species|digit|batch|cell[ _.]?type"
    r"|(leiden|louvain).*"
)
NAMES_SHOWN = 8


@dataclass(frozen=True, eq=False)
class Table:
    """Each column is an array of numbers, or of objects that are yet to be read as numbers or text.

    `lines` holds each row's line in a text file, and `index` the columns that the format marks as row names.
    When the first row may be either a header or a point, it stands as a point and `doubt` holds its text.
    """

    source: str
    columns: Sequence[Any]
    names: Sequence[str] | None = None
    lines: Any = None
    index: Sequence[int] = ()
    notation: Notation = field(default_factory=Notation)
    doubt: Sequence[str] | None = None
    header_is_likely: bool = False
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.columns[0])

    @property
    def unnamed_in_front(self) -> int:
        """pandas writes one such column for each level of an index."""
        return next((column for column in range(len(self.columns)) if not self.is_named(column, NO_NAME)), 0)

    def with_first_row_as_header(self) -> "Table":
        assert self.doubt is not None
        columns = [column[1:] for column in self.columns]
        notes = (*self.notes, header_note(self.lines[0], self.doubt))
        return replace(self, columns=columns, names=self.doubt, lines=self.lines[1:], doubt=None, notes=notes)

    def is_named(self, column: int, pattern: re.Pattern[str]) -> bool:
        return self.names is not None and bool(pattern.fullmatch(self.names[column].lower()))

    def title(self, column: int) -> str:
        name = self.names[column] if self.names else ""
        return f"column {name!r}" if name else f"column {column + 1}"

    def handle(self, column: int) -> str:
        """What to type to name a column."""
        name = self.names[column] if self.names else ""
        usable = re.fullmatch(r"[^\W\d]\w*", name) and self.find(name) == [column]
        return name if usable else str(column + 1)

    def place(self, row: int) -> str:
        return f"row {row + 1}" if self.lines is None else f"line {self.lines[row]}"

    def find(self, wanted: str) -> list[int]:
        """The columns with this name, in any letter case, or else the one at this position from 1."""
        return find_columns(self.names, len(self.columns), wanted)

    def one(self, wanted: str) -> int:
        found = self.find(wanted)
        if len(found) > 1:
            raise InputError(
                f"{self.source} has {len(found)} columns called {wanted!r}: give the position of one, such "
                f"as {found[0] + 1}."
            )
        if not found:
            known = f"Its columns are {listed(self.names)}" if self.names else "It has no header"
            raise InputError(
                f"{self.source} has no column {wanted!r}. {known}: give a name, or a position from 1 to "
                f"{len(self.columns)}."
            )
        return found[0]

    def select(self, wanted: str) -> list[int]:
        """The columns in a list such as `x,y` or `pc1..pc50`. A column of vectors gives all its entries."""
        chosen: list[int] = []
        for item in [wanted] if self.find(wanted) else wanted.split(","):
            if self.names and f"{item}[0]" in self.names:
                chosen += [column for column, name in enumerate(self.names) if name.startswith(f"{item}[")]
                continue
            ends = [item] if self.find(item) else item.split("..", 1)
            first, last = self.one(ends[0]), self.one(ends[-1])
            chosen += range(min(first, last), max(first, last) + 1)
        return list(dict.fromkeys(chosen))


def find_columns(names: Sequence[str] | None, width: int, wanted: str) -> list[int]:
    wanted = wanted.strip()
    for fold in (str, str.casefold):
        if found := [column for column, name in enumerate(names or ()) if fold(name) == fold(wanted)]:
            return found
    return [int(wanted) - 1] if wanted.isdecimal() and 1 <= int(wanted) <= width else []


def all_whole(values: Any) -> bool:
    # The first few values rule out most columns.
    return values.dtype.kind != "f" or all((part == np.rint(part)).all() for part in (values[:4], values))


def all_distinct(cells: Any) -> bool:
    return len(set(cells.tolist())) == len(cells)


def listed(items: Sequence[Any], shown: int = NAMES_SHOWN) -> str:
    more = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(repr(shortened(str(item))) for item in items[:shown]) + more


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def counted(count: int, thing: str) -> str:
    plural = "es" if thing.endswith("s") else "s"
    return f"{count:,} {thing}{'' if count == 1 else plural}"


def header_note(line: int, names: Sequence[str]) -> str:
    return f"header on line {line} ({listed(names, 3)})"
