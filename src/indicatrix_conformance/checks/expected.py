"""Reads and applies a subject's own list of the places where it knowingly departs from the definitions."""

import tomllib
from collections.abc import Collection
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from indicatrix_conformance.report.model import Behaviour, Comparison, ExpectedDivergence, Status
from indicatrix_conformance.storage import FORMAT, HarnessError, from_json

TEXTS = ("measure", "cause", "variant")
LISTS = ("fixtures", "behaviours")


def excuse_comparison(expected: ExpectedDivergence, row: Comparison, matched: Collection[str]) -> Comparison:
    """Mark a failure as known if it was expected. The expected variant explains the cases in `matched`."""
    if not row.subject_at_fault or (expected.behaviours and not (expected.variant or expected.fixtures)):
        return row
    listed = any(fnmatchcase(row.fixture, pattern) for pattern in expected.fixtures or ["*"])
    covered = listed and (not expected.variant or row.label in matched)
    return replace(row, status=Status.KNOWN, divergence=expected.name, blame="subject") if covered else row


def excuse_behaviour(expected: ExpectedDivergence, behaviour: Behaviour) -> Behaviour:
    covered = behaviour.status.failing and behaviour.name in expected.behaviours
    return replace(behaviour, status=Status.KNOWN, divergence=expected.name) if covered else behaviour


def read_expected(path: Path | str | None) -> list[ExpectedDivergence]:
    """Read a TOML file of expected divergences. People write it, so an unknown key is refused as a typo."""
    if path is None:
        return []
    try:
        document = tomllib.loads(Path(path).read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise HarnessError(f"{path} cannot be read as TOML: {error}") from error
    if document.get("format") != FORMAT:
        raise HarnessError(f"{path} has format {document.get('format')!r}. Begin it with: format = {FORMAT}")
    tables = document.get("divergence", [])
    if set(document) - {"format", "divergence"} or not isinstance(tables, list):
        raise HarnessError(f"{path} may hold only `format` and [[divergence]] tables.")
    for number, table in enumerate(tables, 1):
        complete = isinstance(table, dict) and {"measure", "cause"} <= set(table)
        if not (complete and all(_is_valid(*member) for member in table.items())):
            raise HarnessError(
                f"Divergence {number} in {path} is {table!r}. It needs measure and cause, and may have "
                "variant, all strings; it may also have fixtures and behaviours, both lists of strings."
            )
    return from_json(list[ExpectedDivergence], tables)


def _is_valid(key: str, value: Any) -> bool:
    texts = value if key in LISTS else [value] if key in TEXTS else None
    return isinstance(texts, list) and all(isinstance(text, str) and text for text in texts)
