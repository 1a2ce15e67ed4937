"""NumPy's files and Parquet. Nothing is ever unpickled."""

import json
import re
import zipfile
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from indicatrix.files.table import Table, listed
from indicatrix.model.errors import InputError

# From this size an NPY file is mapped and not loaded.
MAPPED_BYTES = 64 << 20
SPARSE_PARTS = {"format", "shape", "data"}
_DAMAGE = (ValueError, EOFError, KeyError, NotImplementedError, TokenError, zipfile.BadZipFile, zlib.error)


def read_numpy(path: Path, name: str | None) -> tuple[Any, str | None]:
    """The array in an NPY file, or one from an NPZ file with its name."""
    try:
        if not zipfile.is_zipfile(path):
            with path.open("rb") as file:
                np.lib.format.read_magic(file)
            mapped = path.stat().st_size >= MAPPED_BYTES
            return np.load(path, mmap_mode="r" if mapped else None, allow_pickle=False), None
        with np.load(path, allow_pickle=False) as archive:
            if set(archive.files) >= SPARSE_PARTS:
                if name is not None:
                    raise InputError(f"{path} holds a sparse matrix, which has no parts: drop ':{name}'.")
                from scipy.sparse import load_npz

                return load_npz(path), None
            name = _member(path, archive.files, name)
            return np.asarray(archive[name]), name
    except InputError:
        raise
    except _DAMAGE as error:
        if re.search("pickle|Python objects", str(error)):
            raise InputError(
                f"{path} holds pickled Python objects, which are never loaded because they can run code. "
                "Save plain values: array.astype(float), or array.astype(str) for labels."
            ) from error
        raise InputError(f"{path} is not a sound NumPy file ({error}). Save it again.") from error


def _member(path: Path, members: list[str], name: str | None) -> str:
    if name is None and len(members) == 1:
        return members[0]
    if name is None or name not in members:
        fault = f"holds {len(members)} arrays" if name is None else f"has no array {name!r}"
        example = f", as in {path}:{members[0]}" if members else ""
        raise InputError(f"{path} {fault}. Name one of {listed(members) or 'them'}{example}.")
    return name


def array_table(source: str, array: Any) -> Table:
    """An array whose columns are to be chosen among."""
    if array.dtype.names and array.ndim == 1:
        return _spread(source, {name: array[name] for name in array.dtype.names})
    if array.dtype.names or array.ndim not in (1, 2) or not array.size:
        raise InputError(f"{source} has shape {array.shape}: it needs a row for each point. Reshape it.")
    return Table(source, [_cells(column) for column in array.reshape(len(array), -1).T])


def read_parquet(path: Path) -> Table:
    import duckdb

    # DuckDB would expand these characters as a pattern.
    literal = re.sub(r"[\[*?]", r"[\g<0>]", str(path.resolve()))
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
            database.execute("SET enable_progress_bar = false")
            columns = database.read_parquet(literal, hive_partitioning=False).fetchnumpy()
            query = "SELECT decode(value) FROM parquet_kv_metadata(?) WHERE key = 'pandas'::BLOB"
            pandas = database.execute(query, [literal]).fetchone()
        index = json.loads(pandas[0]).get("index_columns", []) if pandas else []
    except (duckdb.Error, ValueError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{path} is not a sound Parquet file ({reason}). Save it again.") from error
    return _spread(str(path), columns, [name for name in index if isinstance(name, str)])


def _spread(source: str, named: dict[str, Any], index: Any = ()) -> Table:
    """A column of vectors, as embeddings are stored, becomes a column for each entry."""
    names: list[str] = []
    columns: list[Any] = []
    for name, values in named.items():
        if not len(values):
            raise InputError(f"{source} holds no rows: it needs one for each point. Check how it was saved.")
        if any(np.ndim(cell) for cell in values[:100]):
            if len({np.shape(cell) for cell in values}) > 1 or np.ndim(values[0]) != 1:
                raise InputError(
                    f"{source}: the lists in column {name!r} differ in length. Give them one length."
                )
            entries = np.ma.stack(list(values)).T
            names += [f"{name}[{place}]" for place in range(len(entries))]
            columns += map(_cells, entries)
        else:
            names.append(name)
            columns.append(_cells(values))
    return Table(source, columns, names, index=[names.index(name) for name in index if name in names])


def _cells(values: Any) -> Any:
    """Numbers as they are, and anything else, or anything with gaps, as objects."""
    if values.dtype.kind in "biuf" and not np.ma.is_masked(values):
        return np.asarray(values)
    if values.dtype.kind == "S":
        values = np.strings.decode(values, errors="replace")
    plain = values if values.dtype.kind in "biufO" else values.astype(str)
    cells = (cell if isinstance(cell, int | float | None) else str(cell) for cell in plain.tolist())
    return np.fromiter(cells, dtype=object, count=len(values))
