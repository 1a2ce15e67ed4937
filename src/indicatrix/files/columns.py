"""Which of a table's columns are coordinates, which names the rows, and which holds the labels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from indicatrix.files.doubts import notes_on_codes, refuse_codes, refuse_index
from indicatrix.files.notation import is_missing, resembles_number, spelling
from indicatrix.files.reading import NO_COLUMN, Reading
from indicatrix.files.table import (
    ID_NAME,
    INDEX_NAME,
    LABEL_NAME,
    Table,
    all_distinct,
    all_whole,
    listed,
    shortened,
)
from indicatrix.model.errors import InputError


@dataclass(frozen=True)
class Ids:
    """A name for each row. An `index` was added by the program that saved the file."""

    names: Sequence[str]
    index: bool = False


@dataclass(frozen=True, eq=False)
class Picked:
    values: Any
    ids: Ids | None = None
    notes: tuple[str, ...] = ()


def pick_coordinates(
    table: Table, wanted: str | None, reading: Reading, taken: Mapping[int, str], square: bool = False
) -> Picked:
    """The columns `wanted`, or else all that hold measurements.

    `taken` says which columns serve another purpose. A `square` table of distances has no counter in it.
    """
    aside = dict(taken) | {column: "dropped" for item in reading.drop for column in table.select(item)}
    chosen = None if wanted is None else table.select(wanted)
    id_column = _id_column(table, reading, {*aside, *(chosen or ())})
    numbers = {}
    for column in range(len(table.columns)) if chosen is None else chosen:
        if chosen is not None and aside.get(column) != "dropped":
            numbers[column] = _numbers(table, column, reading)
        elif column == id_column:
            aside[column] = "row ids"
        elif reason := aside.get(column) or _why_not_measured(table, column, reading):
            aside[column] = reason
        else:
            numbers[column] = _numbers(table, column, reading)
    if not numbers:
        raise InputError(
            f"{table.source} has no column of coordinates: set aside {_described(table, aside)}. Name the "
            f"columns, as in {table.source}:1..{len(table.columns)}, or pass "
            f"{reading.option('delimiter', 'CHARACTER')} if they are not split properly."
        )
    if chosen is not None:
        notes = [] if id_column is None else [f"row ids from {table.title(id_column)}"]
    else:
        notes = [f"set aside {_described(table, aside)}"] if aside else []
        if reading.id_column is None and not (square and len(numbers) == len(table)):
            refuse_index(table, numbers, reading, id_column)
        if reading.role == "layout":
            refuse_codes(table, numbers, reading)
        elif not square:
            notes += notes_on_codes(table, numbers, reading)
    return Picked(np.column_stack(list(numbers.values())), _ids(table, id_column), (*table.notes, *notes))


def pick_labels(table: Table, wanted: str | None, reading: Reading) -> Picked:
    if wanted is not None:
        column = table.one(wanted)
    else:
        dropped = {column for item in reading.drop for column in table.select(item)}
        left = [c for c in range(len(table.columns)) if c not in dropped and not _is_empty(table.columns[c])]
        if len(left) > 1:
            id_column = _id_column(table, reading, dropped)
            left = [c for c in left if c != id_column and not (c == 0 and all_distinct(table.columns[0]))]
        if len(named := [c for c in left if table.is_named(c, LABEL_NAME)]) == 1:
            left = named
        if len(left) != 1:
            raise InputError(
                f"{table.source} has {len(left)} columns that could hold the labels"
                f"{f' ({listed([table.handle(c) for c in left])})' if left else ''}. Name one, as in "
                f"--labels {table.source}:{table.handle(left[-1] if left else 0)}, or pass "
                f"{reading.option('delimiter', 'none')} if each line is one label."
            )
        column = left[0]
    id_column = _id_column(table, reading, {column})
    if id_column is None and reading.id_column is None and wanted is None and column == 1:
        id_column = 0 if all_distinct(table.columns[0]) else None
    notes = [f"from {table.title(column)}"] if wanted is None and len(table.columns) > 1 else []
    notes += [] if id_column is None else [f"row ids from {table.title(id_column)}"]
    return Picked(table.columns[column], _ids(table, id_column), (*table.notes, *notes))


def _id_column(table: Table, reading: Reading, used: Collection[int]) -> int | None:
    """The likeliest to be shared with another file: a name beats an index, and an index beats loose text."""
    if reading.id_column is not None:
        return None if reading.id_column == NO_COLUMN else table.one(reading.id_column)
    free = [column for column in range(len(table.columns)) if column not in used]
    named = [c for c in free if table.is_named(c, ID_NAME) and not has_fractions(table, c)]
    indexes = [c for c in free if _is_index(table, c)]
    texts = [c for c in free if _is_text(table, c) and not table.is_named(c, LABEL_NAME)]
    spelt_indexes = [c for c in indexes if c in texts]
    ranked = (*spelt_indexes, *named, *indexes, *texts)
    # Ids that repeat cannot pair rows, but they can still show that two files are out of step.
    repeating = (c for c in (*indexes, *named) if c in indexes or table.title(c).lower() == "column 'id'")
    return next((c for c in ranked if all_distinct(table.columns[c])), next(repeating, None))


def _is_index(table: Table, column: int) -> bool:
    if column in table.index:
        return True
    nameless = table.names is not None and not table.names[column]
    unnamed_within = nameless and column >= max(1, table.unnamed_in_front)
    return table.is_named(column, INDEX_NAME) and not unnamed_within and not has_fractions(table, column)


def _ids(table: Table, column: int | None) -> Ids | None:
    if column is None:
        return None
    index = table.names is None or _is_index(table, column)
    return Ids([spelling(cell) for cell in table.columns[column].tolist()], index)


def _why_not_measured(table: Table, column: int, reading: Reading) -> str | None:
    if _is_empty(table.columns[column]):
        return "empty"
    if _is_text(table, column):
        return "text"
    if table.is_named(column, LABEL_NAME) and not has_fractions(table, column):
        return "named like labels"
    named_id = table.is_named(column, ID_NAME) and not has_fractions(table, column)
    return "ids" if reading.id_column != NO_COLUMN and (named_id or _is_index(table, column)) else None


def _is_empty(cells: Any) -> bool:
    return cells.dtype.kind == "O" and not any(map(spelling, cells))


def _is_text(table: Table, column: int) -> bool:
    """Whether no cell is, or resembles, a number."""
    cells = table.columns[column]
    return (
        cells.dtype.kind == "O"
        and not all(map(is_missing, cells))
        and not any(_is_numeric(table, cell) for cell in dict.fromkeys(cells) if not is_missing(cell))
    )


def _is_numeric(table: Table, cell: Any) -> bool:
    return table.notation.number(cell) is not None or resembles_number(cell)


def has_fractions(table: Table, column: int) -> bool:
    cells = table.columns[column]
    if cells.dtype.kind == "O":
        numbers = [table.notation.number(cell) for cell in dict.fromkeys(cells) if not is_missing(cell)]
        return None not in numbers and not all_whole(np.array(numbers, dtype=np.float64))
    return not all_whole(cells[~np.isnan(cells)])


def _numbers(table: Table, column: int, reading: Reading) -> Any:
    cells = values = table.columns[column]
    if cells.dtype.kind == "O":
        values = np.array([table.notation.number(cell) for cell in cells], dtype=np.float64)
    faulty = np.flatnonzero(~np.isfinite(values))
    if not len(faulty):
        return values
    row = int(faulty[0])
    text = spelling(cells[row])
    where = f"{table.source}, {table.place(row)}, {table.title(column)}"
    others = f" ({len(faulty):,} such cells in this column)" if len(faulty) > 1 else ""
    drop = f"leave the column out with {reading.option('drop', table.handle(column))}"
    if is_missing(text) or np.isinf(values[row]):
        raise InputError(
            f"{where} {f'holds {text!r}' if text else 'is empty'}{others}: every value must be a finite "
            f"number. Fill it in, remove that point from every file, or {drop}."
        )
    fix = "Mend it"
    if resembles_number(text) and set(text) <= set("0123456789+-−.,' \xa0\u202f") and text[-1] != "-":
        marks = f"{reading.option('decimal', 'point')} or {reading.option('decimal', 'comma')}"
        fix = f"If digits are grouped in thousands, name the decimal mark with {marks}. Otherwise mend it"
    elif row < 3 and table.lines is not None and table.names is None:
        header, skip = reading.option("header", "yes"), reading.option("skip-rows", table.lines[row])
        fix = f"If that line is a header or a title, pass {header} or {skip}. Otherwise mend it"
    raise InputError(
        f"{where} holds {shortened(text)!r}, which is not a plain number{others}. {fix}, or {drop}."
    )


def _described(table: Table, aside: Mapping[int, str]) -> str:
    shown = [f"{table.title(column)} ({reason})" for column, reason in sorted(aside.items())]
    return ", ".join(shown[:12]) + (f" and {len(shown) - 12:,} more" if len(shown) > 12 else "")
