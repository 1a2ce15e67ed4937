"""Which row of one file goes with which row of another."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from indicatrix.files.ambiguous_columns import is_sorted, series_in
from indicatrix.files.column import ID_NAME, INDEX_NAME, LABEL_NAME, NO_NAME, Column, Kind
from indicatrix.files.containers import RANGE_INDEX
from indicatrix.files.reading import NO_COLUMN
from indicatrix.files.row_counts import n_points, unequal_lengths
from indicatrix.files.sources import Opened
from indicatrix.files.table import Table
from indicatrix.model.arrays import Integers
from indicatrix.model.errors import InputError
from indicatrix.model.phrases import listed

ABSENT = -1
BY_POSITION = "pass --align position if the rows are in the same order"


class Pairing:
    """`rows` gives each table's row for every point, in the data's order. `keys` are the columns of ids."""

    def __init__(self, files: Sequence[Opened], align: str | None, precomputed: bool) -> None:
        in_use = {column for file in files if file.wanted for column in file.table.select(file.wanted)}
        size = n_points(files[0].table, precomputed)
        self.rows: dict[Table, Integers] = {}
        self.keys: set[Column] = set()
        self._tables = {column: file.table for file in files for column in file.table.columns}
        earlier: list[Column] = []
        row_names: list[Column] = []
        for file in (file for file in files if file.table not in self.rows):
            own = _candidates(file, in_use)
            named = _row_names(file, own)
            links = sorted(((a, b) for a in earlier for b in own if _are_linked(a, b)), key=_strength)[::-1]
            self.keys |= {*named, *(column for link in links for column in link)}
            # Row names with nothing in common contradict each other, unless one side only counts its rows.
            telling = [(a, b) for a, b in links if not (a.is_counter and b.is_counter)]
            others = row_names if len(file.table) == size else []
            telling += [(a, b) for a in others for b in named if not (a.is_counter or b.is_counter)]
            if align != "position" and (used := telling or (links if align == "shared" else [])):
                self.rows[file.table] = self._by_key(*used[0], align)
                row_names.insert(0, used[0][0])
            elif self.rows and len(file.table) != size:
                raise unequal_lengths(files[0], file, size)
            else:
                if align != "position" and file.reading.id_column != NO_COLUMN:
                    self._refuse_disorder(file.table)
                self.rows[file.table] = np.arange(size)
            earlier, row_names = earlier + own, sorted(row_names + named, key=lambda c: c.is_counter)
        present = np.all([rows != ABSENT for rows in self.rows.values()], axis=0)
        self.rows = {table: rows[present] for table, rows in self.rows.items()}
        self.ids = self._in_order(row_names[0]) if row_names else None

    def _in_order(self, column: Column) -> list[str]:
        return ["" if row == ABSENT else column.ids[row] for row in self.rows[self._tables[column]].tolist()]

    def _by_key(self, lead: Column, key: Column, align: str | None) -> Integers:
        if (wanted := self._in_order(lead)) == key.ids:
            return np.arange(len(wanted))
        row_of = {name: row for row, name in enumerate(key.ids)}
        rows = np.array([row_of.get(name, ABSENT) for name in wanted])
        fix = "name the right column with --id-column"
        if len(row_of) < len(key.ids) or not lead.is_distinct:
            fault = f"{(Counter(key.ids) | Counter(wanted)).most_common(1)[0][0]!r} occurs more than once"
        elif (lone := sorted(set(wanted) ^ set(row_of))) and (align != "shared" or rows.max() == ABSENT):
            fault = f"only one of them has {listed(lone, 3)}"
            fix = fix if rows.max() == ABSENT else "pass --align shared to score the rows that every file has"
        elif align is None and lead.is_counter != key.is_counter and not _share_a_name(lead, key):
            fault, fix = "one only counts its rows, perhaps anew", "pass --align index to match them"
        else:
            return rows
        raise InputError(
            f"It is unclear how the ids in {key} of {key.source} go with {lead} of {lead.source}: {fault}. "
            f"Either {fix}, or {BY_POSITION if len(wanted) == len(key.ids) else 'mend the files'}."
        )

    def _refuse_disorder(self, table: Table) -> None:
        """Before rows are paired by position, looks for signs that they are out of step."""
        fix = f"Name a column of unique ids with --id-column, or {BY_POSITION}."
        for other in self.rows:
            if partitioned := [each.source for each in (other, table) if not each.keeps_row_order]:
                raise InputError(f"{partitioned[0]} is partitioned, which loses the order of its rows. {fix}")
            namesakes = {(column.name or column.position, column.kind): column for column in other.columns}
            for column in (c for c in table.columns if c.name or not c.has_fractions):
                twin = namesakes.get((column.name or column.position, column.kind))
                if twin and column.kind is not Kind.VECTORS:
                    a, b = (c.numbers if c.has_fractions else np.array(c.ids, object) for c in (twin, column))
                    if (a[self.rows[other]] != b).any() and np.array_equal(np.sort(a), np.sort(b)):
                        raise InputError(f"{table.source} has {column} in another order. {fix}")


def _candidates(file: Opened, in_use: Collection[Column]) -> list[Column]:
    """The columns that could be a key. Axes and features are often copied between files, and are none."""
    table, reading = file.table, file.reading
    if reading.id_column is not None and table.matrix is None:
        return [] if reading.id_column == NO_COLUMN else [table.one(reading.id_column)]
    excluded, dropped = {*in_use, *table.select(*reading.keep)}, table.select(*reading.drop)
    plain = [c for c in table.columns if c.kind is not Kind.TEXT and not (c.holds_ids or c in dropped)]
    series = [each for each in series_in(plain) if len({column.kind for column in each}) == 1]
    excluded |= {c for each in series for c in each if len(each) > 2 or reading.role == "layout"}
    if reading.role != "layout":
        excluded |= {c for c in plain[1:] if c not in excluded and c.has_fractions and not is_sorted(c)}
    elif not series and file.wanted is None and Kind.VECTORS not in {column.kind for column in plain}:
        excluded |= {column for column in plain if column.has_fractions or len(plain) < 3}
    free = [c for c in table.columns if c not in excluded and c.kind not in (Kind.EMPTY, Kind.VECTORS)]
    # A few repeats do not rule a column out, so that they are reported if the order depends on them.
    least = 0.9 * min(len(table), 200) if len(table.columns) > 1 else np.inf
    return [column for column in free if column.is_index or len(column.cells[:200].unique()) > least]


def _row_names(file: Opened, candidates: Sequence[Column]) -> list[Column]:
    """The column, if any, that names this file's rows whatever the other files hold."""
    dropped = file.table.select(*file.reading.drop)
    free = [c for c in candidates if c not in dropped and not (c.name == RANGE_INDEX and c.is_counter)]
    texts = [c for c in free if c.kind is Kind.TEXT and not c.is_named(LABEL_NAME)]
    named = [column for column in free if column.holds_ids]
    named.sort(key=lambda column: (not column.is_distinct, column.is_counter, column not in texts))
    return (free if file.reading.id_column else named or texts)[:1]


def _share_a_name(a: Column, b: Column) -> bool:
    return a.name.casefold() == b.name.casefold() and not a.is_named(NO_NAME, INDEX_NAME)


def _share_values(a: Column, b: Column) -> bool:
    """Most values will do, so that a key with a few mistakes is reported and not passed over."""
    common = len({*map(str.casefold, a.ids)} & {*map(str.casefold, b.ids)})
    fewer = min(len(a.ids), len(b.ids))
    return common == fewer if a.is_row_number != b.is_row_number else 2 * common > fewer


def _are_linked(a: Column, b: Column) -> bool:
    if _share_a_name(a, b):
        return Kind.TEXT in (a.kind, b.kind) or a.is_named(ID_NAME) or _share_values(a, b)
    return not (a.has_fractions or b.has_fractions) and _share_values(a, b)


def _strength(link: tuple[Column, Column]) -> tuple[bool, ...]:
    """Row numbers come last, because saving a table again renumbers them."""
    a, b = link
    is_proper = a.is_distinct and not (a.is_row_number or b.is_row_number)
    neither_counts = not (a.is_counter or b.is_counter)
    return is_proper and _share_values(a, b), is_proper, _share_a_name(a, b), neither_counts
