"""Class labels: strings, categoricals or numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from indicatrix.model.arrays import Flags, Integers
from indicatrix.model.errors import InputError

LEFT_OUT = -1


@dataclass(frozen=True, eq=False)
class Classes:
    """`names[codes[i]]` is the label of point i. Names are sorted; a code of -1 marks an ignored label."""

    codes: Integers
    names: tuple[Any, ...]

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def sizes(self) -> Integers:
        return np.bincount(self.codes - LEFT_OUT, minlength=len(self.names) + 1)[1:]

    @cached_property
    def members(self) -> Integers:
        """The points class by class, when none is left out. Narrow codes sort in linear time."""
        return np.argsort(self.codes.astype(np.min_scalar_type(len(self))), kind="stable")

    @cached_property
    def places(self) -> Integers:
        """Where each point stands in `members`."""
        places = np.empty_like(self.members)
        places[self.members] = np.arange(len(places))
        return places

    @cached_property
    def starts(self) -> Integers:
        """Class c is `members[starts[c]:starts[c + 1]]`."""
        return np.append(0, np.cumsum(self.sizes))

    def subset(self, rows: Integers) -> "Classes":
        return Classes(self.codes[rows], self.names)

    def reordered(self, order: Integers) -> "Classes":
        """`subset` for a permutation, which leaves the sizes as they are."""
        moved = self.subset(order)
        moved.__dict__["sizes"] = self.sizes
        return moved


def as_classes(given: Any, ignore: Any = ()) -> Classes:
    """Encode labels. `ignore` lists those to leave out, where None stands for every kind of missing one."""
    values = _flat(given)
    ignored = list(ignore) if np.iterable(ignore) and not np.isscalar(ignore) else [ignore]
    names, codes = _encode(values)
    if values.dtype.kind in "biu" and not ignored:
        return Classes(codes, tuple(names))
    missing = np.array([_is_missing(name) for name in names], dtype=bool)
    if missing.any() and not any(map(_is_missing, ignored)):
        rows = np.flatnonzero(missing[codes])
        raise InputError(
            f"{len(rows)} of {len(codes)} labels are missing (None, NaN or empty), the first at row "
            f"{rows[0]}: every point needs a class. Fill them in, or leave those points out of the class "
            "measures with ignore_labels=[None]."
        )
    named = [label for label in ignored if not _is_missing(label)]
    _refuse_lookalikes(named, [name for name, gone in zip(names, missing, strict=True) if not gone])
    dropped: Flags = missing | [not gone and name in named for name, gone in zip(names, missing, strict=True)]
    recoded = np.where(dropped, LEFT_OUT, np.cumsum(~dropped) - 1)
    return Classes(recoded[codes], tuple(name for name, gone in zip(names, dropped, strict=True) if not gone))


def _refuse_lookalikes(ignored: list[Any], names: list[Any]) -> None:
    """A label that is absent is harmless, unless it is a present one in another type, as -1 is "-1"."""
    for label in ignored:
        twins = [name for name in names if str(name) == str(label)]
        if twins and not any(label == twin or twin in ignored for twin in twins):
            raise InputError(
                f"ignore_labels= holds {label!r}, which is no point's label, but {twins[0]!r} is: the types "
                f"must match. Give {twins[0]!r}."
            )


def _flat(given: Any) -> Any:
    if isinstance(given, str):
        raise InputError(
            f"The labels are {given!r}: give one label per point, as a flat list. A string names an obs "
            "column only when the data is an AnnData, and measures go in measures=."
        )
    if np.ma.isMaskedArray(given):
        given = given.tolist()
    # As objects, so that NaN among strings stays NaN and 1 stays apart from "1".
    values = np.array(given, dtype=object) if isinstance(given, list | tuple) else np.asarray(given)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        raise InputError(f"The labels have shape {values.shape}: give one label per point, as a flat list.")
    return values


def _encode(values: Any) -> tuple[list[Any], Integers]:
    n = len(values)
    if values.dtype.kind == "i" and n and int(values.max()) - int(low := values.min()) < n:
        # Numbers that lie close together can be counted, which is quicker than sorting them.
        offsets = np.subtract(values, low, dtype=np.intp)
        used = np.bincount(offsets) > 0
        return (used.nonzero()[0] + low).tolist(), (used.cumsum() - 1).take(offsets)
    if values.dtype.kind != "O":
        names, codes = np.unique(values, return_inverse=True)
        return names.tolist(), codes
    labels = values.tolist()
    try:
        distinct = set(labels)
    except TypeError as error:
        raise InputError(
            f"A label is not a string or a number ({error}). Give one label per point."
        ) from error
    present = [name for name in distinct if not _is_missing(name)]
    try:
        present.sort()
    except TypeError:
        present.sort(key=lambda name: (type(name).__name__, str(name)))
    code_of = {name: code for code, name in enumerate(present)}
    codes = np.fromiter((code_of.get(label, len(present)) for label in labels), np.intp, len(labels))
    return present + [None] * (len(present) < len(distinct)), codes


def _is_missing(label: Any) -> bool:
    if isinstance(label, str | bytes):
        return not label.strip()
    # pandas' NA compares to itself as NA, not as a bool.
    same = label == label
    return label is None or not isinstance(same, bool | np.bool_) or not same
