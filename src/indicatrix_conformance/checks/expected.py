"""A subject's own list of the places where it knowingly departs from the definitions."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from indicatrix_conformance.checks.behaviour import FAILS, Behaviour
from indicatrix_conformance.checks.comparison import DISAGREES, ERRORED, KNOWN, Comparison
from indicatrix_conformance.checks.diagnosis import Diagnosis
from indicatrix_conformance.storage import FORMAT, HarnessError

TEXTS = ("measure", "cause", "variant")
LISTS = ("fixtures", "behaviours")


@dataclass(frozen=True)
class Expected:
    """It covers the cases on `fixtures` (shell patterns) on which the subject matches `variant`.

    Either may be left out, and then does not narrow it. It also covers the checks listed in `behaviours`;
    with nothing but those, it covers no comparison.
    """

    measure: str
    cause: str
    variant: str = ""
    fixtures: Sequence[str] = ()
    behaviours: Sequence[str] = ()

    @property
    def name(self) -> str:
        return "-".join(
            filter(None, (self.measure, self.variant or next(iter([*self.fixtures, *self.behaviours]), "")))
        )

    def excuse_comparison(self, row: Comparison, diagnosis: Diagnosis | None) -> Comparison:
        own = row.status == DISAGREES or (row.status == ERRORED and row.blame == "subject")
        if not own or (self.behaviours and not (self.variant or self.fixtures)):
            return row
        if self.fixtures and not any(fnmatchcase(row.fixture, pattern) for pattern in self.fixtures):
            return row
        if self.variant and not (
            diagnosis and diagnosis.variant.name == self.variant and row.label in diagnosis.explained
        ):
            return row
        return replace(row, status=KNOWN, divergence=self.name, blame="subject")

    def excuse_behaviour(self, behaviour: Behaviour) -> Behaviour:
        covered = behaviour.status == FAILS and behaviour.name in self.behaviours
        return behaviour._replace(status=KNOWN, divergence=self.name) if covered else behaviour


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
        if not (
            isinstance(table, dict) and {"measure", "cause"} <= set(table) and all(map(_fits, table.items()))
        ):
            raise HarnessError(
                f"Divergence {number} in {path} is {table!r}. It needs measure and cause, and may have "
                "variant, all strings; it may also have fixtures and behaviours, both lists of strings."
            )
    return [Expected(**table) for table in tables]


def _fits(member: tuple[str, Any]) -> bool:
    key, value = member
    texts = value if key in LISTS else [value]
    return (
        key in TEXTS + LISTS
        and isinstance(texts, list)
        and all(isinstance(text, str) and text for text in texts)
    )
