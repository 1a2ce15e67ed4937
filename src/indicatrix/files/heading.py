"""Where a text table's points begin, and what stands above them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from indicatrix.files.dialect import Row, usual_width
from indicatrix.files.notation import TRUTH, Notation, counts_up, is_fraction, is_missing, resembles_number
from indicatrix.files.reading import Reading
from indicatrix.files.table import ID_NAME, LABEL_NAME
from indicatrix.model.errors import InputError

# Enough rows to tell a column of numbers from one of text.
ROWS_JUDGED = 25
# No real point is likely to begin 0, 1, 2, 3, 4.
TELLING_WIDTH = 5
LINES_OF_TITLE = 6


@dataclass(frozen=True)
class Heading:
    """`start` is the place of the first point among the rows. In `doubt`, it may be a header instead."""

    width: int
    numeric: Sequence[int]
    start: int
    header: Row | None = None
    doubt: bool = False
    header_is_likely: bool = False


def find_heading(source: str, rows: Sequence[Row], comment: Row | None, reading: Reading) -> Heading:
    """`comment` is the last comment above the table, where NumPy puts its header."""
    width = usual_width(rows)
    full = [cells for _, cells in rows if len(cells) == width]
    sample = (full[1:] or full)[-ROWS_JUDGED:]
    numeric = [column for column, cells in enumerate(zip(*sample, strict=True)) if _mostly_numbers(cells)]
    first_full = next(place for place, (_, cells) in enumerate(rows) if len(cells) >= width)
    if reading.header is False:
        return Heading(width, numeric, first_full)
    if reading.role == "labels" and width == 1:
        words = [cells[0] for _, cells in rows]
        for place, word in reversed(list(enumerate(words[:LINES_OF_TITLE]))):
            if _is_name(word) and words.count(word) == 1:
                return Heading(width, numeric, place + 1, (rows[place][0], [word]))
        # A word above numbers may be a class too, such as "noise".
        numeric = numeric if _spells_number(words[0]) else []

    points = (place for place, (_, cells) in enumerate(rows) if _is_point(cells, width, numeric))
    heading = Heading(width, numeric, next(points, first_full))
    header = _header_above(source, rows, heading, reading)
    if header is None and comment and len(comment[1]) == width:
        header = comment
    if header is not None:
        return replace(heading, header=header)
    return _judge_first_row(rows, heading, reading)


def _spells_number(cell: str) -> bool:
    return resembles_number(cell) or cell.strip().lower() in TRUTH


def _mostly_numbers(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return bool(present) and 2 * sum(map(_spells_number, present)) >= len(present)


def _is_name(cell: str) -> bool:
    return any(pattern.fullmatch(cell.strip().lower()) for pattern in (ID_NAME, LABEL_NAME))


def _is_point(cells: Sequence[str], width: int, numeric: Sequence[int]) -> bool:
    """A damaged point counts as one, so that it is reported and not taken for a title."""
    if len(cells) < width:
        row_names_follow = len(cells) == width - 1 and counts_up(cells)
        return all(map(_spells_number, cells)) and not row_names_follow
    if not numeric:
        return width == 1 or any(map(str.strip, cells[1:]))
    present = [cells[column] for column in numeric if not is_missing(cells[column])]
    if not present:
        return any(cells[column].strip() for column in numeric)
    return all(map(_spells_number, present)) or any(map(is_fraction, present))


def _could_name(cells: Sequence[str], width: int) -> bool:
    """A spreadsheet pads a title to the table's width, but leaves most of its cells empty."""
    return len(cells) >= width and 2 * sum(map(bool, cells[1:])) >= width - 1


def _header_above(source: str, rows: Sequence[Row], heading: Heading, reading: Reading) -> Row | None:
    """Of the rows just above the points, the one with the most distinct names: not groups, nor units."""
    above = list(rows[: heading.start])
    for place in range(len(above) - 1, 0, -1):
        if above[place][0] - above[place - 1][0] > 1:
            above = above[place:]
            break
    if fitting := [row for row in above if _could_name(row[1], heading.width)]:
        line, cells = max(fitting, key=lambda row: len({cell.strip() for cell in row[1]} - {""}))
        if any(map(str.strip, cells[heading.width :])):
            raise InputError(
                f"{source}: line {line} has {len(cells)} cells, and the rows below have {heading.width}. "
                f"Mend the header, or leave it out with {reading.option('skip-rows', line)}."
            )
        return line, cells[: heading.width]
    if not above or len(above[-1][1]) != heading.width - 1:
        return None

    line, cells = above[-1]
    body = [row for _, row in rows[heading.start :]]
    if not any(row[-1].strip() for row in body):
        return line, [*cells, ""]
    if any(is_fraction(row[0]) for row in body):
        return None
    if len({row[0] for row in body}) < len(body):
        raise InputError(
            f"{source}: line {line} has one cell fewer than the rows below, whose first cells repeat and so "
            f"are not row names. If it is a title, pass {reading.option('skip-rows', line)}; if commas "
            f"mark decimals, pass {reading.option('decimal', 'comma')}."
        )
    # R's write.table gives the row names no heading.
    return line, ["", *cells]


def _are_row_names(cells: Sequence[str]) -> bool:
    numbers = (Notation().number(cell.replace(",", ".")) for cell in cells)
    return all(map(str.strip, cells)) and all(number is None or number.is_integer() for number in numbers)


def _judge_first_row(rows: Sequence[Row], heading: Heading, reading: Reading) -> Heading:
    """Whether a first row that could pass for a point is one."""
    first, rest = rows[heading.start][1], [cells for _, cells in rows[heading.start + 1 :]]
    as_header = replace(heading, start=heading.start + 1, header=rows[heading.start])
    if len(first) != heading.width:
        return heading
    if reading.header:
        return as_header
    rest = [cells for cells in rest if len(cells) >= heading.width]
    numbers = [first[column] for column in heading.numeric if first[column].strip()]
    if not first[0].strip() and _are_row_names([cells[0] for cells in rest]):
        return as_header
    if any(map(is_fraction, numbers)):
        return heading
    words = [column for column in range(heading.width) if column not in heading.numeric and first[column]]
    fresh = [first[column] for column in words if all(cells[column] != first[column] for cells in rest)]
    if any(map(_is_name, fresh)):
        return as_header
    if len(fresh) < len(words) or (numbers and not counts_up(numbers)):
        return heading

    fractions = any(is_fraction(cells[column]) for cells in rest[:ROWS_JUDGED] for column in heading.numeric)
    if fractions and len(numbers) > 2 and numbers[0] == "0":
        return as_header
    if numbers == ["1"]:
        return heading
    likely = len(numbers) >= (2 if fractions else TELLING_WIDTH)
    return replace(heading, doubt=True, header_is_likely=likely)
