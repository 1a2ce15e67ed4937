"""The guard: finds the ways in which a run is worse than the accepted baseline."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from indicatrix_conformance.guard.baseline import (
    AcceptedBehaviour,
    AcceptedComparison,
    AcceptedMeasure,
    Baseline,
    baseline_of,
    read_baseline,
)
from indicatrix_conformance.protocol import Facts
from indicatrix_conformance.render.page import REPORT, read_report, render_reports
from indicatrix_conformance.report.findings import describe, findings, locate, number, unchanged
from indicatrix_conformance.report.model import (
    SUPPORTING,
    Finding,
    Grade,
    MeasureResult,
    Report,
    RunSummary,
    Status,
)
from indicatrix_conformance.storage import HarnessError

# An error may grow by this factor over the baseline's before the guard fails.
GROWTH = 10.0
# Errors below this always pass, because processors and library builds differ by as much.
ROUNDING = 1e-12
# So do errors below this share of the tolerance. A loose tolerance stands for a reference with coarser
# rounding, such as float32, whose results vary between machines in proportion.
ROUNDING_SHARE = 0.01
# The relative change in the numbers of a known divergence beyond which it counts as a different one.
DRIFT = 1e-6


def regressions(baseline: Baseline, report: Report, other_release: bool = False) -> Iterator[Finding]:
    """Yield the ways in which this run is worse than the baseline, perhaps that of an `other_release`."""
    now = baseline_of(report)
    if baseline.subject != now.subject:
        raise HarnessError(
            f"The baseline is that of {baseline.subject}, but the subject is {now.subject}. "
            "Give each subject a folder of its own with --reports."
        )
    for name, before in baseline.fixtures.items():
        if (after := now.fixtures.get(name, before)) != before:
            message = f"the fixture {name} had the hash {before[:12]}, and has {after[:12]}"
            yield Finding("stale hash", "", message)
    for measure, old in baseline.measures.items():
        if (new := now.measures.get(measure)) is None:
            yield Finding("disappeared", measure, f"{measure} is no longer checked")
            continue
        # Another release's tiers may follow other rules. Lost evidence still shows in the comparisons below.
        if _rank(new) > _rank(old) and not (baseline.upgraded_from or other_release):
            message = f"{measure} was at tier {old.tier_text}, and is at {new.tier_text}"
            yield Finding("tier dropped", measure, message)
        yield from _newly_failing(measure, old, report)
        for name, (status, limit) in old.behaviours.items():
            new_status, new_limit = new.behaviours.get(name, ("gone", limit))
            if status == Status.HOLDS and new_status not in (Status.HOLDS, Status.FAILS):
                message = f"{measure}: the check {name} held, and is now {new_status}"
                yield Finding("disappeared", measure, message)
            elif new_limit > limit:
                message = f"{measure}: the check {name} allowed {limit:g}, and allows {new_limit:g}"
                yield Finding("tolerance loosened", measure, message)
        for key, accepted in old.comparisons.items():
            for kind, message in _worsened(accepted, new.comparisons.get(key), bool(baseline.upgraded_from)):
                yield Finding(kind, measure, f"{locate(measure, key)}: {message}")
    yield from _lost_branches(baseline, now)


def _lost_branches(baseline: Baseline, now: Baseline) -> Iterator[Finding]:
    if now.unreached is None and baseline.unreached is not None:
        message = "the baseline lists unreached branches, but this run measured none. Run it through nox"
        yield Finding("disappeared", "", message)
    # Counted, because a function may hold the same condition twice.
    for branch in Counter(now.unreached) - Counter(baseline.unreached):
        message = f"no case reaches `{branch.source}` in {branch.function} ({branch.file})"
        yield Finding("unreached branch", "", message)


def _newly_failing(measure: str, old: AcceptedMeasure, report: Report) -> Iterator[Finding]:
    """Find what passed when it was accepted, and now fails at a level that would not fail the run itself."""
    result = report.results[measure]
    for row in result.comparisons:
        passed = row.key in old.comparisons and old.comparisons[row.key].status in (*SUPPORTING, Status.KNOWN)
        if passed and row.subject_at_fault and not report.run.counts(row.level):
            yield Finding(row.status, measure, describe(measure, row))
    for each in result.behaviours:
        held = each.name in old.behaviours and old.behaviours[each.name].status == Status.HOLDS
        if held and each.status.failing and not report.run.counts(each.level):
            yield Finding("behaviour", measure, f"{measure} fails {each.name}: {each.detail}")


def _rank(grade: Grade) -> tuple[int, bool, int]:
    """Order the tiers so that weaker evidence compares as greater."""
    return grade.tier or 0, grade.approximate, grade.partial.tier if grade.partial else grade.tier or 0


def _worsened(
    old: AcceptedComparison, new: AcceptedComparison | None, upgraded: bool
) -> Iterator[tuple[str, str]]:
    if old.status not in (*SUPPORTING, Status.KNOWN):
        return
    if new is None or new.status in (Status.NOT_RUN, Status.UNSUPPORTED):
        now = f"now has '{new.status}'" if new else "is no longer compared"
        yield "disappeared", f"it had the status '{old.status}', and {now}"
        return
    if new.tolerance > old.tolerance:
        yield "tolerance loosened", f"from {old.tolerance:g} to {new.tolerance:g}"
    elif new.floor > old.floor:
        yield "tolerance loosened", f"its floor went from {old.floor:g} to {new.floor:g}"
    elif new.banded and not old.banded:
        yield "tolerance loosened", f"from {old.tolerance:g} to a band"
    if new.status.failing:
        return
    same = [unchanged(*pair, DRIFT, ROUNDING) for pair in zip(old.values, new.values, strict=False)]
    if new.divergence != old.divergence:
        was, now = (each.divergence or "in agreement" for each in (old, new))
        yield "divergence changed", f"it was {was}, and is {now}"
    elif (len(new.values) != len(old.values) and not upgraded) or not all(same):
        was, now = (" against ".join(map(number, each.values)) for each in (old, new))
        yield "divergence changed", f"it was {was}, and is {now}"
    elif old.status == Status.AGREES and old.error is not None and new.error is not None:
        allowed = max(GROWTH * old.error, ROUNDING, ROUNDING_SHARE * old.tolerance)
        if new.error > allowed:
            yield "error grew", f"from {old.error:g} to {new.error:g}, within the tolerance {new.tolerance:g}"


def additions(baseline: Baseline, report: Report) -> Iterator[str]:
    """Describe what this run has that the baseline lacks. None of it fails the guard."""
    for measure, new in baseline_of(report).measures.items():
        if (old := baseline.measures.get(measure)) is None:
            tier = f", at tier {new.tier_text}," if new.tier else ""
            yield f"{measure} is new{tier} with {len(new.comparisons)} comparisons"
            continue
        if _rank(new) < _rank(old):
            yield f"{measure} rose from tier {old.tier_text} to {new.tier_text}"
        if added := [row for key, row in new.comparisons.items() if key not in old.comparisons]:
            failing = sum(row.status.failing for row in added)
            remark = f", {failing} of them failing" if failing else ""
            yield f"{measure} has {len(added)} new comparison{'s' * (len(added) > 1)}{remark}"
    if report.coverage and (gained := Counter(baseline.unreached) - Counter(report.coverage.unreached)):
        yield f"{gained.total()} of the unreached branches are now reached, or gone"


def page_findings(folder: Path, baseline: Baseline, other_release: bool) -> Iterator[Finding]:
    """Check that the committed report has the accepted tiers, and that the pages are rendered from it."""
    if not (path := folder / REPORT).exists():
        yield Finding("stale page", "", f"{path} does not exist")
        return
    committed = read_report(path)
    for measure, result in committed.results.items():
        if (accepted := baseline.measures.get(measure)) and _rank(result) != _rank(accepted):
            tiers = f"tier {result.tier_text}, but {accepted.tier_text} was accepted"
            yield Finding("stale page", measure, f"{path} gives {measure} {tiers}")
    if other_release:
        return
    for name, text in render_reports(committed).items():
        if not (folder / name).exists() or (folder / name).read_text("utf-8") != text:
            yield Finding("stale page", "", f"{folder / name} is not the rendering of {path}")


def unrecorded_findings(report: Report) -> Iterator[Finding]:
    """Find the cases without a recording, since a baseline must also hold where references are replayed."""
    for name, reference in report.references.items():
        for measure in reference.unrecorded:
            message = f"{measure} has cases with no recording of {name}; run `record`"
            yield Finding("unrecorded", measure, message)


def _from_other_release(folder: Path, run: RunSummary) -> bool:
    """Whether this is someone else's folder, accepted with another release. An upgrade must not fail it."""
    if run.own or not (folder / REPORT).exists():
        return False
    committed = read_report(folder / REPORT)
    return (
        bool(committed.upgraded_from)
        or committed.run.libraries.get("indicatrix") != run.libraries["indicatrix"]
    )


