"""A file named on the command line, with the part of it that is wanted."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from indicatrix.files.binary import array_table, read_numpy, read_parquet
from indicatrix.files.reading import Reading
from indicatrix.files.table import Table
from indicatrix.files.text import read_text
from indicatrix.inputs.annotated import as_annotated
from indicatrix.inputs.matrix import is_sparse
from indicatrix.model.errors import InputError

FORMATS = "CSV, TSV, whitespace-separated text, NPY, NPZ, Parquet or .h5ad"
PICKLES = (".pkl", ".pickle", ".joblib", ".pt", ".pth")
FOREIGN = (
    *(".xls", ".xlsx", ".ods", ".json", ".jsonl", ".h5", ".hdf5", ".loom", ".mat", ".mtx", ".rds", ".rdata"),
    *(".feather", ".arrow", ".zip", ".bz2", ".xz", ".zst", ".html"),
)


@dataclass(frozen=True)
class Source:
    """`FILE` or `FILE:PART`, where the part is a list of columns, an array's name or an AnnData's key."""

    path: Path
    part: str | None = None

    def __str__(self) -> str:
        return str(self.path) if self.part is None else f"{self.path}:{self.part}"

    @property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz")).suffix

    @classmethod
    def find(cls, typed: str) -> "Source | None":
        """None when there is no such file. A file whose own name has a colon wins."""
        cuts = [len(typed), *(place for place in range(len(typed) - 1, 0, -1) if typed[place] == ":")]
        for cut in cuts:
            if os.path.exists(typed[:cut]):
                return cls(Path(typed[:cut]), typed[cut + 1 :] or None)
        return None

    @classmethod
    def named(cls, typed: str) -> "Source":
        if (source := cls.find(typed)) is None:
            raise InputError(f"There is no file {typed!r}. Check the path.")
        return source


@dataclass(frozen=True, eq=False)
class Opened:
    """A source's content: a `Table`, an AnnData or an array. `part` is what remains to be chosen from it."""

    source: Source
    reading: Reading
    content: Any
    part: str | None


def open_source(source: Source, reading: Reading, verbatim: Sequence[str] = ()) -> Opened:
    path, part = source.path, source.part
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give a file: {FORMATS}.")
    if source.suffix in PICKLES:
        raise InputError(
            f"{path} is a pickle, which is never loaded because it can run code. Give {FORMATS}."
        )
    if source.suffix in FOREIGN:
        raise InputError(f"{path} is a {source.suffix} file, which is not read. Save it as {FORMATS}.")
    try:
        if source.suffix == ".h5ad":
            content = as_annotated(path)
        elif source.suffix in (".parquet", ".pq"):
            content = read_parquet(path)
        elif source.suffix in (".npy", ".npz"):
            content, member = read_numpy(path, part)
            source, part = (source, part) if member is None else (Source(path, member), None)
            chooses = part or reading.drop or reading.id_column or reading.role == "labels"
            if not is_sparse(content) and (chooses or content.dtype.names):
                content = array_table(str(source), content)
        else:
            content = read_text(path, reading, verbatim)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}. Check the file.") from error
    if (reading.drop and not isinstance(content, Table)) or (is_sparse(content) and reading.role == "labels"):
        raise InputError(f"The columns of {path} cannot be chosen among. Save only those you need.")
    if content is None:
        raise InputError(f"{path} is not read under that name: end it in .h5ad, in lower case.")
    return Opened(source, reading, content, part)
