"""A subject's own list of the places where it knowingly departs from the definitions."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from indicatrix_conformance.storage import FORMAT, HarnessError


@dataclass(frozen=True)
class Expected:
    """`fixture` and `quantity` are shell patterns; `quantity` also matches a behaviour's name.

    With `variant`, the divergence is accepted only while the subject still matches that variant.
    """

    measure: str
    cause: str
    fixture: str = "*"
    quantity: str = "*"
    variant: str = ""

    @property
    def name(self) -> str:
        return ":".join(
            part for part in (self.measure, self.fixture, self.quantity, self.variant) if part.strip("*")
        )

    def covers(self, fixture: str, quantity: str, variant: str) -> bool:
        matches = fnmatchcase(fixture, self.fixture) and fnmatchcase(quantity, self.quantity)
        return matches and self.variant in ("", variant)


def read_expected(path: Path | str | None) -> Sequence[Expected]:
    if path is None:
        return ()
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
        keys = set(table) if isinstance(table, dict) else set()
        allowed = {"measure", "cause"} <= keys <= set(Expected.__dataclass_fields__)
        if not allowed or not all(isinstance(text, str) and text for text in table.values()):
            raise HarnessError(
                f"Divergence {number} in {path} has {', '.join(sorted(keys)) or 'no keys'}. It needs measure "
                "and cause, and may have fixture, quantity and variant, each a string that is not empty."
            )
    return [Expected(**table) for table in tables]
