"""The features of the data, or the axes of a layout, taken from a table."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from indicatrix.files.ambiguous_columns import ambiguous
from indicatrix.files.column import LABEL_NAME, Column, Kind, as_floats
from indicatrix.files.notation import VECTOR_PUNCTUATION, is_missing
from indicatrix.files.reading import NO_COLUMN
from indicatrix.files.sources import Opened
from indicatrix.model.arrays import Floats
from indicatrix.model.errors import InputError
from indicatrix.model.phrases import shortened

ROWS_AT_ONCE = 2048


def choose_columns(file: Opened, taken: Mapping[Column, str], trusted: bool) -> tuple[list[Column], str]:
    """The columns asked for, or else all that hold measurements and are not `taken`; a note on the rest."""
    table, reading = file.table, file.reading
    aside, kept = dict.fromkeys(table.select(*reading.drop), "dropped"), set(table.select(*reading.keep))
    if reading.id_column == NO_COLUMN:
        numeric = (c for c in table.columns if c.kind is Kind.WHOLE or (c.is_index and c.has_fractions))
        kept |= {column for column in numeric if column.holds_ids or column.is_distinct}
    if file.wanted is None:
        reasons = {column: taken.get(column) or _why_not(column, table.columns) for column in table.columns}
        aside = {column: why for column, why in reasons.items() if why and column not in kept} | aside
    chosen = [c for c in (table.select(file.wanted) if file.wanted else table.columns) if c not in aside]
    shown = ", ".join(f"{column} ({why})" for column, why in list(aside.items())[:12])
    note = f"set aside {shown}{f' and {len(aside) - 12:,} more' if len(aside) > 12 else ''}"
    if not chosen:
        fix = f"Name them, as in {table.source}:2..9, or pass {reading.option('delimiter', 'CHARACTER')}."
        raise InputError(f"{table.source} has no column of coordinates: {note}. {fix}")
    is_settled = file.wanted or trusted or reading.as_it_stands
    doubts = {} if is_settled else ambiguous(chosen, reading.role == "layout")
    if columns := [column for column in chosen if column in doubts and column not in kept]:
        drop = reading.option("drop", table.handles(*columns))
        fix = f"Pass {drop} to leave that out. If it belongs, use --keep"
        if columns == chosen:
            fix = f"Name the columns that you mean, as in {table.source}:{table.handles(*columns[:2])}"
        raise InputError(f"{table.source}: {'; '.join(f'{c} {doubts[c]}' for c in columns[:8])}. {fix}.")
    return chosen, note if aside else ""


def _why_not(column: Column, columns: Sequence[Column]) -> str | None:
    if column.kind in (Kind.EMPTY, Kind.TEXT):
        return column.kind.name.lower()
    why = "ids" if column.holds_ids else "named like labels" if column.is_named(LABEL_NAME) else None
    # In the midst of word counts, "class" and "name" are words like any other.
    around = [c for c in columns[max(column.position - 3, 0) : column.position + 2] if c.kind is Kind.WHOLE]
    return None if column.has_fractions or len(around) == 5 else why


def coordinates(file: Opened, columns: Sequence[Column]) -> Floats:
    read = [_vectors(file, c) if c.kind is Kind.VECTORS else _numbers(file, c)[:, None] for c in columns]
    values = np.empty((len(read[0]), sum(each.shape[1] for each in read)))
    # Turning columns into rows is quicker a few rows at a time, which stay in the processor's cache.
    for top in range(0, len(values), ROWS_AT_ONCE):
        np.concatenate([each[top:][:ROWS_AT_ONCE] for each in read], 1, values[top:][:ROWS_AT_ONCE])
    return values


def _numbers(file: Opened, column: Column) -> Floats:
    if not len(faulty := np.flatnonzero(~np.isfinite(column.numbers))):
        return column.numbers
    table, option, row = file.table, file.reading.option, int(faulty[0])
    text, fix = column.texts[row], "Mend it"
    if is_missing(text):
        fix = "Fill it in, remove that point from every file"
    elif re.fullmatch(r"[+\-−]?\d[\d.,'’\s]+", text):
        fix = f"If digits are grouped, pass {option('decimal', 'point')} or {option('decimal', 'comma')}"
    elif row < 3 and table.lines and not table.names:
        fix = f"For a heading, pass {option('header', 'yes')} or {option('skip-rows', table.lines[row])}"
    found = f"holds {shortened(text)!r}, which is not a plain finite number" if text else "is empty"
    others = f" ({len(faulty):,} such cells in this column)" if len(faulty) > 1 else ""
    drop = option("drop", table.handles(column))
    raise InputError(f"{table.place(row)}, {column} {found}{others}. {fix}, or pass {drop} instead.")


def _vectors(file: Opened, column: Column) -> Floats:
    lists, rule = column.cells, "must all have the same length, and hold only finite numbers"
    if not hasattr(lists.type, "value_field"):
        spaced = pc.replace_substring_regex(lists, VECTOR_PUNCTUATION, " ")
        lists = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(spaced))
    lengths = as_floats(pc.list_value_length(lists))
    if not (faulty := lengths != lengths[0]).any():
        try:
            values = as_floats(pc.list_flatten(lists)).reshape(len(lengths), -1)
        except pa.ArrowException as error:
            raise InputError(f"{column.source}: the vectors in {column} {rule} ({error}).") from None
        if not (faulty := ~np.isfinite(values).all(axis=1)).any():
            return values
    raise InputError(f"{file.table.place(int(faulty.argmax()))}: the vectors in {column} {rule}.")
