"""A column of a table as class labels."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from indicatrix.files.column import LABEL_NAME, Column, Kind
from indicatrix.files.notation import WHOLE, is_missing, number
from indicatrix.files.sources import Opened
from indicatrix.model.errors import InputError
from indicatrix.model.phrases import listed
from indicatrix.model.spelling import folded


def read_labels(file: Opened, keys: Collection[Column]) -> tuple[Any, str]:
    """Whole numbers as integers, the rest as text and a gap as None, with a note on their column."""
    table, reading = file.table, file.reading
    column = table.one(file.wanted) if file.wanted else _label_column(file, keys)
    counts, kept = Counter(column.texts), reading.kept_labels
    present = [text for text, _ in counts.most_common() if text in kept or not is_missing(text)]
    meaning: dict[str, Any] = {text: _whole_number(text, column.decimal) for text in present}
    merges = len(set(meaning.values())) < len(meaning) and all(map(WHOLE.fullmatch, present))
    if merges or None in meaning.values():
        meaning = {text: unicodedata.normalize("NFC", text) for text in present}
    # Only what a person may have typed can hold a slip.
    if table.lines and not reading.as_it_stands:
        lone = [text for text in present if counts[text] == 1]
        if lone == column.texts[:1] and not table.names and reading.header is None:
            raise InputError(
                f"{table.place(0)}: only {lone[0]!r} occurs just once, so it may be a header above too few "
                f"labels. If it is a class, pass {reading.option('header', 'no')}."
            )
        usual: dict[str, str] = {}
        # Subclusters are numbered 1.1 and 1.10.
        for text in (text for text in present if not (number(text) or 0) % 1):
            if meaning[other := usual.setdefault(folded(text), text)] != meaning[text]:
                raise InputError(
                    f"{table.place(column.texts.index(text))}: the label {text!r} may be a slip for "
                    f"{other!r}. Mend it, or pass --exact-labels if they are two classes."
                )
    note = f"from {column}" if table.width > 1 and not file.wanted else ""
    return np.array([meaning.get(text) for text in column.texts], dtype=object), note


def _label_column(file: Opened, keys: Collection[Column]) -> Column:
    table, dropped = file.table, file.table.select(*file.reading.drop)
    left = [c for c in table.columns if not (c in dropped or c in keys or c.is_index or c.kind is Kind.EMPTY)]
    left = left[1:] if len(left) > 1 and left[0].position == 1 and left[0].is_distinct else left
    for columns in (left, [column for column in left if column.is_named(LABEL_NAME)]):
        if len(columns) == 1:
            return columns[0]
    raise InputError(
        f"{table.source} has {len(left)} columns that could hold the labels ({listed(table.names)}). Name "
        f"one, as in --labels {table.source}:{table.handles((left or table.columns)[-1])}, or pass "
        f"{file.reading.option('delimiter', 'none')} if each line is one label."
    )


def label_called(word: str, labels: Iterable[Any]) -> Any:
    """The label that a word from the command line stands for."""
    present = set(labels)
    if is_missing(word) and word not in present:
        return None
    whole = None if any(isinstance(label, str) for label in present) else _whole_number(word, ".")
    return unicodedata.normalize("NFC", word) if whole is None else whole


def _whole_number(text: str, decimal: str) -> int | None:
    value = None if text.isalpha() else number(text, decimal)
    return None if value is None or not value.is_integer() else int(text if WHOLE.fullmatch(text) else value)
