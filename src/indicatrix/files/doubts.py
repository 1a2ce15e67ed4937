"""Numeric columns that may not be measurements: an index without its name, or class codes."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from indicatrix.files.notation import spelling
from indicatrix.files.reading import NO_COLUMN, Reading
from indicatrix.files.table import NO_NAME, Table, all_distinct, all_whole
from indicatrix.model.errors import InputError

# Among fewer rows, a run of whole numbers says little.
LEAST_COUNTER = 4
# What R's read.csv makes of an empty heading.
R_NO_NAME = re.compile(r"X(\.\d+)?")
MOST_CLASS_CODES = 20
LEAST_ROWS_PER_CODE = 4


def refuse_index(table: Table, numbers: Mapping[int, Any], reading: Reading, id_column: int | None) -> None:
    """A column that numbers the rows would swamp real features, yet it may be one, such as a time step."""
    # An index of fractions, such as times, is saved like any other: in front, without a name.
    if (column := min(numbers)) < table.unnamed_in_front:
        raise _index_or_measurement(table, column, "holds fractions but has no name", reading, id_column)
    if len(numbers) < 2 or len(table) < LEAST_COUNTER:
        return
    for column, values in numbers.items():
        if _numbers_the_rows(table, column, numbers):
            shown = ", ".join(map(spelling, values[:3].tolist()))
            sign = f"holds a different whole number in each row ({shown}...)"
            raise _index_or_measurement(table, column, sign, reading, id_column)


def refuse_codes(table: Table, numbers: Mapping[int, Any], reading: Reading) -> None:
    """Whole numbers beside a layout's fractions are likelier to be classes than a further axis."""
    whole = [
        column for column, values in numbers.items() if all_whole(values) and values.min() < values.max()
    ]
    if whole and sum(not all_whole(values) for values in numbers.values()) >= 2:
        raise InputError(
            f"{table.source}: {table.title(whole[0])} holds whole numbers beside the other coordinates, so "
            f"it may be a label or an axis. Pass {reading.option('drop', table.handle(whole[0]))}, or name "
            f"every axis, as in {table.source}:{','.join(map(table.handle, numbers))}."
        )


def notes_on_codes(table: Table, numbers: Mapping[int, Any], reading: Reading) -> list[str]:
    """The data's one column of a few whole numbers. It is kept, as a count or a dose looks the same."""
    most = min(MOST_CLASS_CODES, len(table) // LEAST_ROWS_PER_CODE)
    kinds = ((column, len(np.unique(values))) for column, values in numbers.items() if all_whole(values))
    few = list(islice(((column, count) for column, count in kinds if 1 < count <= most), 2))
    if len(few) != 1 or len(numbers) < 2:
        return []
    column, count = few[0]
    handle = table.handle(column)
    return [
        f"{table.title(column)} is read as a feature, but holds only {count} different whole numbers: if "
        f"they are classes, pass --labels {handle} or {reading.option('drop', handle)}"
    ]


def _numbers_the_rows(table: Table, column: int, numbers: Mapping[int, Any]) -> bool:
    values = numbers[column]
    if values.dtype.kind == "b" or not all_whole(values):
        return False
    if values[0] in (0, 1) and (np.diff(values) == 1).all():
        return True
    nameless = _is_nameless(table, column, len(numbers))
    if not ((column == 0 or nameless) and all_distinct(values)):
        return False
    # An index that was shuffled or filtered, and saved without a heading to give it away.
    rising = bool((values[1:] > values[:-1]).all()) and len(values) >= 3 * LEAST_COUNTER
    alone = not any(all_whole(other) for place, other in numbers.items() if place != column)
    return np.ptp(values) == len(values) - 1 or (nameless and (rising or alone))


def _is_nameless(table: Table, column: int, n_numeric: int) -> bool:
    if table.names is None:
        return column == 0
    if R_NO_NAME.fullmatch(table.names[column]):
        # As one of a pair, or beside Y or X1, X is an axis or a feature.
        return n_numeric > 2 and not (table.find("y") or table.find("x1"))
    return table.is_named(column, NO_NAME)


def _index_or_measurement(
    table: Table, column: int, sign: str, reading: Reading, id_column: int | None
) -> InputError:
    set_aside = reading.option("id-column" if id_column is None else "drop", table.handle(column))
    keep = reading.option("id-column", NO_COLUMN if id_column is None else table.handle(id_column))
    return InputError(
        f"{table.source}: {table.title(column)} {sign}, so it may be an index or a measurement. "
        f"Pass {set_aside} to set it aside, or {keep} to keep it."
    )
