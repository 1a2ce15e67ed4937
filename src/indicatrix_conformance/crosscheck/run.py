"""Runs every installed reference on the measures that the subject has scored."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from indicatrix_conformance.crosscheck import adapters
from indicatrix_conformance.crosscheck.adapters import Limits
from indicatrix_conformance.crosscheck.comparing import Pairing
from indicatrix_conformance.crosscheck.planning import Plan, Scored, on_sampled_rows, plans_for
from indicatrix_conformance.crosscheck.result import (
    NO_ANSWER,
    NOT_RUN,
    Check,
    MissingReference,
    UsedReference,
)
from indicatrix_conformance.crosscheck.trials import Respondent
from indicatrix_conformance.entries import TRANSCRIPTION, Reference
from indicatrix_conformance.inventory import Inventory, matching
from indicatrix_conformance.protocol import Ask, Unavailable
from indicatrix_conformance.transport.connection import Connection


@dataclass
class Run:
    """One cross-check. `subject` answers on the changed inputs with which explanations are tested.

    `wanted` are names or shell patterns of outside references, or nothing for all. The transcription always
    runs. `compare` fills `checks`, `used` and `missing`.
    """

    inventory: Inventory
    subject: Ask
    limits: Limits
    seed: int = 0
    wanted: Sequence[str] = ()
    tell: Callable[[str], object] = lambda _: None
    checks: list[Check] = field(default_factory=list)
    used: dict[str, UsedReference] = field(default_factory=dict)
    missing: dict[str, MissingReference] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._names = {TRANSCRIPTION, *matching("reference", self.wanted, self.inventory.references)}
        self._subjects: dict[str, Respondent] = {}
        self._bounding: dict[str, Respondent] = {}

    def compare(self, scores: Sequence[Scored]) -> None:
        work: dict[str, list[tuple[Scored, Plan]]] = {TRANSCRIPTION: []}
        for scored in scores:
            self._subjects[scored.measure] = Respondent(self.subject, scored.pinned, {(): scored.answer})
            for plan in plans_for(scored, self.inventory, self.limits, self.seed):
                if plan.reference in self._names:
                    work.setdefault(plan.reference, []).append((scored, plan))
        # The transcription stays open to bound the ties. The others run one by one, to save memory.
        with ExitStack() as kept:
            for name, planned in work.items():
                reference = self.inventory.references[name]
                with ExitStack() as own:
                    holder = kept if name == TRANSCRIPTION else own
                    self._consult(
                        reference, holder.enter_context(adapters.start(reference, self.limits)), planned
                    )
        order = [scored.measure for scored in scores]
        self.checks.sort(key=lambda check: order.index(check.measure))

    def _consult(
        self, reference: Reference, connection: Connection, planned: list[tuple[Scored, Plan]]
    ) -> None:
        possible = [(scored, plan) for scored, plan in planned if not plan.obstacle]
        self.checks += [
            Check(scored.measure, reference.name, NOT_RUN, evidence=plan.obstacle)
            for scored, plan in planned
            if plan.obstacle
        ]
        if not possible:
            return
        try:
            version = connection.describe().version
        except Unavailable as error:
            measures = [scored.measure for scored, _ in possible]
            # That it is absent goes without saying, but one that is there and broken needs its error shown.
            absent = any(words in str(error) for words in ("is not installed", "does not name", "cannot run"))
            about = reference.title, measures, adapters.how_to_get(reference), "" if absent else str(error)
            self.missing[reference.name] = MissingReference(*about)
            return
        self.used[reference.name] = UsedReference(reference.title, version, reference.version, reference.url)
        self.tell(f"Running {reference.name} on {len(possible)} of the measures.")
        for scored, plan in possible:
            self.checks += self._checks(scored, plan, connection.ask)

    def _checks(self, scored: Scored, plan: Plan, ask: Ask) -> Iterator[Check]:
        subject = self._subjects[scored.measure]
        if plan.reference == TRANSCRIPTION:
            subject = Respondent(self.subject, replace(plan.request, rows=None))
            if "sample" not in plan.request.options:
                subject.replies[()] = scored.answer
        reference = Respondent(ask, plan.request)
        whole_transcription = plan.reference == TRANSCRIPTION and not plan.sample
        if whole_transcription and self._has_bounds(scored.measure):
            self._bounding[scored.measure] = Respondent(ask, replace(plan.request, want=("value", "bounds")))
        ledger = [
            each for each in self.inventory.divergences_of(scored.measure) if each.reference == plan.reference
        ]
        bounding = self._bounding.get(scored.measure)
        checks = Pairing(scored, plan, subject, reference, self.limits, tuple(ledger), bounding).checks()
        yield from checks
        if whole_transcription and checks[0].status == NO_ANSWER:
            self._bounding.pop(scored.measure, None)
            fewer = on_sampled_rows(scored, self.limits, self.seed)
            if scored.estimable and not fewer.obstacle:
                yield from self._checks(scored, fewer, ask)

    def _has_bounds(self, measure: str) -> bool:
        """Whether the transcription's extreme tie orders bound this measure: the catalogue relies on it."""
        return any(
            case.ambiguous for each in self.inventory.entries[measure].witnesses for case in each.cases
        )
