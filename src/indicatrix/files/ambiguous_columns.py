"""Columns of numbers that may not be coordinates: ids, class codes, and whatever stands beside the axes."""

import re
from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from indicatrix.files.column import LABEL_NAME, Column, Kind

# What tells the members of a series apart: a number, a letter on its own, or a counting word.
_MARKS = (r"\d[\d.]*", r"(?<![a-z])[a-z](?![a-z])", r"one|two|three|first|second|third")
# Among fewer rows, a run of whole numbers or the lack of repeats says little.
LEAST_COUNTER, LEAST_ROWS = 4, 10
# A measurement that is a whole number seldom has five digits, and an id, a date or a postcode mostly has.
LEAST_LONG_NUMBER, LEAST_TIMESTAMP = 10_000, 10**9
MOST_ARBITRARY_CODES, LEAST_ROWS_PER_CODE = 20, 4
# This many columns of whole numbers are what a table is about: counts, pixels or answers.
LEAST_COUNT_COLUMNS = 5
# Columns are of one scale when their largest values are within this factor.
SAME_SCALE = 3


def series_in(columns: Sequence[Column]) -> list[list[Column]]:
    """Groups of names such as x, y, z or UMAP_1, UMAP_2, the longest first."""
    groups: dict[object, list[Column]] = defaultdict(list)
    for column in columns:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower()
        if mark := next(filter(None, (re.search(pattern, name) for pattern in _MARKS)), None):
            letter = mark[0] if mark.re.pattern == _MARKS[1] else ""
            # Letters must be neighbours in the alphabet, so that t is no third axis beside x and y.
            run = next((run for run in ("abc", "ijk", "uvw", "xyz") if letter in run), letter)
            groups[mark.re.sub("#", name), run].append(column)
    return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)


def is_sorted(column: Column) -> bool:
    steps = np.diff(column.numbers)
    return len(steps) >= LEAST_ROWS and bool((steps >= 0).all() or (steps <= 0).all())


def ambiguous(columns: Sequence[Column], is_layout: bool) -> dict[Column, str]:
    """Each column that may be no feature or axis, with the reason."""
    vectors = {c: str(c.cells[0].as_py()).count(".") for c in columns if c.kind is Kind.VECTORS}
    if vectors and not (is_layout and series_in([c for c in columns if c not in vectors])):
        # An embedding holds fractions, unlike a list of tokens, and the data's is longer than a layout's.
        main = max(vectors, key=lambda c: (vectors[c] > 0, -vectors[c] if is_layout else vectors[c]))
        return {column: f"stands beside the vectors in {main}" for column in columns if column is not main}
    if any(column.kind is Kind.DAMAGED for column in columns):
        # That is reported first, with its line, when the column is read.
        return {}
    numbers = [column for column in columns if column not in vectors]
    doubts = _beside_axes(numbers) if is_layout else _beside_features(numbers)
    return doubts | dict.fromkeys(vectors, "holds vectors beside the axes")


def _beside_axes(columns: Sequence[Column]) -> dict[Column, str]:
    if sum(column.has_fractions for column in columns) >= 2:
        doubts = {c: "holds whole numbers beside fractions" for c in columns if not c.has_fractions}
    else:
        is_pair = len(columns) == 2 and series_in(columns)
        doubts = {c: why for c, why in _beside_features(columns).items() if not is_pair or c.is_counter}
    rest = [column for column in columns if not (column in doubts and np.ptp(column.numbers))]
    axes = next(iter(series_in(rest)), []) if len(rest) > 2 and any(c.name for c in rest) else rest
    outside = dict.fromkeys(set(rest) - set(axes), "is not one of a series of axes, such as x, y, z")
    return {column: why for column, why in doubts.items() if column not in rest} | outside


def _beside_features(columns: Sequence[Column]) -> dict[Column, str]:
    whole = {column: np.abs(column.numbers).max() for column in columns if column.kind is Kind.WHOLE}
    series, least = series_in(columns), max(3, min(LEAST_COUNT_COLUMNS, len(columns) / 2))
    counts = {c for each in series if len(each) >= least and whole.keys() >= set(each) for c in each}
    # A few columns outside the series that fill a table, as y beside pixel0 to pixel63, are of another kind.
    has_outsiders = len(columns) - len(counts) < min(LEAST_COUNT_COLUMNS, len(counts))
    if 4 * len(whole) > 3 * len(columns) > 3 and len(whole) >= min(LEAST_COUNT_COLUMNS, len(columns)):
        counts |= set(() if has_outsiders else whole)
    doubts = {c: "is named like labels or ids" for c in columns if c.is_named(LABEL_NAME) or c.holds_ids}
    doubts |= {column: "is the index, but holds fractions" for column in columns if column.is_index}
    times = [c for c in columns if c.kind is Kind.FRACTIONS and c.numbers.min() > LEAST_TIMESTAMP]
    doubts |= dict.fromkeys(times if 2 * len(times) < len(columns) else (), "looks like timestamps")
    sizes = sorted(whole.values())
    for column, size in whole.items():
        peers = bisect(sizes, SAME_SCALE * size) - bisect_left(sizes, size / SAME_SCALE)
        stands_out = (peers <= 2 and 2 * peers < len(whole)) or (is_sorted(column) and column.is_distinct)
        if column.is_counter and len(column.cells) >= LEAST_COUNTER and len(columns) > 1:
            doubts[column] = "counts the rows"
        elif np.ptp(column.numbers) and (stands_out or column not in counts):
            doubts[column] = _ids_or_codes(column, column in counts) or doubts.get(column, "")
    return {column: why for column, why in doubts.items() if why}


def _ids_or_codes(column: Column, among_counts: bool) -> str:
    """Counts are skewed, so among them only evenly spread values are suspect."""
    numbers, n_rows = column.numbers, len(column.numbers)
    values, times = np.unique(numbers, return_counts=True)
    in_runs = np.count_nonzero(np.diff(numbers)) == len(values) - 1 < n_rows / 2 and n_rows >= LEAST_ROWS
    is_even = in_runs or -np.sum(times * np.log(times / n_rows)) > 0.93 * n_rows * np.log(len(values))
    is_few = len(values) <= min(MOST_ARBITRARY_CODES, n_rows / LEAST_ROWS_PER_CODE)
    # Codes count up from about 0, or from a round number such as 101, and leave few values out.
    is_numbered = (values[0] + 1) % 100 <= 2 + np.ptp(values) / 8 and 3 * len(values) > np.ptp(values)
    if (is_few or is_numbered) and len(values) < n_rows and (is_even or not among_counts):
        return "looks like class codes"
    # Each id occurs once, or each as often as the others, give or take a slip.
    equally_often = np.bincount(times, weights=times).max() >= 0.95 * n_rows and n_rows >= LEAST_ROWS
    is_long = np.median(numbers) >= LEAST_LONG_NUMBER
    is_count = among_counts and values[-1] > SAME_SCALE * np.median(numbers)
    are_ids = is_sorted(column) or in_runs or ((equally_often or is_long) and not is_count)
    return "looks like ids" if are_ids else ""
