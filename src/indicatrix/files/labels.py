"""Cells as class labels."""

import unicodedata
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from indicatrix.files.notation import WHOLE, Notation, is_missing, spelling


def as_labels(cells: Any, kept: Collection[str] = ()) -> Any:
    """Whole numbers as integers, the rest as text, and None for a gap unless its spelling is `kept`."""
    spelt = [spelling(cell) for cell in cells.tolist()]
    names = {
        text: unicodedata.normalize("NFC", text)
        for text in set(spelt)
        if text in kept or not is_missing(text)
    }
    numbers = {text: _whole_number(text) for text in names}
    merges = len(set(numbers.values())) < len(numbers) and all(map(WHOLE.fullmatch, numbers))
    meaning: dict[str, Any] = names if None in numbers.values() or merges else numbers
    return np.array([meaning.get(text) for text in spelt], dtype=object)


def labels_called(typed: Sequence[str], labels: Any) -> list[Any]:
    """The labels that these words from the command line stand for."""
    present = set(labels)
    numeric = not any(isinstance(label, str) for label in present)

    def called(word: str) -> Any:
        if is_missing(word) and word not in present:
            return None
        number = _whole_number(word) if numeric else None
        return unicodedata.normalize("NFC", word) if number is None else number

    return list(map(called, typed))


def _whole_number(text: str) -> int | None:
    if WHOLE.fullmatch(text):
        return int(text)
    number = None if text.isalpha() else Notation().number(text)
    return int(number) if number is not None and number.is_integer() else None
