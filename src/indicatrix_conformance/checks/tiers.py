"""Derives a measure's tier from its comparisons."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from indicatrix_conformance.entries import TRANSCRIPTION, Case, Entry
from indicatrix_conformance.generated import AnyFixture
from indicatrix_conformance.levels import Level
from indicatrix_conformance.report import model
from indicatrix_conformance.report.model import Comparison, PartialTier, Status

ENOUGH_FIXTURES = 3
# The seed, and the sizes of a neighbourhood, whose defaults follow the input. Any value runs the same method.
FREE_OPTIONS = ("seed", "k", "class_k", "perplexity")


class Tier(NamedTuple):
    """A `Grade`, with the references that it rests on."""

    tier: int | None = None
    approximate: bool = False
    witnesses: tuple[str, ...] = ()
    partial: PartialTier | None = None


def derive_tier(
    rows: Sequence[Comparison],
    entry: Entry,
    defaults: Mapping[str, str],
    fixtures: Mapping[str, AnyFixture],
    every_level: bool = True,
) -> Tier:
    """Find the tier of the default options, and any better one that other options or some inputs earn.

    `defaults` maps each option to the repr of its default. A failure in the definition voids the tier. So
    does any other, if the subject is held to `every_level`.
    """
    if any(row.subject_at_fault and (every_level or row.level == Level.DEFINITION) for row in rows):
        return Tier(3)
    scores = [
        row
        for row in rows
        if row.quantity in model.SCORE_QUANTITIES
        and row.status in model.SUPPORTING
        and row.expected != model.REFUSED
    ]
    conditions = {
        (witness.reference, case.label): _condition(case, defaults, witness.limited_to)
        for witness in entry.witnesses
        if set(witness.quantities) & set(model.SCORE_QUANTITIES)
        for case in witness.cases
    }
    by_condition: dict[str, list[Comparison]] = {"": []}
    for row in scores:
        if (condition := conditions.get((row.reference, row.label))) is not None:
            by_condition.setdefault(condition, []).append(row)
    plain = _earned(by_condition[""], fixtures)
    others = {text: _earned(by_condition[""] + more, fixtures) for text, more in by_condition.items()}
    condition, best = min(others.items(), key=lambda each: (each[1].tier or 0, len(each[0])))
    if best.tier is None or best.tier == plain.tier:
        return plain
    return plain._replace(partial=PartialTier(best.tier, condition, best.witnesses))


def _condition(case: Case, defaults: Mapping[str, str], limited_to: str) -> str:
    """Say how a case departs from the default options on any input, or give nothing if it does not."""
    changed: dict[str, Any] = {
        name: value
        for name, value in case.options.items()
        if name not in FREE_OPTIONS and repr(value) != defaults.get(name)
    }
    options = f"with {Case(case.fixture, changed).setting}" if changed else ""
    return ", ".join(filter(None, [options, limited_to]))


def _earned(rows: Sequence[Comparison], fixtures: Mapping[str, AnyFixture]) -> Tier:
    def suffices(reference: str, approximate: bool) -> bool:
        evidence = [row for row in rows if row.reference == reference]
        # A case counts as close only when every quantity compared on it is.
        loose = {row.label for row in evidence if not (approximate or _close(row))}
        names = {row.fixture for row in evidence if row.label not in loose}
        return len(names) >= ENOUGH_FIXTURES and any(fixtures[name].real for name in names)

    outsiders = sorted({row.reference for row in rows} - {TRANSCRIPTION})
    for tier, references in ((1, outsiders), (2, [TRANSCRIPTION])):
        for approximate in (False, True):
            if witnesses := tuple(name for name in references if suffices(name, approximate)):
                return Tier(tier, approximate, witnesses)
    return Tier(3)


def _close(row: Comparison) -> bool:
    return row.status == Status.AGREES and (row.error or 0.0) <= model.CLOSE
