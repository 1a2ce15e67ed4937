"""What a report leaves unchecked. Nearly all of it is derived from the comparisons that the report holds."""

import re
from collections import defaultdict
from collections.abc import Iterator

from indicatrix_conformance.entries import TRANSCRIPTION
from indicatrix_conformance.report import model
from indicatrix_conformance.report.model import Comparison, MeasureResult, Report, Status
from indicatrix_conformance.report.summary import reach, supported_scores

TIERS = "Tiers"
INDEPENDENCE = "Independence of the evidence"
QUANTITIES = "Per-point values and chance levels"
OPTIONS = "Options and ties"
SIZES = "Sizes"
RUNNING = "Ways of running"
ADMITTED = "Remarks from the catalogue"
TOPICS = TIERS, INDEPENDENCE, QUANTITIES, OPTIONS, SIZES, RUNNING, ADMITTED

# How a case's setting shows each way of running a measure, other than one call on one worker.
WAYS = {
    "sample=": "as an estimate from a sample of the points",
    "workers=": "on a chosen number of workers",
    "call=compare": "through compare",
    "call=dask": "on Dask",
}
# These say how a case is run, and choose nothing about the score.
NOT_CHOICES = {"seed", "form", "call", "workers", "sample", "order"}

Gap = tuple[str, str]


def general_limits(report: Report) -> list[str]:
    """The limits that concern the run as a whole."""
    limits = [
        "Agreement on these fixtures is evidence, not proof.",
        "The transcriptions share no code with Indicatrix, but come from the same project. A definition "
        "misread in both would pass, unless an outside implementation checks it.",
        "Each score is computed from arrays. The reading of files, the figures and the score report are not "
        "compared here.",
    ]
    if report.coverage is None:
        limits.append("This run did not measure which branches of the subject's code it reached.")
    elif missed := report.coverage.total - report.coverage.reached:
        limits.append(
            f"No case reaches {missed:,} of the {report.coverage.total:,} branches of the numerical code."
        )
    if report.run.filtered:
        limits.append("This run was filtered, so it is only part of the evidence.")
    if report.upgraded_from:
        limits.append(
            "An earlier release wrote this report. Its tiers may rest on options other than the defaults."
        )
    if report.not_offered:
        limits.append(f"The subject does not offer {', '.join(report.not_offered)}.")
    return limits


def gaps_by_topic(report: Report) -> dict[str, dict[str, list[str]]]:
    """For each topic that has any, its gaps as sentences, each with the measures that it concerns."""
    found: dict[str, dict[str, list[str]]] = {topic: defaultdict(list) for topic in TOPICS}
    for measure, result in report.results.items():
        for topic, sentence in gaps(result, report):
            found[topic][sentence].append(measure)
    found[SIZES] = dict(sorted(found[SIZES].items(), key=lambda each: _in_natural_order(each[0])))
    return {topic: dict(sentences) for topic, sentences in found.items() if sentences}


def _in_natural_order(sentence: str) -> str:
    return re.sub(r"\d[\d,]*", lambda number: number[0].replace(",", "").zfill(12), sentence)


def gaps(result: MeasureResult, report: Report) -> Iterator[Gap]:
    """Yield (topic, sentence) for each gap in one measure's evidence."""
    if result.tier == 3 and any(row.subject_at_fault for row in result.comparisons):
        yield TIERS, "It fails some comparisons, so those that agree earn it no tier above 3."
    elif result.tier:
        yield from _in_tier(result)
        yield from _in_quantities(result)
        yield from _in_options(result)
        yield from _in_sizes(result, report)
        settings = " ".join(row.setting for row in result.having(*model.SUPPORTING))
        yield from (
            (RUNNING, f"It is never compared {way}.") for sign, way in WAYS.items() if sign not in settings
        )
    if result.having(Status.NOT_RUN):
        yield RUNNING, "Some comparisons did not run."
    if any(row.blame == "subject" for row in result.having(Status.UNSUPPORTED)):
        yield RUNNING, "The subject does not support some cases or quantities."
    yield from ((ADMITTED, sentence) for sentence in result.unchecked)


