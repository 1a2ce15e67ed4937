"""What a cell of text spells: a number, a gap, or something that only resembles a number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

MISSING = frozenset({"", "na", "n/a", "nan", "<na>", "#n/a", "null", "none"})
TRUTH = {"true": 1.0, "false": 0.0}

WHOLE = re.compile(r"[+-]?\d+")
# A number dressed by a spreadsheet: grouped, bracketed, signed at the end, or with a currency or a unit.
_DRESSED = re.compile(
    r"['(]?[+\-−–]?[$€£¥]?\s?[+\-−]?[.,]?\d(?:[\d.,'\s]*\d)?[.,]?(?:[eEdD][+\-−]?\d+)?"
    r"(?:\s?[%$€£¥°]|\s[^\W\d]{1,3})?[)-]?"
)
_DATE = re.compile(r"\d{1,2}\.\d{1,2}\.\d{2,4}")


@dataclass(frozen=True)
class Notation:
    """How a file spells numbers. Digits may be `grouped` in thousands once the decimal mark is stated."""

    decimal: str = "."
    grouped: bool = False

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        mark, group = re.escape(self.decimal), "," if self.decimal == "." else "."
        digits = rf"(?:[1-9]\d{{0,2}}(?:[{group}'\s]\d{{3}})+|\d+)" if self.grouped else r"\d+"
        return re.compile(rf"[+-]?(?:(?:{digits}(?:{mark}\d*)?|{mark}\d+)(?:e[+-]?\d+)?|inf(?:inity)?)")

    def number(self, cell: Any) -> float | None:
        if not isinstance(cell, str):
            return float(cell) if isinstance(cell, int | float) else None
        text = cell.strip().lower().replace("−", "-")
        if not self._pattern.fullmatch(text):
            return TRUTH.get(text)
        if self.grouped:
            text = re.sub(r"[,'\s]" if self.decimal == "." else r"[.'\s]", "", text)
        return float(text.replace(",", "."))


def is_missing(cell: Any) -> bool:
    return cell.strip().lower() in MISSING if isinstance(cell, str) else cell is None or cell != cell


def resembles_number(cell: str) -> bool:
    text = cell.strip()
    return bool(_DRESSED.fullmatch(text)) and not _DATE.fullmatch(text)


def is_fraction(cell: str) -> bool:
    return resembles_number(cell) and not WHOLE.fullmatch(cell.strip())


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells spell 0, 1, 2... or 1, 2, 3..., as pandas and R name unnamed columns."""
    spelt = [cell.strip() for cell in cells]
    return any(spelt == list(map(str, range(first, first + len(cells)))) for first in (0, 1))


def spelling(cell: Any) -> str:
    """A cell as text, in which the number 3.0 is "3"."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).strip()
