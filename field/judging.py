"""Puts an implementation's answers through the suite, and turns the report into a column of the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from field.environments import started
from field.explanations import explanation_of
from field.faults import TAMEABLE, Confirmer
from field.implementations import Implementation
from field.recordings import RECORDINGS, UNRECORDED, Answers, Recording, read_recording, write_recording
from field.table import Cell, Column, Difference, Outcome, Table
from indicatrix_conformance.checks.verification import offered, verify
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.levels import Concern, Level, Verdict
from indicatrix_conformance.protocol import Ask, Description
from indicatrix_conformance.report.failures import failure_groups
from indicatrix_conformance.report.model import Comparison, Report, Status
from indicatrix_conformance.transport.questions import subject_questions
from indicatrix_conformance.transport.recordings import this_platform
from indicatrix_conformance.transport.sources import open_sources
from indicatrix_conformance.transport.subjects import Subject

# Several implementations loop over every pair in Python or R.
MOST_POINTS = 200


@dataclass(frozen=True)
class Suite:
    """The conformance suite. `own` is Indicatrix, which only helps to put a failure down to a cause."""

    inventory: Inventory
    own: Subject
    recordings: Path = RECORDINGS

    def cases_for(self, implementation: Implementation) -> Inventory:
        """The small fixtures, less every comparison with the implementation's own answers."""
        inventory, barred = self.inventory.quick(), {implementation.name, *implementation.related}
        small = inventory.keeping(lambda _, case: len(inventory.fixtures[case.fixture].layout) <= MOST_POINTS)
        entries = {
            measure: replace(
                entry, witnesses=[each for each in entry.witnesses if each.reference not in barred]
            )
            for measure, entry in small.entries.items()
        }
        return replace(small, entries=entries)

    def report(self, implementation: Implementation, measures: list[str], ask: Ask) -> Report:
        about = implementation.title, implementation.version, measures, implementation.supports
        description = Description(*about, precision=implementation.precision)
        subject = Subject(description, ask, self.own.facts, oracle=self.own.ask)
        inventory = offered(self.cases_for(implementation), subject)
        with open_sources(inventory) as sources:
            return verify(inventory, subject, sources)

    def run(self, implementation: Implementation, resume: bool = False) -> Column:
        """Run and record it, or raise `Unavailable`. With `resume`, only unrecorded cases are asked."""
        earlier = read_recording(implementation, self.recordings) if resume else None
        with started(implementation, self.inventory) as connection:
            measures = [each for each in connection.describe().measures if each not in implementation.without]
            answers = Answers(earlier.answers if earlier else {}, connection.ask)
            today = datetime.now(UTC).date().isoformat()
            recording = Recording(implementation.version, today, this_platform(), measures, answers.asked)
            column = self._column(implementation, recording, answers)
        write_recording(implementation, recording, self.recordings)
        return column

    def replay(self, implementation: Implementation) -> Column:
        """Judge the recording. Without one of the pinned version, the column is empty."""
        recording = read_recording(implementation, self.recordings) or Recording("", "", "", [], {})
        return self._column(implementation, recording, Answers(recording.answers))

    def table(self, columns: list[Column]) -> Table:
        offered = {measure for column in columns for measure in column.cells}
        families = {name: facts["family"] for name, facts in self.own.facts.items() if name in offered}
        return Table(MOST_POINTS, families, columns)

    def _column(self, implementation: Implementation, recording: Recording, ask: Ask) -> Column:
        cells, unrecorded = {}, set()
        if recording.measures:
            report = self.report(implementation, recording.measures, ask)
            for measure, result in report.results.items():
                unrecorded |= {
                    (measure, row.label) for row in result.comparisons if row.note == UNRECORDED.message
                }
            cells = dict(self._cells(implementation, report, ask))
        i = implementation
        about = i.name, i.title, i.version, i.language, i.url, i.precision, i.remarks
        return Column(*about, recording.date, recording.platform, len(unrecorded), cells)

    def _cells(self, implementation: Implementation, report: Report, ask: Ask) -> Iterator[tuple[str, Cell]]:
        inventory, groups = self.cases_for(implementation), failure_groups(report)
        for measure, result in report.results.items():
            requests = {label: each.request for label, each in subject_questions(inventory, measure).items()}
            confirmer = Confirmer(ask, self.own.ask, result.facts["needs"], requests)
            differences = []
            for level, cause, examples in groups:
                for example in (each for each in examples if each.measure == measure):
                    rows = _failures(result.comparisons, level, cause)
                    # Another convention is no fault, so there is nothing for a judge to confirm.
                    confirmation = None if level == Level.CONVENTIONS else confirmer.confirm(rows)
                    explanation = explanation_of(implementation.name, measure, cause)
                    shown = example.cases, example.input, example.seen
                    differences.append(Difference(level, cause, *shown, explanation, confirmation))
            outcomes = {
                level: _outcome(Level(level), verdict, differences)
                for level, verdict in (result.verdicts or {}).items()
            }
            unasked = Status.UNSUPPORTED, Status.NOT_RUN
            compared = {row.label for row in result.comparisons if row.status not in unasked}
            yield measure, Cell(outcomes, len(compared), differences)


def _failures(rows: list[Comparison], level: Level, cause: str) -> list[Comparison]:
    """The failures of one cause. If only a behaviour check has it, those on the cases that test for it."""
    failing = [row for row in rows if row.subject_at_fault]
    own = [row for row in failing if (row.level, row.cause) == (level, cause)]
    return own or [replace(row, cause=cause) for row in failing if row.concern == cause and cause in TAMEABLE]


def _outcome(level: Level, verdict: Verdict, differences: list[Difference]) -> Outcome:
    if verdict != Verdict.FAILS:
        return Outcome(verdict)
    if level == Level.CONVENTIONS:
        return Outcome.DIFFERS
    confirmed = {each.cause for each in differences if each.level == level and each.confirmation}
    # Nearly every implementation overflows somewhere, and that must not drown the faults that users meet.
    if confirmed == {Concern.UNITS}:
        return Outcome.ONLY_UNITS
    return Outcome.FAILS if confirmed else Outcome.UNCONFIRMED
