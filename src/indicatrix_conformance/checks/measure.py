"""Checks one measure: every comparison, its known divergences, its behaviour, and the tier that follows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from indicatrix_conformance import wire
from indicatrix_conformance.checks.behaviour import BehaviourChecks
from indicatrix_conformance.checks.comparison import compare_case, compare_divergence, excuse_reference
from indicatrix_conformance.checks.diagnosis import diagnose
from indicatrix_conformance.checks.duplicate_points import sort_among_duplicates
from indicatrix_conformance.checks.expected import excuse_behaviour, excuse_comparison
from indicatrix_conformance.checks.tiers import Tier, derive_tier
from indicatrix_conformance.entries import TRANSCRIPTION, Case, Divergence, Entry
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.protocol import EVERYTHING, Answer, Ask, Facts, Reply
from indicatrix_conformance.report import model
from indicatrix_conformance.report.model import Comparison, ExpectedDivergence, Status
from indicatrix_conformance.storage import from_json
from indicatrix_conformance.transport.questions import (
    Question,
    at_rows,
    reference_label,
    seeded_cases,
    subject_questions,
)
from indicatrix_conformance.transport.subjects import Subject

LARGEST_INLINED = 24


@dataclass
class MeasureCheck:
    """All the checks of one measure.

    `evidence(reference)` returns "live" or "recorded", and that reference's replies by case label. Calling
    `result` fills `ledger` with the references' divergences, and `met` with the expected ones that occurred.
    """

    inventory: Inventory
    entry: Entry
    subject: Subject
    evidence: Callable[[str], tuple[str, Mapping[str, Reply]]]
    replies: dict[str, Reply] = field(default_factory=dict)
    ledger: list[model.LedgerEntry] = field(default_factory=list)
    met: list[ExpectedDivergence] = field(default_factory=list)

    @cached_property
    def questions(self) -> dict[str, Question]:
        return subject_questions(self.inventory, self.entry.measure)

    @cached_property
    def ask(self) -> Ask:
        return self.subject.asker(self.entry, self.inventory)

    @property
    def facts(self) -> Facts:
        return self.subject.facts[self.entry.measure]

    def reply(self, case: Case) -> Reply:
        if case.label not in self.replies:
            self.replies[case.label] = self.ask(self.questions[case.label].request)
        return self.replies[case.label]

    def comparisons(self) -> Iterator[Comparison]:
        """Yield the comparisons lazily and smallest input first, so that a caller can stop at a failure."""
        divergences = self.inventory.divergences_of(self.entry.measure)
        seen = {(each.reference, each.case.label, each.quantity) for each in divergences}
        pairs = [(witness, case) for witness in self.entry.witnesses for case in witness.cases]
        pairs.sort(key=lambda pair: len(self.inventory.fixtures[pair[1].fixture].layout))
        for witness, case in pairs:
            runs = seeded_cases(witness, case)
            ours = [self.reply(run) for run in runs]
            source, replies = self.evidence(witness.reference)
            theirs = [replies[reference_label(run)] for run in runs]
            bounds = self.evidence(TRANSCRIPTION)[1].get(reference_label(case)) if case.ambiguous else None
            request, needs = self.questions[runs[0].label].request, self.facts.get("needs", ())
            if self.inventory.generated(case):
                source = "recorded" if self.inventory.always_replayed(case) else source
                ours, theirs = ([at_rows(each, request) for each in side] for side in (ours, theirs))
            elif "local" in witness.quantities:
                ours = [sort_among_duplicates(each, request, needs) for each in ours]
                theirs = [sort_among_duplicates(each, request, needs) for each in theirs]
            for row in compare_case(witness, case, source, ours, theirs, bounds, self.subject.complete):
                if (key := (row.reference, case.label, row.quantity)) not in seen:
                    seen.add(key)
                    yield excuse_reference(row, case, divergences)
        yield from map(self._divergence, divergences)

    def behaviours(self) -> Iterator[model.Behaviour]:
        probe = self.subject.probe(self.entry, self.inventory)
        if probe is None:
            return
        seen = self.questions, self.replies, self.subject.complete
        checks = BehaviourChecks(self.entry, self.facts, self.ask, probe, *seen)
        if self.inventory.every_case:
            yield from checks.results()
        elif any(self.inventory.generated(each.case) for each in self.questions.values()):
            # On the largest fixtures only the contract ties the score to the rows that were compared.
            yield from checks.results(["contract"])

    def result(self, expected: Sequence[ExpectedDivergence] = ()) -> model.MeasureResult:
        for question in self.questions.values():
            self.reply(question.case)
        rows, behaviours = list(self.comparisons()), list(self.behaviours())
        variant, explained = self._diagnose(rows)
        for expectation in expected:
            before = rows, behaviours
            matched = explained if variant and variant.name == expectation.variant else ()
            rows = [excuse_comparison(expectation, row, matched) for row in rows]
            behaviours = [excuse_behaviour(expectation, each) for each in behaviours]
            if (rows, behaviours) != before:
                self.met.append(expectation)
        # A tier needs all of a measure's cases and a real data set. A tool's inputs are not data sets.
        graded = self.inventory.every_case and not self.entry.tool
        tier = derive_tier(rows, self.entry, self._defaults(), self.inventory.fixtures) if graded else Tier()
        # The report holds the tier that the evidence gives, never the one that the library declares.
        facts = self.facts.copy()
        facts.pop("tier", None)
        facts.pop("partial_tier", None)
        return model.MeasureResult(
            *tier[:3],
            facts,
            variant,
            self.entry.unchecked,
            self._notes(),
            behaviours,
            rows,
            partial=tier.partial,
        )

    def _defaults(self) -> dict[str, str]:
        """The repr of each default. For a subject without the content order, the input's is the default."""
        by_content = {EVERYTHING, "order=content"} & set(self.subject.description.supports)
        common = {"metric": "euclidean", "order": "content" if by_content else "input"}
        return {name: repr(value) for name, value in common.items()} | self.facts.get("options", {})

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
        small = len(request.layout) <= LARGEST_INLINED and request.data.size <= 4 * LARGEST_INLINED
        inputs = {name: wire.encode_request(request)[name] for name in ("data", "layout", "labels") if small}
        # The entry's other fields have the same name in the divergence or in its comparison.
        known = vars(divergence) | vars(row) | {"judge": truth, "options": request.options}
        self.ledger.append(from_json(model.LedgerEntry, known | {"input": inputs or None}))
        return row

    def _diagnose(self, rows: Sequence[Comparison]) -> tuple[model.VariantMatch | None, set[str]]:
        # The known variants hold whole matrices, so they are tried on the frozen fixtures alone.
        answers = {
            row.label: (self.questions[row.label].request, reply)
            for row in rows
            if row.status == Status.DISAGREES and isinstance(reply := self.replies.get(row.label), Answer)
            if not self.inventory.generated(self.questions[row.label].case)
        }
        return diagnose(self.subject.oracle, answers) if self.subject.oracle else (None, set())
