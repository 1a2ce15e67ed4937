"""Holds a run to the accepted baseline."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from indicatrix_conformance.checks.behaviour import FAILS, HOLDS
from indicatrix_conformance.checks.comparison import AGREES, FAILING, KNOWN
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.render.page import REPORT, render_reports
from indicatrix_conformance.report.baseline import (
    IDENTITY,
    Remembered,
    baseline_of,
    check_same_subject,
    read_baseline,
)
from indicatrix_conformance.report.findings import Finding, findings, number, place, results_of
from indicatrix_conformance.storage import read_json

GROWTH = 10.0
# Below this, processors and library builds differ among themselves.
ROUNDING = 1e-12
# A loose tolerance stands for a reference with coarser rounding, such as float32, which varies likewise.
ROUNDING_SHARE = 0.01
# How far the numbers of a known divergence may move before it counts as another one.
DRIFT = 1e-6


def regressions(baseline: Json, report: Json) -> Iterator[Finding]:
    """The ways in which this run is worse than the baseline."""
    check_same_subject(baseline, report)
    now = baseline_of(report)
    for name, before in baseline["fixtures"].items():
        if (after := now["fixtures"].get(name, before)) != before:
            yield Finding(
                "stale hash", "", f"the fixture {name} had the hash {before[:12]}, and has {after[:12]}"
            )
    for measure, old in baseline["measures"].items():
        new = now["measures"].get(measure)
        if new is None:
            yield Finding("disappeared", measure, f"{measure} is no longer checked")
            continue
        if _standing(new) > _standing(old):
            yield Finding(
                "tier dropped", measure, f"{measure} was at tier {_tier(old)}, and is at {_tier(new)}"
            )
        for name, (status, limit) in old["behaviours"].items():
            new_status, new_limit = new["behaviours"].get(name, ("gone", limit))
            if status == HOLDS and new_status not in (HOLDS, FAILS):
                yield Finding(
                    "disappeared", measure, f"{measure}: the check {name} held, and is now {new_status}"
                )
            elif new_limit > limit:
                message = f"{measure}: the check {name} allowed {limit:g}, and allows {new_limit:g}"
                yield Finding("tolerance loosened", measure, message)
        for key, remembered in old["comparisons"].items():
            where = place(measure, dict(zip(IDENTITY, key.split("|"), strict=True)))
            for kind, message in _worsened(Remembered(*remembered), new["comparisons"].get(key)):
                yield Finding(kind, measure, f"{where}: {message}")


def _standing(result: Json) -> tuple[int, bool]:
    return result["tier"] or 0, result["approximate"]


def _tier(result: Json) -> str:
    return f"{result['tier']}{' (approximate)' * result['approximate']}"


def _worsened(old: Remembered, stored: list[Any] | None) -> Iterator[tuple[str, str]]:
    if old.status not in (AGREES, KNOWN):
        return
    if stored is None:
        yield "disappeared", f"it had the status {old.status!r}, and is no longer compared"
        return
    new = Remembered(*stored)
    if new.status not in (AGREES, KNOWN, *FAILING):
        yield "disappeared", f"it had the status {old.status!r}, and now has {new.status!r}"
        return
    if new.tolerance > old.tolerance:
        yield "tolerance loosened", f"from {old.tolerance:g} to {new.tolerance:g}"
    elif new.floor > old.floor:
        yield "tolerance loosened", f"its floor went from {old.floor:g} to {new.floor:g}"
    elif new.banded and not old.banded:
        yield "tolerance loosened", f"from {old.tolerance:g} to a band"
    if new.status in FAILING:
        return
    if new.divergence != old.divergence:
        was, now = (each.divergence or "in agreement" for each in (old, new))
        yield "divergence changed", f"it was {was}, and is {now}"
    elif len(new.values) != len(old.values) or not all(map(_near, old.values, new.values)):
        was, now = (" against ".join(map(number, each.values)) for each in (old, new))
        yield "divergence changed", f"it was {was}, and is {now}"
    elif old.status == AGREES and isinstance(old.error, float) and isinstance(new.error, float):
        allowed = max(GROWTH * old.error, ROUNDING, ROUNDING_SHARE * old.tolerance)
        if new.error > allowed:
            yield "error grew", f"from {old.error:g} to {new.error:g}, within the tolerance {new.tolerance:g}"


def _near(first: Any, second: Any) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=DRIFT, abs_tol=ROUNDING)
    return bool(first == second)


def additions(baseline: Json, report: Json) -> Iterator[str]:
    """What this run has that the baseline lacks. None of it fails the guard."""
    for measure, new in baseline_of(report)["measures"].items():
        old = baseline["measures"].get(measure)
        if old is None:
            tier = f", at tier {_tier(new)}," if new["tier"] else ""
            yield f"{measure} is new{tier} with {len(new['comparisons'])} comparisons"
            continue
        if _standing(new) < _standing(old):
            yield f"{measure} rose from tier {_tier(old)} to {_tier(new)}"
        if added := len(new["comparisons"].keys() - old["comparisons"].keys()):
            yield f"{measure} has {added} new comparison{'s' * (added > 1)}"


def page_findings(folder: Path) -> Iterator[Finding]:
    """The committed pages must be what the committed report renders to."""
    if not (folder / REPORT).exists():
        yield Finding("stale page", "", f"{folder / REPORT} does not exist")
        return
    committed, accepted = read_json(folder / REPORT), read_baseline(folder)["measures"]
    for measure, result in results_of(committed).items():
        if measure in accepted and _standing(result) != _standing(accepted[measure]):
            tiers = f"tier {_tier(result)}, but {_tier(accepted[measure])} was accepted"
            yield Finding("stale page", measure, f"{folder / REPORT} gives {measure} {tiers}")
    for name, text in render_reports(committed).items():
        if not (folder / name).exists() or (folder / name).read_text("utf-8") != text:
            yield Finding("stale page", "", f"{folder / name} is not the rendering of {folder / REPORT}")


def tier_findings(report: Json, facts: Mapping[str, Json]) -> Iterator[Finding]:
    """The tier that the library shows must be the one that the evidence gives."""
    for measure, result in report["measures"].items():
        if (shown := facts[measure]["tier"]) != result["tier"]:
            message = f"{measure} shows tier {shown}, but the evidence gives {result['tier']}"
            yield Finding("stale tier", measure, message)


def unrecorded_findings(report: Json) -> Iterator[Finding]:
    """A baseline must also hold on machines that can only replay."""
    for name, reference in report["references"].items():
        for measure in reference["unrecorded"]:
            yield Finding(
                "unrecorded", measure, f"{measure} has cases with no recording of {name}; run `record`"
            )


def guard_findings(report: Json, folder: Path, facts: Mapping[str, Json]) -> list[Finding]:
    tiers = tier_findings(report, facts) if report["run"]["own"] else ()
    return [
        *findings(report),
        *regressions(read_baseline(folder), report),
        *unrecorded_findings(report),
        *page_findings(folder),
        *tiers,
    ]
