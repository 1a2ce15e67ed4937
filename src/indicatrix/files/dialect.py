"""A text table's delimiter and decimal mark, worked out from its first lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile

from indicatrix.files.notation import Notation, resembles_number
from indicatrix.files.reading import Reading
from indicatrix.model.errors import InputError

# A line number and its cells.
Row = tuple[int, list[str]]

# A comma comes late, because it may be a decimal mark among the others.
DELIMITERS = ("\t", ";", "|", ",")
WHITESPACE = " "
# Stands in for the delimiter of a single column.
_UNIT_SEPARATOR = "\x1f"
COMMENT = re.compile(r"\s*#(\s|#|$)")
_DECIMAL_COMMA = re.compile(r"[-−]?(0|[1-9]\d*)(,\d+)?([eE][+-]?\d+)?")


def split(lines: Iterable[str], delimiter: str, skipped: int = 0) -> Iterator[Row]:
    """The rows that hold anything. Comments are left out."""
    lines = ("" if COMMENT.match(line) or line.isspace() else line for line in lines)
    if delimiter == WHITESPACE:
        lines = (line.strip().replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=delimiter or _UNIT_SEPARATOR, skipinitialspace=True)
    for cells in reader:
        # pandas writes a missing label, alone on its line, as an empty quote.
        if any(map(str.strip, cells)) or cells == [""]:
            yield skipped + reader.line_num, cells


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells. Later rows win a tie, as titles come first."""
    return Counter(len(cells) for _, cells in reversed(rows)).most_common(1)[0][0] if rows else 0


def find_delimiter(head: Sequence[str], reading: Reading) -> str:
    if reading.delimiter is not None:
        return reading.delimiter
    text = "".join(head)
    # A comma can be both the delimiter and the decimal mark only among quoted cells.
    quoted = any('"' in line and "," in line for line in head)
    for delimiter in DELIMITERS:
        if delimiter not in text or (delimiter == reading.decimal and not quoted):
            continue
        if usual_width(list(split(head, delimiter))) > 1:
            return delimiter
    return WHITESPACE if _has_spaced_columns(list(split(head, WHITESPACE)), reading) else ""


def refuse_split_decimals(source: str, rows: Sequence[Row], reading: Reading) -> None:
    """One column of decimal commas splits into two of whole numbers, but nobody writes 05 or -0 for one."""
    if reading.delimiter is not None or reading.decimal is not None or reading.role == "labels":
        return
    lines = [(line, ",".join(cells).strip()) for line, cells in rows]
    body = list(dropwhile(lambda row: "," not in row[1], lines))
    if not all(_DECIMAL_COMMA.fullmatch(text) for _, text in body):
        return
    for line, text in body:
        if re.search(r"^[-−]0,|,0\d", text):
            raise InputError(
                f"{source}, line {line}: {text!r} may be one number with a decimal comma, or two numbers. "
                f"Pass {reading.option('decimal', 'comma')} for one, or "
                f"{reading.option('delimiter', 'comma')} for two."
            )


def _has_spaced_columns(rows: Sequence[Row], reading: Reading) -> bool:
    width = usual_width(rows)
    if width < 2 or reading.role != "labels":
        return width > 1
    # "T cell" and "Cluster 1" are one label each. A word that never recurs is an id.
    body = [cells for _, cells in rows if len(cells) == width]
    return len({cells[0] for cells in body}) == len(body) or all(map(resembles_number, body[-1]))


def find_notation(source: str, body: Sequence[Row], delimiter: str, reading: Reading) -> Notation:
    if reading.decimal is not None:
        return Notation(reading.decimal, grouped=True)
    cells = [(line, cell.strip()) for line, row in body for cell in row]
    commas = [(line, cell) for line, cell in cells if "," in cell and _is_number(cell, ",")]
    points = [(line, cell) for line, cell in cells if "." in cell and _is_number(cell, ".")]
    if commas and not points:
        _refuse_thousands(source, commas, reading)
        return Notation(",")
    if points and not commas and delimiter == ";":
        _refuse_thousands(source, points, reading)
    return Notation(".")


def _is_number(cell: str, decimal: str) -> bool:
    return bool(re.fullmatch(rf"[+\-−]?\d*[{decimal}]\d+([eE][+-]?\d+)?", cell))


def _refuse_thousands(source: str, marked: Sequence[tuple[int, str]], reading: Reading) -> None:
    if all(re.fullmatch(r"[+\-−]?[1-9]\d{0,2}[.,]\d{3}", cell) for _, cell in marked):
        line, cell = marked[0]
        raise InputError(
            f"{source}, line {line}: the mark in {cell!r} may set off decimals or thousands. Say which "
            f"mark is the decimal one: {reading.option('decimal', 'point')} or "
            f"{reading.option('decimal', 'comma')}."
        )
