"""Where a text table's points begin, and which row above them is its header."""

from collections.abc import Sequence

from indicatrix.files.dialect import Row, full_rows
from indicatrix.files.notation import is_fraction, is_missing, is_vector, resembles_number
from indicatrix.files.reading import Reading
from indicatrix.model.errors import InputError


class Shape:
    """What a table's rows look like: how many cells they have, and which of those are numbers."""

    def __init__(self, rows: Sequence[Row]) -> None:
        full = full_rows(rows)
        columns = [[c for c in cells if not is_missing(c)] for cells in zip(*full[-25:], strict=True)]
        # A separator at the end of every line adds no column.
        self.width = max((n for cells in full for n, cell in enumerate(cells, 1) if cell), default=1)
        self.numeric = [n for n, each in enumerate(columns) if 2 * sum(map(_is_value, each)) > len(each)]

    def is_point(self, cells: Sequence[str]) -> bool:
        """A damaged point counts as one, so that it is reported and not taken for a title."""
        if len(cells) < self.width:
            return all(map(_is_value, cells)) and not (len(cells) == self.width - 1 and counts_up(cells))
        if not self.numeric or self.width == 1:
            return self.width == 1 or any(cells[1:])
        if present := [cells[column] for column in self.numeric if not is_missing(cells[column])]:
            return all(map(_is_value, present)) or any(map(is_fraction, present))
        return any(cells[column] for column in self.numeric)

    def is_named_point(self, cells: Sequence[str]) -> bool:
        """Whether a row that begins like a comment is a point with a name such as # or ##ing."""
        return len(cells) >= self.width and min(self.numeric, default=0) > 0 and self.is_point(cells)


def _is_value(cell: str) -> bool:
    return resembles_number(cell) or is_vector(cell)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells spell 0, 1, 2... or 1, 2, 3..., as pandas and R name unnamed columns."""
    return any(list(cells) == list(map(str, range(first, first + len(cells)))) for first in (0, 1))


def find_header(source: str, rows: Sequence[Row], shape: Shape, reading: Reading) -> tuple[int, Row | None]:
    """The place of the first point, and the row above it with most distinct names: not groups, nor units."""
    width = shape.width
    start = next(place for place, (_, cells) in enumerate(rows) if len(cells) >= width)
    if reading.header is False:
        return start, None
    start = next((place for place, (_, cells) in enumerate(rows) if shape.is_point(cells)), start)
    above, body = rows[:start], [cells for _, cells in rows[start:]]
    # A spreadsheet pads a title to the table's width, but leaves most of its cells empty.
    fitting = [row for row in above if len(row[1]) >= width and 2 * sum(map(bool, row[1][1:])) >= width - 1]
    # A short row directly above the points is a header that lacks a name, unless it is one cell of a title.
    short = [row for row in above[-1:] if all(row[1]) and (len(row[1]) > 1 or width == 2)]
    if not fitting and not (short and (len(short[0][1]) > 1 or not is_fraction(body[0][0]))):
        has_index = not body[0][0] and all(cells[0] and not is_fraction(cells[0]) for cells in body[1:])
        is_header = (reading.header or (has_index and width > 1)) and len(body[0]) >= width
        return (start + 1, (rows[start][0], body[0][:width])) if is_header else (start, None)
    line, names = max(fitting or short, key=lambda row: len(set(row[1]) - {""}))
    if not any(names[width:]) and not any(cell for cells in body for cell in cells[len(names) : width]):
        return start, (line, [*names, *[""] * width][:width])
    # R's write.table gives the row names no heading.
    has_row_names = len({cells[0] for cells in body}) == len(body) and not is_fraction(body[0][0])
    if len(names) == width - 1 and has_row_names:
        return start, (line, ["", *names])
    raise InputError(
        f"{source}: line {line} has {len(names)} cells, and the rows below have {width}. For a title, pass "
        f"{reading.option('skip-rows', line)}; for decimal commas, {reading.option('decimal', 'comma')}."
    )
