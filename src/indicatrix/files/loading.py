"""From the names on a command line to data, layouts and labels."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from indicatrix.files.columns import Ids, Picked, has_fractions, pick_coordinates, pick_labels
from indicatrix.files.labels import as_labels
from indicatrix.files.pairing import Matcher, with_equal_rows, with_gaps_as_missing
from indicatrix.files.reading import ROLES, Reading, Role
from indicatrix.files.sources import Opened, Source, open_source
from indicatrix.files.table import Table, counted, listed
from indicatrix.inputs.annotated import features, part
from indicatrix.inputs.frames import frame_values
from indicatrix.inputs.matrix import as_matrix, is_sparse
from indicatrix.model.errors import InputError


@dataclass(frozen=True, eq=False)
class Loaded:
    """Inputs whose rows are in step. Layouts go by short distinct names. `paths` are the files read."""

    data: Any
    layouts: Mapping[str, Any]
    labels: Any = None
    ids: Sequence[str] | None = None
    paths: Sequence[Path] = ()


def load(
    data: str,
    layouts: Sequence[str],
    labels: str | None = None,
    *,
    readings: Mapping[Role, Reading] | None = None,
    align: str | None = None,
    precomputed: bool = False,
    kept_labels: Collection[str] = (),
    tell: Callable[[str], object] = lambda line: None,
) -> Loaded:
    """Each name is `FILE` or `FILE:PART`. `tell` hears what was read from each, and what was set aside."""
    opener = _Opener(readings or {role: Reading(role) for role in ROLES}, labels)
    files = [opener.open(Source.named(data), "data")]
    files += [opener.layout(name, files[0]) for name in layouts]
    if labels is not None:
        files.append(with_gaps_as_missing(opener.labels(labels, files), files))
    files = with_equal_rows(files, precomputed)

    matcher, values = Matcher(align), []
    told: set[tuple[Path, str]] = set()
    for file in files:
        picked = _pick(file, files, precomputed)
        found = as_labels(picked.values, kept_labels) if file.reading.role == "labels" else picked.values
        notes = [
            _size(found, file.reading.role),
            *(n for n in picked.notes if (file.source.path, n) not in told),
        ]
        told |= {(file.source.path, note) for note in picked.notes}
        if (rows := matcher.rows_for(str(file.source), picked.ids)) is not None:
            found = found.tocsr()[rows] if is_sparse(found) else found[rows]
            notes.append(f"rows matched by id with {matcher.lead_source}")
        tell(f"{file.reading.role}: {file.source}: {'; '.join(notes)}")
        values.append(found)

    if precomputed and values[0].shape[1:] == (1,) and not is_sparse(values[0]):
        values[0] = values[0][:, 0]
    placed = slice(1, 1 + len(layouts))
    return Loaded(
        values[0],
        dict(zip(_short_names([file.source for file in files[placed]]), values[placed], strict=True)),
        None if labels is None else values[-1],
        None if matcher.lead is None else matcher.lead.names,
        [file.source.path for file in files],
    )


class _Opener:
    """Reads a file once, however many parts of it are wanted."""

    def __init__(self, readings: Mapping[Role, Reading], labels: str | None) -> None:
        self.readings = readings
        self.shared: dict[Path, Opened] = {}
        source = None if labels is None else Source.find(labels)
        self.label_source = source
        self.label_column = labels if source is None else source.part

    def open(self, source: Source, role: Role) -> Opened:
        reading = self.readings[role]
        if earlier := self.shared.get(source.path.resolve()):
            reading = replace(reading, id_column=reading.id_column or earlier.reading.id_column)
            return Opened(source, reading, earlier.content, source.part)
        verbatim = ["1", "2"] if role == "labels" else []
        if self.label_column and (self.label_source is None or self.label_source.path == source.path):
            verbatim.append(self.label_column)
        opened = open_source(source, reading, verbatim)
        if source.suffix not in (".npy", ".npz"):
            self.shared[source.path.resolve()] = opened
        return opened

    def layout(self, typed: str, data: Opened) -> Opened:
        is_key = Source.find(typed) is None and _is_annotated(data) and not Path(typed).suffix
        return self.open(Source(data.source.path, typed) if is_key else Source.named(typed), "layout")

    def labels(self, typed: str, files: Sequence[Opened]) -> Opened:
        """A file, or else a column of the data's file or of a layout's."""
        if self.label_source is not None:
            return self.open(self.label_source, "labels")
        known: list[str] = []
        for file in files:
            content = file.content
            if isinstance(content, Table):
                names = content.names or content.doubt
                if replace(content, names=names).find(typed):
                    reading = replace(self.readings["labels"], id_column=file.reading.id_column)
                    return Opened(Source(file.source.path, typed), reading, content, typed)
                known += content.names or ()
            elif _is_annotated(file):
                if typed in content.obs:
                    return self.open(Source(file.source.path, typed), "labels")
                known += list(content.obs)
        columns = f" Their columns are {listed(list(dict.fromkeys(known)), 20)}." if known else ""
        raise InputError(f"--labels {typed!r} is neither a file nor a column of the other files.{columns}")


def _is_annotated(file: Opened) -> bool:
    return file.source.suffix == ".h5ad"


def _pick(file: Opened, files: Sequence[Opened], precomputed: bool) -> Picked:
    role, content = file.reading.role, file.content
    if _is_annotated(file):
        return Picked(_annotated_part(file), Ids(list(map(str, content.obs_names)), index=True))
    if not isinstance(content, Table):
        if role == "layout":
            try:
                as_matrix(content, role)
            except InputError as error:
                raise InputError(f"{file.source}: {error}") from None
        return Picked(content, notes=("memory-mapped",) if isinstance(content, np.memmap) else ())
    if role == "labels":
        return pick_labels(content, file.part, file.reading)
    return pick_coordinates(
        content, file.part, file.reading, _taken(file, files), precomputed and role == "data"
    )


def _taken(file: Opened, files: Sequence[Opened]) -> dict[int, str]:
    """The columns of this file that hold the labels or, in the data's file, a layout."""
    table = file.content
    taken: dict[int, str] = {}
    for other in files:
        if other.part is None or not isinstance(other.content, Table):
            continue
        same_file = other.source.path.resolve() == file.source.path.resolve()
        if other.reading.role == "labels" and (same_file or not other.part.isdecimal()):
            # In another file, a namesake such as "y" may be a coordinate.
            copies = [c for c in table.find(other.part) if same_file or not has_fractions(table, c)]
            taken |= dict.fromkeys(copies, "the labels")
        elif other.reading.role == "layout" and file.reading.role == "data" and same_file:
            taken |= dict.fromkeys(table.select(other.part), "a layout")
    return taken


