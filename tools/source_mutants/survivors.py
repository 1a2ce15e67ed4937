"""The committed account of the mutants that pass the verification, and the score of a run."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from indicatrix_conformance.storage import HarnessError
from tools.source_mutants.trial import CAUGHT, INVALID, SURVIVED, TIMED_OUT, Result

SURVIVORS = Path(__file__).with_name("survivors.toml")


class Excuse(NamedTuple):
    """Why a mutant changes no answer or, if it names a `test` that catches it, why no case does."""

    reason: str
    test: str = ""


def read_excuses(path: Path = SURVIVORS) -> dict[str, Excuse]:
    excuses: dict[str, Excuse] = {}
    for entry in tomllib.loads(path.read_text("utf-8")).get("survivor", ()):
        if not (entry.get("mutants") and entry.get("reason")):
            raise HarnessError(
                f"{path}: each [[survivor]] needs `mutants` and a `reason`, but one is {entry}."
            )
        excuses |= dict.fromkeys(entry["mutants"], Excuse(entry["reason"], entry.get("test", "")))
    return excuses


def complaint(result: Result, excuse: Excuse | None) -> str:
    """What is still owed for this mutant, if anything."""
    if result.outcome != SURVIVED:
        # A mutant that is merely slow may time out on one machine and not on another.
        stale = excuse and result.outcome != TIMED_OUT
        return f"is listed as a survivor, but {result.outcome} in {result.by}" if stale else ""
    if excuse and excuse.test:
        return "" if result.failed_test == excuse.test else f"passes {excuse.test}, which is said to catch it"
    if result.changes:
        return f"survives, and changes {result.changes} {result.detail}".strip() + ". Add such a case"
    untried = f", with {result.untried} tasks untried" if result.untried else ""
    return "" if excuse else f"survives{untried}. Add a case, or the reason why it changes no answer"


def score(results: Mapping[str, Result], excuses: Mapping[str, Excuse]) -> Iterator[str]:
    """Sum a run up. A survivor counts as harmless only if it has a reason and no task saw a change."""
    counts = Counter(result.outcome for result in results.values())
    caught = sum(counts[outcome] for outcome in CAUGHT)
    survivors = {name: result for name, result in results.items() if result.outcome == SURVIVED}
    settled = [result for name, result in survivors.items() if not complaint(result, excuses.get(name))]
    by_tests = sum(bool(result.failed_test) for result in settled)
    harmless = [result for result in settled if not result.failed_test]
    changing = caught + len(survivors) - len(harmless)
    yield f"{len(results)} mutants, of which {counts[INVALID]} do not compile."
    cut_short = sum(bool(result.untried) for result in harmless)
    yield f"{len(harmless)} change no answer. Of those, {cut_short} had only part of the verification."
    ways, share = ", ".join(f"{counts[outcome]} {outcome}" for outcome in CAUGHT), caught / max(changing, 1)
    yield f"Of the other {changing}, the verification caught {caught} ({share:.1%}): {ways}."
    yield f"The tests caught {by_tests} more, and {len(survivors) - len(settled)} are unaccounted for."
