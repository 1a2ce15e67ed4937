"""Derives a measure's tier from its comparisons."""

from collections.abc import Mapping, Sequence

from indicatrix_conformance.entries import TRANSCRIPTION
from indicatrix_conformance.fixtures import Fixture
from indicatrix_conformance.report import model
from indicatrix_conformance.report.model import Comparison, Status

Tier = tuple[int | None, bool, tuple[str, ...]]

ENOUGH_FIXTURES = 3


def derive_tier(rows: Sequence[Comparison], fixtures: Mapping[str, Fixture]) -> Tier:
    """Return the tier, whether it is approximate, and the references that it rests on. See `Grade`."""
    if any(row.subject_at_fault for row in rows):
        return 3, False, ()
    scores = [row for row in rows if row.quantity in model.SCORE_QUANTITIES and row.status == Status.AGREES]
    numbers = [row for row in scores if row.expected != model.REFUSED]

    def suffices(reference: str, approximate: bool) -> bool:
        evidence = [row for row in numbers if row.reference == reference]
        # A case counts as close only when every quantity compared on it is.
        loose = {row.label for row in evidence if not (approximate or _close(row))}
        names = {row.fixture for row in evidence if row.label not in loose}
        return len(names) >= ENOUGH_FIXTURES and any(fixtures[name].real for name in names)

    outsiders = sorted({row.reference for row in numbers} - {TRANSCRIPTION})
    for tier, references in ((1, outsiders), (2, [TRANSCRIPTION])):
        for approximate in (False, True):
            if witnesses := tuple(name for name in references if suffices(name, approximate)):
                return tier, approximate, witnesses
    return 3, False, ()


def _close(row: Comparison) -> bool:
    return model.STATISTICAL not in row.marks and max(row.error or 0.0, row.band or 0.0) <= model.CLOSE
