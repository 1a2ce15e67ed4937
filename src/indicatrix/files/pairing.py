"""Brings several files into step: the same number of rows, in the same order."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from indicatrix.files.columns import Ids
from indicatrix.files.notation import counts_up
from indicatrix.files.sources import Opened
from indicatrix.files.table import Table, counted, listed
from indicatrix.model.arrays import Integers
from indicatrix.model.errors import InputError


def with_equal_rows(files: Sequence[Opened], precomputed: bool) -> list[Opened]:
    """Settles each doubtful first row by the other files' lengths, and refuses lengths that differ."""
    choices = [_point_counts(file, precomputed and file.reading.role == "data") for file in files]
    common = set.intersection(*(set(counts) for counts in choices))
    if not common:
        raise _mismatch(files, choices)
    if len(common) > 1 and not any(file.content.header_is_likely for file in files if _in_doubt(file)):
        doubtful = next(file.content for file in files if _in_doubt(file))
        raise InputError(
            f"{doubtful.source}, {doubtful.place(0)}: {listed(doubtful.doubt, 4)} may be a header or a "
            "point, and the other files do not settle it. Pass --header yes or --header no."
        )
    return [
        replace(file, content=file.content.with_first_row_as_header())
        if _in_doubt(file) and counts[min(common)] < len(file.content)
        else file
        for file, counts in zip(files, choices, strict=True)
    ]


def with_gaps_as_missing(labels: Opened, others: Sequence[Opened]) -> Opened:
    """In a file with one label a line, an empty line is a missing label if the count says so."""
    table = labels.content
    if not isinstance(table, Table) or table.lines is None or len(table.columns) > 1:
        return labels
    span = int(table.lines[-1] - table.lines[0]) + 1
    wanted = set(_point_counts(others[-1], False))
    spare = (0, 1) if _in_doubt(labels) else (0,)
    if any(len(table) - s in wanted for s in spare) or not any(span - s in wanted for s in spare):
        return labels
    cells = np.full(span, None, dtype=object)
    cells[table.lines - table.lines[0]] = table.columns[0]
    return replace(labels, content=replace(table, columns=[cells], lines=table.lines[0] + np.arange(span)))


def _in_doubt(file: Opened) -> bool:
    return isinstance(file.content, Table) and file.content.doubt is not None


def _point_counts(file: Opened, distances: bool) -> dict[int, int]:
    """How many points the file may hold, each with the number of rows that this takes."""
    shape = _shape(file)
    rows = [shape[0], shape[0] - 1] if _in_doubt(file) else [shape[0]]
    if distances and shape[1:] in ((), (1,)):
        # A condensed matrix has a row for each pair.
        sides = {(1 + math.isqrt(1 + 8 * count)) // 2: count for count in rows[::-1]}
        exact = {n: n * (n - 1) // 2 for n in sides if n * (n - 1) // 2 in rows}
        return exact or sides
    return {count: count for count in rows}


def _shape(file: Opened) -> tuple[int, ...]:
    content = file.content
    return (len(content), len(content.columns)) if isinstance(content, Table) else content.shape or (1,)


def _mismatch(files: Sequence[Opened], choices: Sequence[dict[int, int]]) -> InputError:
    agreed = set(choices[0])
    for file, counts in zip(files, choices, strict=True):  # noqa: B007
        if not agreed & set(counts):
            break
        agreed &= set(counts)
    lead = files[0]
    expected, found = (
        min(options) if _in_doubt(each) and each.content.header_is_likely else max(options)
        for each, options in ((lead, agreed), (file, set(counts)))
    )
    longer, shorter = (file, lead) if found > expected else (lead, file)
    fixes = []
    if abs(found - expected) <= 3 and _is_text(longer):
        header, skip = longer.reading.option("header", "yes"), longer.reading.option("skip-rows", "N")
        fixes.append(f"If {longer.source.path} begins with a header or a title, pass {header} or {skip}.")
    if abs(found - expected) == 1 and _is_text(shorter) and shorter.content.names is not None:
        header = shorter.reading.option("header", "no")
        fixes.append(f"If {listed(shorter.content.names, 3)} is a point and not a header, pass {header}.")
    for each, other in ((lead, found), (file, expected)):
        if any(width - other in (0, 1) for width in _shape(each)[1:]):
            fixes.append(f"If the points of {each.source.path} are its columns, save it transposed.")
    return InputError(
        f"{file.source} has {counted(found, 'row')} but {lead.source} has {expected:,}: each point needs "
        f"exactly one in each. {' '.join(fixes) or 'Give the same points in every file.'}"
    )


def _is_text(file: Opened) -> bool:
    return isinstance(file.content, Table) and file.content.lines is not None


class Matcher:
    """Orders each file's rows like those of the first that has ids."""

    def __init__(self, align: str | None) -> None:
        self.align = align
        self.lead: Ids | None = None
        self.lead_source = ""

    def rows_for(self, source: str, ids: Ids | None) -> Integers | None:
        """None when the rows are to be taken as they stand."""
        lead = self.lead
        if ids is not None and lead is None:
            self.lead, self.lead_source = ids, source
        if ids is None or lead is None or self.align == "position" or ids.names == lead.names:
            return None
        places = {name: row for row, name in enumerate(ids.names)}
        matched = len(places) == len(ids.names) and places.keys() == set(lead.names)
        # An index that merely counts the rows may have been renumbered, so it proves nothing.
        counting = [each for each in (lead, ids) if each.index and counts_up(each.names)]
        if matched and (self.align == "index" or not counting):
            return np.array([places[name] for name in lead.names])
        if matched:
            raise InputError(
                f"The ids in {source} and {self.lead_source} are in different orders "
                f"({listed(ids.names[:3])} against {listed(lead.names[:3])}), and one side just counts its "
                "rows, so it is unclear which row goes with which. Pass --align index to match the ids, or "
                "--align position."
            )
        if counting and self.align is None:
            if counting[-1] is lead:
                self.lead, self.lead_source = ids, source
            return None
        raise InputError(
            f"The rows of {source} cannot be matched with those of {self.lead_source} by id: "
            f"{_obstacle(ids, lead)}. Mend the ids, name the right column with --id-column, or pass "
            "--align position if the rows are in the same order."
        )


def _obstacle(ids: Ids, lead: Ids) -> str:
    known = set(lead.names)
    if strangers := [name for name in ids.names if name not in known]:
        return f"only the first has {listed(strangers, 3)}"
    name, _ = (Counter(ids.names) | Counter(lead.names)).most_common(1)[0]
    return f"they are in different orders, and {name!r} occurs more than once"
