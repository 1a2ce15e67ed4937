"""Files out and in: atomic writes, strict versioned JSON, and CSV that a spreadsheet will not run."""

import csv
import io
import json
import math
import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from indicatrix.model.errors import InputError, cause_of

Location: TypeAlias = str | os.PathLike[str]

FORMULA_STARTS = ("=", "+", "-", "@")


def as_path(given: Any, what: str = "file") -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"The {what} is of type {type(given).__name__}: give its path.")
    return Path(given)


def write_file(path: Location, content: str | bytes) -> None:
    """Write the whole file or leave what was there. Text is UTF-8."""
    given = as_path(path)
    encoded = content.encode() if isinstance(content, str) else content
    try:
        if given.exists() and not given.is_file():
            # A pipe or a device must be written to, not replaced.
            given.write_bytes(encoded)
        else:
            _replace(given.resolve(), encoded)
    except OSError as error:
        raise InputError(f"{given} cannot be written: {cause_of(error)}") from error


def _replace(target: Path, content: bytes) -> None:
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def strict(node: Any) -> Any:
    """Plain JSON values, with an infinity as "inf" or "-inf", NaN as None, and anything foreign as text."""
    if isinstance(node, np.datetime64 | np.timedelta64) and isinstance(node.item(), int):
        # NumPy would give a date in nanoseconds as a bare count.
        return str(node)
    if isinstance(node, np.ndarray | np.generic):
        plain = node.dtype.kind in "biu" or (node.dtype.kind == "f" and np.isfinite(node).all())
        return node.tolist() if plain else strict(node.tolist())
    if isinstance(node, Mapping):
        return {str(key): strict(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return [strict(item) for item in node]
    if isinstance(node, float) and not math.isfinite(node):
        return None if math.isnan(node) else str(node)
    return node if isinstance(node, str | int | float | None) else str(node)


def number(stored: Any) -> float:
    """The number that `strict` stored."""
    return math.nan if stored is None else float(stored)


def json_text(document: Any, indent: int | None = None) -> str:
    return json.dumps(strict(document), allow_nan=False, ensure_ascii=False, indent=indent)


def write_json(path: Location, document: Any, indent: int | None = None) -> None:
    write_file(path, json_text(document, indent) + "\n")


def stamp(kind: str, version: int) -> dict[str, Any]:
    """The fields that open a stored document, which `read_json` checks."""
    return {"format": f"indicatrix-{kind}", "version": version}


def read_json(path: Location, kind: str, version: int) -> dict[str, Any]:
    """A document that opens with `stamp(kind, version)`."""
    path = as_path(path, kind)
    try:
        document = json.loads(path.read_bytes(), parse_constant=_refuse_constant)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {cause_of(error)}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not strict JSON ({error}). Give a saved {kind}.") from error
    expected = stamp(kind, version)["format"]
    found = document.get("format") if isinstance(document, dict) else None
    if found != expected:
        raise InputError(f"{path} has the format {found!r}, not {expected!r}. Give a saved {kind}.")
    if document.get("version") != version:
        raise InputError(
            f"{path} is a {kind} of version {document.get('version')!r}, and this Indicatrix reads "
            f"version {version}. Make it again with this one."
        )
    return document


def _refuse_constant(name: str) -> None:
    raise ValueError(f"it holds a bare {name}")


def spreadsheet_cell(value: Any) -> Any:
    """A number as it is, NaN and None as an empty cell, and text that looks like a formula behind a quote."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, int | float | None):
        return "" if value is None or value != value else value
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) or text.startswith(("\t", "\r")) else text


def csv_text(rows: Iterable[Iterable[Any]], delimiter: str = ",") -> str:
    """Text is quoted, so that it stays one cell even where a spreadsheet splits at another delimiter."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(spreadsheet_cell, row) for row in rows)
    return out.getvalue()
