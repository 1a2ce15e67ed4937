"""Delimited text: CSV, TSV and whitespace-separated, plain or gzipped."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from indicatrix.files.dialect import COMMENT, Row, find_delimiter, find_notation, refuse_split_decimals, split
from indicatrix.files.heading import Heading, find_heading
from indicatrix.files.notation import Notation
from indicatrix.files.reading import Reading
from indicatrix.files.table import Table, counted, find_columns, header_note, shortened
from indicatrix.model.errors import InputError

# The form of a table is judged from this much of it. A later row that breaks the form is refused.
HEAD_LINES = 200
HEAD_CHARACTERS = 1 << 18
LEAST_HEAD_LINES = 12
CHUNK_CELLS = 1 << 17

SUMMARY_WORD = re.compile(r"(grand )?totals?:?|sum:?|mean:?|average:?", re.IGNORECASE)
# Python would read "1_2" as 12, and float64 would round a long id.
NOT_FOR_FLOAT = re.compile(r".*_.*|[+-]?\d{16,}")


def read_text(path: Path, reading: Reading, verbatim: Sequence[str] = ()) -> Table:
    """The columns named in `verbatim` keep their spelling, so that the labels 1.1 and 1.10 stay apart."""
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=reading.encoding, newline="") as file:
            return _table(str(path), file, reading, verbatim)
    except UnicodeError as error:
        raise InputError(
            f"{path} is not text in the encoding {reading.encoding.removesuffix('-sig')}. Save it as UTF-8, "
            f"or name its encoding, as in {reading.option('encoding', 'cp1252')} or "
            f"{reading.option('encoding', 'utf-16')}."
        ) from error
    except (csv.Error, EOFError, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read as a table ({error}). Look for an unclosed quote or a cut-off file."
        ) from error


def _table(source: str, file: TextIO, reading: Reading, verbatim: Sequence[str]) -> Table:
    lines = islice(file, reading.skip_rows, None)
    head = _head(lines)
    delimiter = find_delimiter(head, reading)
    rows = list(split(head, delimiter, reading.skip_rows))
    if not rows:
        raise InputError(f"{source} holds no rows: it needs one for each point. Check how it was saved.")
    if delimiter == ",":
        refuse_split_decimals(source, rows, reading)
    comments = [(line, text) for line, text in enumerate(head, reading.skip_rows + 1) if COMMENT.match(text)]
    comment_rows = [
        row
        for line, text in comments
        if line < rows[0][0]
        for row in split([text.lstrip("# \t")], delimiter, line - 1)
    ]
    heading = find_heading(source, rows, comment_rows[-1] if comment_rows else None, reading)
    body = rows[heading.start :]
    if not body:
        raise InputError(f"{source} has a header and no rows: it needs one for each point.")

    names, notes = None, []
    if titles := [row for row in rows[: heading.start] if not heading.header or row[0] != heading.header[0]]:
        shown = shortened(" ".join(titles[0][1]).strip())
        notes.append(f"skipped {counted(len(titles), 'line')} above the table ({shown!r})")
    if heading.header:
        names = [name.strip().removeprefix("#") for name in heading.header[1]]
        notes.append(header_note(heading.header[0], names))
    notation = find_notation(source, body, delimiter, reading)
    if notation.decimal == ",":
        notes.append("decimal commas")

    doubt = [cell.strip() for cell in body[0][1]] if heading.doubt else None
    spelt = {column for name in verbatim for column in find_columns(names or doubt, heading.width, name)}
    plain = [
        column
        for column in heading.numeric
        if column not in spelt and not NOT_FOR_FLOAT.fullmatch("".join(body[0][1][column : column + 1]))
    ]
    everything = islice(split(chain(head, lines), delimiter, reading.skip_rows), heading.start, None)
    points = _fitted(source, _without_summary(everything, body, heading, notes), heading.width, reading)
    row_lines, columns = _columns(points, heading.width, plain, notation)
    if gaps := int(row_lines[-1] - row_lines[0]) + 1 - len(row_lines):
        notes.append(f"{counted(gaps, 'line')} among the rows held no point")
    return Table(source, columns, names, row_lines, (), notation, doubt, heading.header_is_likely, (*notes,))


def _head(lines: Iterator[str]) -> list[str]:
    head, filled, size = [], 0, 0
    for line in lines:
        head.append(line)
        if line.strip() and not COMMENT.match(line):
            filled, size = filled + 1, size + len(line)
        if filled >= (LEAST_HEAD_LINES if size > HEAD_CHARACTERS else HEAD_LINES):
            break
    return head


def _without_summary(rows: Iterator[Row], body: Sequence[Row], heading: Heading, notes: list[str]) -> Any:
    """All the rows but a last one that a spreadsheet has marked as a total."""
    last = next(rows)
    for row in rows:
        yield last
        last = row
    words = {cell.strip() for cell in last[1] if SUMMARY_WORD.fullmatch(cell.strip())}
    others = [cells for line, cells in body if line != last[0]]
    if words and others and heading.numeric and not any(words.intersection(cells) for cells in others):
        notes.append(f"skipped the {words.pop()!r} row on line {last[0]}")
    else:
        yield last


def _fitted(source: str, rows: Iterator[Row], width: int, reading: Reading) -> Iterator[Row]:
    for place, (line, cells) in enumerate(rows):
        if len(cells) < width or any(map(str.strip, cells[width:])):
            fix = reading.option("delimiter", "none" if width == 1 else "CHARACTER")
            fix = f"skip it with {reading.option('skip-rows', line)}" if place == 0 else f"pass {fix}"
            raise InputError(
                f"{source}, line {line}: {shortened(' '.join(cells))!r} has {counted(len(cells), 'cell')}, "
                f"and most rows have {width}. Mend or remove the line, or {fix}."
            )
        yield line, cells[:width]


def _columns(rows: Iterator[Row], width: int, plain: list[int], notation: Notation) -> tuple[Any, list[Any]]:
    """Numbers are converted a chunk at a time, so a large file is never held as text."""
    lines: list[Any] = []
    pieces: list[list[Any]] = [[] for _ in range(width)]
    while chunk := list(islice(rows, max(CHUNK_CELLS // width, 64))):
        lines.append(np.array([line for line, _ in chunk]))
        cells = np.array([row for _, row in chunk], dtype=object)
        converted = {}
        for column in plain:
            with suppress(ValueError):
                converted[column] = _floats(cells[:, column], notation)
        for column, piece in enumerate(pieces):
            piece.append(converted[column] if column in converted else cells[:, column].copy())
    # Each column's pieces are let go as soon as they are joined.
    columns = [np.concatenate(pieces.pop()) for _ in range(width)]
    return np.concatenate(lines), columns[::-1]


def _floats(cells: Any, notation: Notation) -> Any:
    """The quick way for plain numbers. What it refuses stays text, to be read cell by cell."""
    if notation.decimal == ",":
        swapped = str.maketrans(",.", ".,")
        cells = np.array([cell.translate(swapped) for cell in cells], dtype=object)
    return cells.astype(np.float64)