def _outside(rows: list[Comparison]) -> list[Comparison]:
    return [row for row in rows if row.reference != TRANSCRIPTION]


def _in_tier(result: MeasureResult) -> Iterator[Gap]:
    if result.partial:
        names, tier = " and ".join(result.partial.witnesses), result.partial.tier
        yield TIERS, f"Tier {tier} is partial: {names} witnesses it only {result.partial.condition}."
    elif result.tier != 1:
        yield TIERS, "No outside implementation agrees on three fixtures, one of them real."
    if result.approximate:
        yield TIERS, f"Its tier rests on a statistical band, a tie interval or errors above {model.CLOSE:g}."
    outside = _outside(supported_scores(result))
    if outside and all("derived" in row.marks for row in outside):
        yield INDEPENDENCE, "All outside evidence is derived: our adapter works it out from a related result."
    elif outside and all({"derived", "shared library"} & set(row.marks) for row in outside):
        yield INDEPENDENCE, "All outside evidence shares a library with Indicatrix, or is derived."


def _in_quantities(result: MeasureResult) -> Iterator[Gap]:
    facts = result.facts
    has_chance = facts.get("direction") != "none" and not facts.get("pairing_blind")
    shuffled = any((each.name, each.status) == ("chance", Status.HOLDS) for each in result.behaviours)
    for quantity, exists, words, otherwise in (
        ("local", facts.get("local_kind", "none") != "none", "Per-point values are", "nothing"),
        (
            "chance",
            has_chance,
            "The chance level is",
            "its own scores of shuffled layouts only" if shuffled else "nothing",
        ),
    ):
        rows = [row for row in result.having(*model.SUPPORTING) if row.quantity == quantity]
        if exists and not _outside(rows):
            yield QUANTITIES, f"{words} compared with {'the transcription only' if rows else otherwise}."


def _choices(rows: list[Comparison]) -> set[str]:
    """The options that these rows set: with its value if that is a word, and else by name alone."""
    options = (found for row in rows for found in re.findall(r"(?:^| )(\w+)=(\S+)", row.setting))
    return {
        f"{name}={value}" if value[0].isalpha() else name
        for name, value in options
        if name not in NOT_CHOICES
    }


def _in_options(result: MeasureResult) -> Iterator[Gap]:
    rows = supported_scores(result)
    outside, chosen = _outside(rows), _choices(rows)
    if never := sorted(set(result.facts.get("options", ())) - {each.partition("=")[0] for each in chosen}):
        yield OPTIONS, f"No case sets {', '.join(never)}."
    if not outside:
        return
    # The transcription often spells out a default that an outside reference has without being told.
    defaults = {f"{name}={value.strip(chr(39))}" for name, value in result.facts.get("options", {}).items()}
    for choice in sorted(chosen - _choices(outside) - defaults):
        yield OPTIONS, f"Only the transcription checks the option {choice}."
    exact = [row for row in outside if row.status == Status.AGREES]
    by_input = {row.fixture for row in rows if "order=input" in row.setting}
    if by_input - {row.fixture for row in exact if "order=input" not in row.setting}:
        yield (
            OPTIONS,
            "Some inputs whose ties or row order matter have no outside witness of the default order.",
        )


def _in_sizes(result: MeasureResult, report: Report) -> Iterator[Gap]:
    rows = supported_scores(result)
    anyone, outside = (reach(each, result, report) for each in (rows, _outside(rows)))
    if anyone:
        yield SIZES, f"Nothing is compared beyond {anyone.points.size:,} points."
        if anyone.columns:
            yield SIZES, f"No data is wider than {anyone.columns.size:,} columns."
        if outside and outside.points.size < anyone.points.size:
            yield SIZES, f"Outside implementations reach only {outside.points.size:,} points."
