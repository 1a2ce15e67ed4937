"""Holds a run to the accepted baseline."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from indicatrix_conformance.behaviour import FAILS, HOLDS
from indicatrix_conformance.comparison import AGREES, FAILING, KNOWN, STATISTICAL
from indicatrix_conformance.findings import Finding, findings, number, place, results_of
from indicatrix_conformance.page import REPORT, render_reports
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.storage import HarnessError, read_json, write_json

BASELINE = "baseline.json"
GROWTH = 10.0
# Below this, processors and library builds differ among themselves.
ROUNDING = 1e-12
# A loose tolerance stands for a reference with coarser rounding, such as float32, which varies likewise.
ROUNDING_SHARE = 0.01
# How far the numbers of a known divergence may move before it counts as another one.
DRIFT = 1e-6

IDENTITY = ("reference", "fixture", "setting", "quantity")


def baseline_of(report: Json) -> Json:
    """What the guard remembers of a run. Whether a reference was live is left out, so it cannot matter."""
    return {
        "subject": report["subject"]["name"],
        "fixtures": {name: fixture["sha256"] for name, fixture in report["fixtures"].items()},
        "measures": {
            measure: {
                "tier": result["tier"],
                "approximate": result["approximate"],
                "behaviours": {
                    each["name"]: [each["status"], each["limit"]] for each in result["behaviours"]
                },
                "comparisons": {_key(row): _remembered(row, report) for row in result["comparisons"]},
            }
            for measure, result in results_of(report).items()
        },
    }


def _key(row: Json) -> str:
    return "|".join(row[name] for name in IDENTITY)


def _remembered(row: Json, report: Json) -> list[Any]:
    """Status, error and tolerance, then whatever else is needed to notice a change."""
    statistical = STATISTICAL in row.get("marks", ())
    error = row["error"]
    if isinstance(error, float):
        error = None if statistical else float(f"{error:.1e}")
    more = {name: row[name] for name in ("floor", "divergence") if name in row}
    if "band" in row:
        more["banded"] = True
    shown_on = {
        (each["name"], each["fixture"], each["setting"], each["quantity"]) for each in report["divergences"]
    }
    if row["status"] == KNOWN and not statistical:
        if row.get("blame") == "subject":
            more["values"] = [row.get("subject")] if "at" not in row else [row["error"]]
        elif (row["divergence"], row["fixture"], row["setting"], row["quantity"]) in shown_on:
            more["values"] = [row.get("subject"), row.get("expected")]
    return [row["status"], error, row["tolerance"], *([more] if more else [])]


def read_baseline(folder: Path) -> Json:
    if not (folder / BASELINE).exists():
        raise HarnessError(
            f"{folder / BASELINE} does not exist. Run `accept` once, and commit what it writes."
        )
    return read_json(folder / BASELINE)


def regressions(baseline: Json, report: Json) -> Iterator[Finding]:
    """The ways in which this run is worse than the baseline."""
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
            for kind, message in _worsened(remembered, new["comparisons"].get(key)):
                yield Finding(kind, measure, f"{where}: {message}")


def _standing(result: Json) -> tuple[int, bool]:
    return result["tier"], result["approximate"]


def _tier(result: Json) -> str:
    return f"{result['tier']}{' (approximate)' * result['approximate']}"


def _worsened(old: list[Any], new: list[Any] | None) -> Iterator[tuple[str, str]]:
    status, error, tolerance, more = [*old, {}][:4]
    if status not in (AGREES, KNOWN):
        return
    if new is None:
        yield "disappeared", f"it had the status {status!r}, and is no longer compared"
        return
    new_status, new_error, new_tolerance, new_more = [*new, {}][:4]
    if new_tolerance > tolerance:
        yield "tolerance loosened", f"from {tolerance:g} to {new_tolerance:g}"
    elif new_more.get("floor", 1) > more.get("floor", 1):
        yield (
            "tolerance loosened",
            f"its floor went from {more.get('floor', 1):g} to {new_more.get('floor', 1):g}",
        )
    elif new_more.get("banded") and not more.get("banded"):
        yield "tolerance loosened", f"from {tolerance:g} to a band"
    if new_status in FAILING:
        return
    if new_status not in (AGREES, KNOWN):
        yield "disappeared", f"it had the status {status!r}, and now has {new_status!r}"
    elif (status, more.get("divergence")) != (new_status, new_more.get("divergence")):
        was, now = (each.get("divergence", "agreement") for each in (more, new_more))
        yield "divergence changed", f"it was {was}, and is {now}"
    elif status == KNOWN:
        before, after = more.get("values", []), new_more.get("values", [])
        if len(before) != len(after) or not all(map(_near, before, after)):
            was, now = (" against ".join(map(number, values)) for values in (before, after))
            yield "divergence changed", f"it was {was}, and is {now}"
    elif error is not None and new_error is not None:
        if new_error > max(GROWTH * error, ROUNDING, ROUNDING_SHARE * tolerance * (error > ROUNDING)):
            yield "error grew", f"from {error:g} to {new_error:g}, within the tolerance {new_tolerance:g}"


def _near(first: Any, second: Any) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=DRIFT, abs_tol=ROUNDING)
    return bool(first == second)


def additions(baseline: Json, report: Json) -> Iterator[str]:
    """What this run has that the baseline lacks. None of it fails the guard."""
    for measure, new in baseline_of(report)["measures"].items():
        old = baseline["measures"].get(measure)
        if old is None:
            yield f"{measure} is new, at tier {_tier(new)} with {len(new['comparisons'])} comparisons"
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
    for name, text in render_reports(read_json(folder / REPORT)).items():
        if not (folder / name).exists() or (folder / name).read_text("utf-8") != text:
            yield Finding("stale page", "", f"{folder / name} is not the rendering of {folder / REPORT}")


def tier_findings(report: Json, facts: Mapping[str, Json]) -> Iterator[Finding]:
    """The tier that the library shows must be the one that the evidence gives."""
    for measure, result in report["measures"].items():
        if (shown := facts[measure]["tier"]) != result["tier"]:
            message = f"{measure} shows tier {shown}, but the evidence gives {result['tier']}"
            yield Finding("stale tier", measure, message)


def guard(report: Json, folder: Path, facts: Mapping[str, Json]) -> list[Finding]:
    tiers = tier_findings(report, facts) if report["run"]["own"] else ()
    return [*findings(report), *regressions(read_baseline(folder), report), *page_findings(folder), *tiers]


def write_baseline(report: Json, folder: Path) -> None:
    write_json(folder / BASELINE, baseline_of(report))


def write_tiers(report: Json, path: Path) -> None:
    write_json(path, {"tiers": {name: result["tier"] for name, result in report["measures"].items()}})
