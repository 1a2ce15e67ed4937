"""Derives a measure's tier from its comparisons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from indicatrix_conformance.checks.comparison import (
    AGREES,
    DISAGREES,
    ERRORED,
    REFUSED,
    STATISTICAL,
    Comparison,
)
from indicatrix_conformance.entries import TRANSCRIPTION
from indicatrix_conformance.fixtures import Fixture

CLOSE = 1e-6
ENOUGH_FIXTURES = 3

# Agreement on an intermediate result or on the chance level says too little about the score itself.
OWN_QUANTITIES = ("value", "local", "curve")


class Tier(NamedTuple):
    """1: an outside implementation agrees. 2: the transcription does. 3: behaviour only."""

    tier: int | None
    approximate: bool = False
    witnesses: tuple[str, ...] = ()


def derive_tier(rows: Sequence[Comparison], fixtures: Mapping[str, Fixture]) -> Tier:
    if any(row.status == DISAGREES or (row.status == ERRORED and row.blame == "subject") for row in rows):
        return Tier(3)
    own = [row for row in rows if row.quantity in OWN_QUANTITIES and row.status == AGREES]
    numbers = [row for row in own if row.expected != REFUSED]

    def convinces(reference: str, approximate: bool) -> bool:
        evidence = [row for row in numbers if row.reference == reference]
        # A case counts as close only when every quantity compared on it is.
        loose = set() if approximate else {(row.fixture, row.setting) for row in evidence if not _close(row)}
        names = {row.fixture for row in evidence if (row.fixture, row.setting) not in loose}
        return len(names) >= ENOUGH_FIXTURES and any(fixtures[name].real for name in names)

    outsiders = sorted({row.reference for row in numbers} - {TRANSCRIPTION})
    for tier, references in ((1, outsiders), (2, [TRANSCRIPTION])):
        for approximate in (False, True):
            if witnesses := tuple(name for name in references if convinces(name, approximate)):
                return Tier(tier, approximate, witnesses)
    return Tier(3)


def _close(row: Comparison) -> bool:
    return STATISTICAL not in row.marks and max(row.error or 0.0, row.band or 0.0) <= CLOSE
