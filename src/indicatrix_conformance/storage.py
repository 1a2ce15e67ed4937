"""Versioned JSON files, written atomically."""

import json
import lzma
import os
from pathlib import Path
from typing import Any

from indicatrix_conformance.protocol import Json

FORMAT = 1
DATA = Path(__file__).parent / "data"


class HarnessError(ValueError):
    """The harness was given something it cannot use. The message says what, and the fix."""


def write_file(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    partial.write_bytes(content.encode() if isinstance(content, str) else content)
    partial.replace(path)


def write_json(path: Path, document: Json) -> None:
    text = (_lines({"format": FORMAT, **document}) + "\n").encode()
    write_file(path, lzma.compress(text) if path.suffix == ".xz" else text)


def read_json(path: Path) -> Json:
    try:
        content = path.read_bytes()
        document = json.loads(lzma.decompress(content) if path.suffix == ".xz" else content)
    except (OSError, ValueError, lzma.LZMAError) as error:
        raise HarnessError(f"{path} cannot be read as JSON: {error}") from error
    found = document.get("format") if isinstance(document, dict) else None
    if found != FORMAT:
        raise HarnessError(f"{path} has format {found!r}, but this version reads {FORMAT}. Write it again.")
    return document


def _lines(node: Any, indent: str = "") -> str:
    """JSON with one record to a line, so that files stay small and their diffs readable."""
    inner = indent + " "
    if isinstance(node, dict) and node:
        members = (f"{inner}{json.dumps(key)}: {_lines(value, inner)}" for key, value in node.items())
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if isinstance(node, list) and node and isinstance(node[0], dict):
        return "[\n" + ",\n".join(inner + _compact(record) for record in node) + f"\n{indent}]"
    return _compact(node)


def _compact(node: Any) -> str:
    return json.dumps(node, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