def _annotated_part(file: Opened) -> Any:
    annotated, key, role = file.content, file.part, file.reading.role
    if role == "data":
        layer = key.removeprefix("layers/") if key and (key in annotated.layers or "layers/" in key) else None
        if key is None and annotated.X is None:
            raise InputError(f"{file.source} has no X: name an obsm key or a layer, as in {file.source}:KEY.")
        return frame_values(features(annotated, None if layer else key, layer), role)
    slot = "obsm" if role == "layout" else "obs"
    if key is None:
        raise InputError(
            f"{file.source} needs the {slot} key of the {role}, as in {file.source}:KEY. Its {slot} holds "
            f"{listed(list(getattr(annotated, slot)), 20) or 'nothing'}."
        )
    found = part(annotated, slot, key)
    return frame_values(found, role) if role == "layout" else found.to_numpy(dtype=object)


def _size(values: Any, role: Role) -> str:
    if role == "labels":
        return f"{counted(len(values), 'row')}, {counted(len(set(values) - {None}), 'class')}"
    rows, *widths = values.shape or (1,)
    sparse = ", sparse" if is_sparse(values) else ""
    return f"{counted(rows, 'row')}, {counted(int(np.prod(widths)), 'column')}{sparse}"


def _short_names(sources: Sequence[Source]) -> list[str]:
    spellings: tuple[Callable[[Source], str], ...] = (
        lambda source: source.part if source.part and "," not in source.part else source.path.stem,
        lambda source: source.path.stem,
        str,
    )
    for spell in spellings:
        names = list(map(spell, sources))
        if len(set(names)) == len(names):
            return names
    twice = next(name for name in names if names.count(name) > 1)
    raise InputError(f"The layout {twice} is given twice. Give each once.")