def _without_new_cases(report: Report, baseline: Baseline) -> Report:
    """Leave out the comparisons and checks that the accepted release did not put to the subject."""
    unasked = Status.UNSUPPORTED, Status.NOT_RUN

    def asked(key: str, old: Mapping[str, AcceptedComparison | AcceptedBehaviour]) -> bool:
        return key in old and old[key].status not in unasked

    def accepted(results: dict[str, MeasureResult]) -> dict[str, MeasureResult]:
        return results | {
            name: replace(
                results[name],
                comparisons=[row for row in results[name].comparisons if asked(row.key, old.comparisons)],
                behaviours=[each for each in results[name].behaviours if asked(each.name, old.behaviours)],
            )
            for name, old in baseline.measures.items()
            if name in results
        }

    return replace(report, measures=accepted(report.measures), tools=accepted(report.tools))


def guard_findings(report: Report, folder: Path, facts: Mapping[str, Facts]) -> list[Finding]:
    """List everything that fails the guard. `facts` hold the tiers that the library shows to its users."""
    baseline = read_baseline(folder)
    other_release = _from_other_release(folder, report.run)
    found = findings(_without_new_cases(report, baseline) if other_release else report)
    found += [*regressions(baseline, report, other_release), *unrecorded_findings(report)]
    found += page_findings(folder, baseline, other_release)
    for measure, result in report.measures.items():
        if report.run.own and (shown := facts[measure]["tier"]) != result.tier:
            message = f"{measure} shows tier {shown}, but the evidence gives {result.tier}"
            found.append(Finding("stale tier", measure, message))
        partial = [result.partial.tier, result.partial.condition] if result.partial else []
        if report.run.own and list(facts[measure].get("partial_tier") or []) != partial:
            message = f"{measure} does not show the partial tier that the evidence gives: {partial or 'none'}"
            found.append(Finding("stale tier", measure, message))
    return found
