"""Checks one measure: every comparison, its known divergences, its behaviour, and the tier that follows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from indicatrix_conformance import wire
from indicatrix_conformance.checks.behaviour import Behaviour, Examination
from indicatrix_conformance.checks.comparison import (
    DISAGREES,
    Comparison,
    compare_case,
    compare_divergence,
    excuse,
)
from indicatrix_conformance.checks.diagnosis import Diagnosis, diagnose
from indicatrix_conformance.checks.duplicate_points import settle_twins
from indicatrix_conformance.checks.expected import Expected
from indicatrix_conformance.checks.tiers import Tier, derive_tier
from indicatrix_conformance.entries import TRANSCRIPTION, Case, Divergence, Entry
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.protocol import Answer, Ask, Json, Reply
from indicatrix_conformance.transport.questions import (
    Question,
    reference_label,
    seeded_cases,
    subject_questions,
)
from indicatrix_conformance.transport.subjects import Subject

LARGEST_INLINED = 24


@dataclass
class Check:
    """`evidence(reference)` gives whether it is live or recorded, and its replies by case label.

    `result` fills `ledger` with the references' divergences, and `met` with the expected ones that occurred.
    """

    inventory: Inventory
    entry: Entry
    subject: Subject
    evidence: Callable[[str], tuple[str, Mapping[str, Reply]]]
    replies: dict[str, Reply] = field(default_factory=dict)
    ledger: list[Json] = field(default_factory=list)
    met: list[Expected] = field(default_factory=list)

    @cached_property
    def questions(self) -> dict[str, Question]:
        return subject_questions(self.inventory, self.entry.measure)

    @cached_property
    def ask(self) -> Ask:
        return self.subject.asker(self.entry, self.inventory)

    def reply(self, case: Case) -> Reply:
        if case.label not in self.replies:
            self.replies[case.label] = self.ask(self.questions[case.label].request)
        return self.replies[case.label]

    def comparisons(self) -> Iterator[Comparison]:
        """Smallest inputs first, and the subject is asked only as rows are drawn."""
        divergences = [each for each in self.inventory.divergences if each.measure == self.entry.measure]
        seen = {(each.reference, each.case.label, each.quantity) for each in divergences}
        pairs = [(witness, case) for witness in self.entry.witnesses for case in witness.cases]
        for witness, case in sorted(
            pairs, key=lambda pair: len(self.inventory.fixtures[pair[1].fixture].layout)
        ):
            runs = seeded_cases(witness, case)
            ours = [self.reply(run) for run in runs]
            source, replies = self.evidence(witness.reference)
            theirs = [replies[reference_label(run)] for run in runs]
            bounds = self.evidence(TRANSCRIPTION)[1].get(reference_label(case)) if case.ambiguous else None
            if "local" in witness.quantities:
                needs = self.subject.facts[self.entry.measure].get("needs", ())
                request = self.questions[runs[0].label].request
                ours, theirs = (
                    [settle_twins(each, request, needs) for each in side] for side in (ours, theirs)
                )
            for row in compare_case(witness, case, source, ours, theirs, bounds, self.subject.complete):
                if (key := (row.reference, case.label, row.quantity)) not in seen:
                    seen.add(key)
                    yield excuse(row, case, divergences)
        yield from map(self._divergence, divergences)

    def behaviours(self) -> Iterator[Behaviour]:
        probe = self.subject.probe(self.entry, self.inventory)
        if probe is not None and self.inventory.every_case:
            facts = self.subject.facts[self.entry.measure]
            seen = self.questions, self.replies
            yield from Examination(self.entry, facts, self.ask, probe, *seen, self.subject.complete).results()

    def result(self, expected: Sequence[Expected] = ()) -> Json:
        for question in self.questions.values():
            self.reply(question.case)
        rows, behaviours = list(self.comparisons()), list(self.behaviours())
        diagnosis = self._diagnosis(rows)
        for expectation in expected:
            before = rows, behaviours
            rows = [expectation.excuse_comparison(row, diagnosis) for row in rows]
            behaviours = [expectation.excuse_behaviour(each) for each in behaviours]
            if (rows, behaviours) != before:
                self.met.append(expectation)
        # A tier rests on all of a measure's evidence, and on real data sets, which a tool's inputs are not.
        graded = self.inventory.every_case and not self.entry.tool
        tier = derive_tier(rows, self.inventory.fixtures) if graded else Tier(None)
        facts = {
            name: fact for name, fact in self.subject.facts[self.entry.measure].items() if name != "tier"
        }
        return {
            **tier._asdict(),
            "facts": facts,
            "variant": diagnosis and diagnosis.to_json(),
            "unchecked": self.entry.unchecked,
            "notes": self._notes(),
            "behaviours": [each._asdict() | {"limit": self.entry.rounding.limit} for each in behaviours],
            "comparisons": [row.to_json() for row in rows],
        }

    def _notes(self) -> dict[str, list[str]]:
        notes: dict[str, list[str]] = {}
        for reference, note in dict.fromkeys((each.reference, each.note) for each in self.entry.witnesses):
            if note:
                notes.setdefault(reference, []).append(note)
        return notes

    def _divergence(self, divergence: Divergence) -> Comparison:
        request = self.questions[divergence.case.label].request
        source, replies = self.evidence(divergence.reference)
        theirs = replies[reference_label(divergence.case)]
        row, truth = compare_divergence(divergence, request, source, self.reply(divergence.case), theirs)
        shown = row.to_json()
        told = ("name", "reference", "measure", "kind", "quantity", "cause", "judged_by")
        small = len(request.layout) <= LARGEST_INLINED and request.data.size <= 4 * LARGEST_INLINED
        self.ledger.append(
            {name: getattr(divergence, name) for name in told}
            | {
                name: shown.get(name)
                for name in ("fixture", "setting", "status", "source", "subject", "expected")
            }
            | {
                "judge": truth if isinstance(truth, str) else wire.encode_numbers(truth),
                "options": dict(request.options),
                "input": {name: wire.encode_request(request)[name] for name in ("data", "layout", "labels")}
                if small
                else None,
            }
        )
        return row

    def _diagnosis(self, rows: Sequence[Comparison]) -> Diagnosis | None:
        if self.subject.oracle is None:
            return None
        replies = {row.label: self.replies.get(row.label) for row in rows if row.status == DISAGREES}
        answers = {
            label: (self.questions[label].request, reply)
            for label, reply in replies.items()
            if isinstance(reply, Answer)
        }
        return diagnose(self.subject.oracle, answers)
