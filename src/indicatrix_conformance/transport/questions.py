"""Works out which requests the catalogue calls for, so that each distinct one is asked only once."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from indicatrix_conformance.entries import TRANSCRIPTION, Case, Witness
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.protocol import Answer, Ask, Failure, Reply, Request

# After this many time-outs on one measure, its remaining cases would only repeat the wait.
MAX_TIMEOUTS = 3


class Question(NamedTuple):
    """A case, and the request that asks for every quantity that any comparison needs on it."""

    case: Case
    request: Request


def seeded_cases(witness: Witness, case: Case) -> list[Case]:
    """The case under each of the witness's seeds, or just the case."""
    return [replace(case, options={**case.options, "seed": seed}) for seed in range(witness.seeds)] or [case]


def reference_label(case: Case) -> str:
    """References always get plain arrays, so cases that differ only in form share an answer."""
    return case.plain.label


def at_rows(reply: Reply, request: Request) -> Reply:
    """Keep the per-point values of the rows that the request names, if any, and put NaN elsewhere."""
    if request.rows is None or not isinstance(reply, Answer):
        return reply
    local, rows = reply.quantity("local"), list(request.rows)
    if local is None or local.shape != (len(request.layout),):
        return reply
    kept = np.full(len(local), np.nan)
    kept[rows] = local[rows]
    return replace(reply, local=kept)


def reference_questions(inventory: Inventory, measure: str, reference: str) -> dict[str, Question]:
    needs = []
    for asked, case, want in _needs(inventory, measure):
        if asked == reference:
            needs.append((case.plain, want))
        if case.ambiguous and reference == TRANSCRIPTION:
            needs.append((case.plain, (*want, "bounds")))
    return _merged(inventory, measure, needs)


def subject_questions(inventory: Inventory, measure: str) -> dict[str, Question]:
    # Per-point values are wanted everywhere, because every answer is held to the per-point contract.
    needs = [(case, (*want, "local")) for _, case, want in _needs(inventory, measure)]
    return _merged(inventory, measure, needs)


def generated_replies(
    inventory: Inventory,
    reference: str,
    ask: Ask,
    measures: Iterable[str],
    keep: Callable[[Question], bool] = lambda _: True,
) -> dict[tuple[str, str], Reply]:
    """A reference's replies on generated fixtures, by measure and case label.

    They are asked fixture by fixture, because a reference has room for the matrices of only one.
    """
    questions = [
        question
        for measure in measures
        for question in reference_questions(inventory, measure, reference).values()
        if inventory.generated(question.case) and keep(question)
    ]
    questions.sort(key=lambda each: (each.case.fixture, each.case.options.get("metric", "")))
    return {(request.measure, case.label): ask(request) for case, request in questions}


def with_timeout_limit(ask: Ask) -> Ask:
    """Wrap an implementation so that it is no longer asked once it has timed out `MAX_TIMEOUTS` times."""
    timeouts = 0

    def asking(request: Request) -> Reply:
        nonlocal timeouts
        if timeouts >= MAX_TIMEOUTS:
            return Failure("not run", f"given up after {MAX_TIMEOUTS} time-outs on this measure")
        reply = ask(request)
        timeouts += isinstance(reply, Failure) and reply.kind == "timed out"
        return reply

    return asking


def _needs(inventory: Inventory, measure: str) -> Iterator[tuple[str, Case, tuple[str, ...]]]:
    """Yield (reference, case, quantities) for each comparison and known divergence of a measure."""
    for witness in inventory.entries[measure].witnesses:
        want = ("value",) if witness.seeds else ("value", *witness.quantities)
        for case in witness.cases:
            for seeded in seeded_cases(witness, case):
                yield witness.reference, seeded, want
    for divergence in inventory.divergences_of(measure):
        yield divergence.reference, divergence.case, ("value", divergence.quantity)


def _merged(
    inventory: Inventory, measure: str, needs: list[tuple[Case, tuple[str, ...]]]
) -> dict[str, Question]:
    wants: dict[str, set[str]] = {}
    for case, want in needs:
        wants.setdefault(case.label, set()).update(want)
    return {
        case.label: Question(case, inventory.request(measure, case, tuple(sorted(wants[case.label]))))
        for case, _ in needs
    }
