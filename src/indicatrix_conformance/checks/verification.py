"""A whole run: checks every measure that the subject offers, and gathers the results into a report."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import partial
from importlib.metadata import version

from indicatrix_conformance.checks.measure import MeasureCheck
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.levels import ALL_LEVELS, COUNTED, Level, Verdict
from indicatrix_conformance.protocol import VERSION, Reply
from indicatrix_conformance.report import model
from indicatrix_conformance.report.model import ExpectedDivergence, Finding, MeasureResult, Report, Status
from indicatrix_conformance.storage import HarnessError
from indicatrix_conformance.transport.questions import subject_questions
from indicatrix_conformance.transport.recordings import this_platform
from indicatrix_conformance.transport.sources import Source
from indicatrix_conformance.transport.subjects import Subject

REFERENCES_AT_ONCE = 2


def offered(inventory: Inventory, subject: Subject) -> Inventory:
    """The part of the catalogue that the subject offers, less the generated cases it did not ask for."""
    names = [
        name for name in subject.facts if name in inventory.entries and name in subject.description.measures
    ]
    if not names:
        own, known = subject.description.measures, list(inventory.entries)
        near = dict.fromkeys(match for name in own for match in get_close_matches(name, known, 1))
        raise HarnessError(
            f"{subject.description.name} offers {', '.join(own) or 'nothing'}, "
            f"but the measures to check {'include' if near else 'are'} {', '.join(near or known)}."
        )
    return inventory.only(names).keeping(partial(subject.admits, inventory))


def verify(
    inventory: Inventory,
    subject: Subject,
    sources: Mapping[str, Source],
    expected: Sequence[ExpectedDivergence] = (),
    required: Collection[str] = (),
    progress: Callable[[str, MeasureResult], None] = lambda *_: None,
    level: str = ALL_LEVELS,
) -> Report:
    """Check the subject. A `required` reference that is not live is a failure.

    `level` says which verdicts fail the run. Indicatrix itself is held to every level, whatever it says.
    """
    if level not in COUNTED:
        raise HarnessError(f"The level is {level!r}, but must be {' or '.join(COUNTED)}.")
    level = ALL_LEVELS if subject.complete else level
    checked = offered(inventory, subject)
    results, ledger = {}, []
    unmet = list(expected)
    # References work ahead in their own processes while the subject answers.
    pool = ThreadPoolExecutor(REFERENCES_AT_ONCE)
    try:
        pending = {
            measure: {name: pool.submit(source.replies, measure) for name, source in sources.items()}
            for measure in checked.entries
        }
        for measure, entry in checked.entries.items():
            check = MeasureCheck(checked, entry, subject, _evidence(sources, pending[measure]))
            results[measure] = check.result([each for each in expected if each.measure == measure])
            ledger += check.ledger
            for each in check.met:
                unmet.remove(each)
            for future in pending.pop(measure).values():
                future.result()
            progress(measure, results[measure])
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    used = {each.case.fixture for name in results for each in subject_questions(checked, name).values()}
    used |= {entry.probe.fixture for entry in checked.entries.values() if entry.probe}
    witnesses = {row.reference for result in results.values() for row in result.comparisons}
    problems = [
        *_catalogue_problems(inventory, subject),
        *_stale(checked, sources, used),
        *_missing(sources, required),
        *_unmet(checked, unmet, results),
        *_untested(checked, results),
    ]
    if level == Level.DEFINITION:
        problems += _definition_unchecked(results, problems)
    libraries = {name: version(name) for name in ("indicatrix", "numpy", "scipy", "numba")}
    today = datetime.now(UTC).date().isoformat()
    return Report(
        protocol=VERSION,
        subject=model.SubjectSummary(subject.description.name, subject.description.version),
        run=model.RunSummary(
            today,
            this_platform(),
            libraries,
            inventory.filtered,
            subject.complete,
            level,
            subject.precision,
            subject.options,
        ),
        problems=problems,
        not_offered=[name for name in inventory.entries if name not in results],
        references={name: source.summary() for name, source in sources.items() if name in witnesses},
        fixtures={name: inventory.fixtures[name].summary() for name in sorted(used)},
        expected=[each for each in expected if each.measure in results],
        measures={name: result for name, result in results.items() if not checked.entries[name].tool},
        tools={name: result for name, result in results.items() if checked.entries[name].tool},
        divergences=ledger,
    )


def _evidence(
    sources: Mapping[str, Source], pending: Mapping[str, Future[dict[str, Reply]]]
) -> Callable[[str], tuple[str, Mapping[str, Reply]]]:
    return lambda name: (sources[name].kind, pending[name].result())


def _catalogue_problems(inventory: Inventory, subject: Subject) -> Iterator[Finding]:
    for name in subject.description.measures:
        if name not in inventory.entries and not inventory.filtered:
            near = "".join(f"; is it {match}?" for match in get_close_matches(name, inventory.entries, 1))
            yield Finding("no entry", name, f"{name} is offered, but has no conformance entry{near}")
    for name in inventory.entries:
        if subject.complete and name not in subject.description.measures:
            yield Finding("not offered", name, f"{name} has a conformance entry, but is not offered")


def _stale(inventory: Inventory, sources: Mapping[str, Source], fixtures: set[str]) -> Iterator[Finding]:
    for fixture in (inventory.fixtures[name] for name in sorted(fixtures)):
        if fixture.stale:
            hashes = f"{fixture.sha256[:12]}, but was frozen with {str(fixture.frozen_hash)[:12]}"
            yield Finding("stale hash", "", f"the fixture {fixture.name} has the hash {hashes}")
    for name, source in sources.items():
        for measure, label, reason in sorted(source.stale):
            yield Finding("stale hash", measure, f"{measure} on {label}: {name} was {reason}")


def _missing(sources: Mapping[str, Source], required: Collection[str]) -> Iterator[Finding]:
    for name, source in sources.items():
        if name in required and source.kind != "live":
            why = source.why_recorded or "is replayed"
            yield Finding("missing reference", "", f"{name} is required to run live, but {why}")


def _unmet(
    inventory: Inventory, unmet: Sequence[ExpectedDivergence], results: Mapping[str, MeasureResult]
) -> Iterator[Finding]:
    for each in unmet:
        # A filter may have left out the very cases that show the divergence.
        if inventory.every_case and (each.measure in results or not inventory.filtered):
            message = f"the expected divergence {each.name} did not occur: remove it, or correct it"
            yield Finding("divergence changed", each.measure, message)


def _untested(inventory: Inventory, results: Mapping[str, MeasureResult]) -> Iterator[Finding]:
    """Find the measures of which no score was compared, since they must not pass as agreeing."""

    def compared(row: model.Comparison) -> bool:
        # That both sides refuse an input shows no score. It suffices only if a filter left out the others.
        only_refusal = row.status == Status.AGREES and row.expected == model.REFUSED and inventory.every_case
        return row.status not in (Status.NOT_RUN, Status.UNSUPPORTED) and not only_refusal

    untested = [name for name, result in results.items() if not any(map(compared, result.comparisons))]
    for measure in untested:
        skipped = [row for row in results[measure].comparisons if row.status not in model.SUPPORTING]
        # A subject that lacks an optional package says so itself, and passes on its other measures.
        lacking = [row for row in skipped if row.status == Status.NOT_RUN and row.blame == "subject"]
        if not lacking or len(untested) == len(results):
            unasked = "" if skipped else ": its cases need more in `supports`, such as points=N"
            why = next((f": {row.note}" for row in lacking + skipped if row.note), unasked)
            yield Finding("nothing compared", measure, f"no score of {measure} was compared{why}")


def _definition_unchecked(results: Mapping[str, MeasureResult], problems: Sequence[Finding]) -> list[Finding]:
    """Find the measures that would pass the only level that counts with no evidence at that level."""
    told = {each.measure for each in problems if each.kind == "nothing compared"}
    return [
        Finding("nothing compared", name, f"no score of {name} was compared on an ordinary input")
        for name, result in results.items()
        if name not in told and result.verdicts and result.verdicts[Level.DEFINITION] == Verdict.UNCHECKED
    ]
