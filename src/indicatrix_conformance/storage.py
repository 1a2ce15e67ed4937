"""The one place where stored records become JSON files and back. Files are versioned and written atomically.

A record's declaration is its format:

- a dataclass is an object with its fields in order, less the `optional` ones that hold their default;
- a named tuple is a list, less any defaults at its end;
- an infinity is "inf" or "-inf", and NaN is null, since strict JSON has neither.

A field added to a stored record must therefore have a default, or older files will no longer open. When
a field changes its meaning, the record raises its `FORMAT`, and its `upgrade` converts what was read.
"""

import json
import lzma
import math
import os
from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass
from enum import Enum, EnumType
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

FORMAT = 1
DATA = Path(__file__).parent / "data"

T = TypeVar("T")


class HarnessError(ValueError):
    """The harness was given something it cannot use. The message says what, and how to fix it."""


def optional(default: T) -> T:
    """Declare a dataclass field that is not stored while it holds its default."""
    return field(default=default, metadata={"optional": True})


def to_json(node: Any) -> Any:
    """Convert a record to the dicts, lists and scalars that strict JSON can hold."""
    if is_dataclass(node):
        members = ((each, getattr(node, each.name)) for each in fields(node))
        node = {each.name: value for each, value in members if not each.metadata or value != each.default}
    elif defaults := list(getattr(node, "_field_defaults", {}).values()):
        while defaults and node[-1] == defaults.pop():
            node = node[:-1]
    if isinstance(node, Mapping):
        return {key: to_json(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return list(map(to_json, node))
    if isinstance(node, float) and not math.isfinite(node):
        return None if math.isnan(node) else str(node)
    return node.value if isinstance(node, Enum) else node


def from_json(kind: Any, node: Any) -> Any:
    """Rebuild a value of type `kind` from the result of `to_json`. Unknown members are ignored."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if node is None else from_json(parts[0], node)
    if origin is dict:
        return {key: from_json(parts[1], value) for key, value in node.items()}
    if origin in (list, tuple):
        return origin(from_json(parts[0], each) for each in node)
    if hasattr(kind, "_fields"):
        return kind(*map(from_json, kind.__annotations__.values(), node))
    if isinstance(kind, type) and is_dataclass(kind):
        stored = [each for each in fields(kind) if each.init and each.name in node]
        # An optional field that held None would have been left out, so a null there stands for NaN.
        nans = {each.name: math.nan for each in stored if each.metadata and node[each.name] is None}
        return kind(**{each.name: from_json(each.type, node[each.name]) for each in stored} | nans)
    return kind(node) if isinstance(kind, EnumType) or (kind is float and node in ("inf", "-inf")) else node


def write_file(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    partial.write_bytes(content.encode() if isinstance(content, str) else content)
    partial.replace(path)


def write_json(path: Path, record: object) -> None:
    """Store a record under the current format version, compressed if the name ends in .xz."""
    text = (_lines({"format": getattr(record, "FORMAT", FORMAT), **to_json(record)}) + "\n").encode()
    write_file(path, lzma.compress(text) if path.suffix == ".xz" else text)


def read_json(path: Path, kind: type[T], description: str) -> T:
    """Read a stored record. If the file holds something else, the error says "PATH is not `description`"."""
    try:
        content = path.read_bytes()
        document = json.loads(lzma.decompress(content) if path.suffix == ".xz" else content)
    except (OSError, ValueError, lzma.LZMAError) as error:
        raise HarnessError(f"{path} cannot be read as JSON: {error}") from error
    found = document.get("format") if isinstance(document, dict) else None
    newest = getattr(kind, "FORMAT", FORMAT)
    if found not in range(1, newest + 1):
        raise HarnessError(f"{path} has format {found!r}, but this version reads {newest}. Write it again.")
    try:
        record: Any = from_json(kind, document)
        return cast(T, record if found == newest else record.upgrade(found))
    except (AttributeError, TypeError, ValueError) as error:
        raise HarnessError(f"{path} is not {description}.") from error


def _lines(node: Any, indent: str = "") -> str:
    """Write JSON with one record to a line, so that files stay small and their diffs readable."""
    inner = indent + " "
    if isinstance(node, dict) and node:
        members = (f"{inner}{json.dumps(key)}: {_lines(value, inner)}" for key, value in node.items())
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if isinstance(node, list) and node and isinstance(node[0], dict):
        return "[\n" + ",\n".join(inner + _compact(record) for record in node) + f"\n{indent}]"
    return _compact(node)


def _compact(node: Any) -> str:
    return json.dumps(node, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
