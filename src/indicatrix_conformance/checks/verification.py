"""A whole run. Its result is the report: plain data from which every output is rendered."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from datetime import UTC, datetime
from difflib import get_close_matches
from importlib.metadata import version

from indicatrix_conformance.checks.comparison import AGREES, NOT_RUN, REFUSED, UNSUPPORTED
from indicatrix_conformance.checks.expected import Expected
from indicatrix_conformance.checks.measure import Check
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.protocol import VERSION, Json, Reply
from indicatrix_conformance.report.findings import results_of
from indicatrix_conformance.storage import FORMAT, HarnessError
from indicatrix_conformance.transport.questions import subject_questions
from indicatrix_conformance.transport.recordings import this_platform
from indicatrix_conformance.transport.sources import Source
from indicatrix_conformance.transport.subjects import Subject

REFERENCES_AT_ONCE = 2


def offered(inventory: Inventory, subject: Subject) -> Inventory:
    """The part of the catalogue that the subject offers."""
    names = [
        name for name in inventory.entries if name in subject.description.measures and name in subject.facts
    ]
    if not names:
        own, known = subject.description.measures, list(inventory.entries)
        near = dict.fromkeys(match for name in own for match in get_close_matches(name, known, 1))
        raise HarnessError(
            f"{subject.description.name} offers {', '.join(own) or 'nothing'}, "
            f"but the measures to check {'include' if near else 'are'} {', '.join(near or known)}."
        )
    order = list(subject.facts)
    return inventory.only(sorted(names, key=order.index))


def verify(
    inventory: Inventory,
    subject: Subject,
    sources: Mapping[str, Source],
    expected: Sequence[Expected] = (),
    required: Collection[str] = (),
    progress: Callable[[str, Json], None] = lambda *_: None,
) -> Json:
    """Check the subject. A `required` reference that is not live is a failure."""
    checked = offered(inventory, subject)
    report: Json = {"measures": {}, "tools": {}, "divergences": []}
    unmet = list(expected)
    # References work ahead in their own processes while the subject answers.
    pool = ThreadPoolExecutor(REFERENCES_AT_ONCE)
    try:
        pending = {
            measure: {name: pool.submit(source.replies, measure) for name, source in sources.items()}
            for measure in checked.entries
        }
        for measure, entry in checked.entries.items():
            check = Check(checked, entry, subject, _evidence(sources, pending[measure]))
            result = check.result([each for each in expected if each.measure == measure])
            report["tools" if entry.tool else "measures"][measure] = result
            report["divergences"] += check.ledger
            for each in check.met:
                unmet.remove(each)
            for future in pending.pop(measure).values():
                future.result()
            progress(measure, result)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    results = results_of(report)
    used = {
        question.case.fixture for name in results for question in subject_questions(checked, name).values()
    }
    used |= {entry.probe.fixture for entry in checked.entries.values() if entry.probe}
    witnesses = {row["reference"] for result in results.values() for row in result["comparisons"]}
    problems = [
        *_catalogue_problems(inventory, subject),
        *_stale(checked, sources, used),
        *_missing(sources, required),
        *_unmet(checked, unmet, results),
        *_untested(checked, results),
    ]
    return {
        "format": FORMAT,
        "protocol": VERSION,
        "subject": {"name": subject.description.name, "version": subject.description.version},
        "run": {
            "date": datetime.now(UTC).date().isoformat(),
            "platform": this_platform(),
            "libraries": {name: version(name) for name in ("indicatrix", "numpy", "scipy", "numba")},
            "filtered": inventory.filtered,
            "own": subject.complete,
        },
        "problems": problems,
        "not_offered": [name for name in inventory.entries if name not in results],
        "references": {name: source.summary() for name, source in sources.items() if name in witnesses},
        "fixtures": {name: inventory.fixtures[name].summary() for name in sorted(used)},
        "expected": [{"name": each.name, **asdict(each)} for each in expected if each.measure in results],
        **report,
    }


def _evidence(
    sources: Mapping[str, Source], pending: Mapping[str, Future[dict[str, Reply]]]
) -> Callable[[str], tuple[str, Mapping[str, Reply]]]:
    return lambda name: (sources[name].kind, pending[name].result())


def _problem(kind: str, message: str, measure: str = "") -> Json:
    return {"kind": kind, "measure": measure, "message": message}


def _catalogue_problems(inventory: Inventory, subject: Subject) -> Iterator[Json]:
    for name in subject.description.measures:
        if name not in inventory.entries and not inventory.filtered:
            near = "".join(f"; is it {match}?" for match in get_close_matches(name, inventory.entries, 1))
            yield _problem("no entry", f"{name} is offered, but has no conformance entry{near}", name)
    for name in inventory.entries:
        if subject.complete and name not in subject.description.measures:
            yield _problem("not offered", f"{name} has a conformance entry, but is not offered", name)


def _stale(inventory: Inventory, sources: Mapping[str, Source], fixtures: set[str]) -> Iterator[Json]:
    for fixture in (inventory.fixtures[name] for name in sorted(fixtures)):
        if fixture.stale:
            hashes = f"{fixture.sha256[:12]}, but was frozen with {str(fixture.frozen_hash)[:12]}"
            yield _problem("stale hash", f"the fixture {fixture.name} has the hash {hashes}")
    for name, source in sources.items():
        for stale in sorted(source.stale, key=str):
            message = f"{stale['measure']} on {stale['case']}: {name} was {stale['reason']}"
            yield _problem("stale hash", message, stale["measure"])


def _missing(sources: Mapping[str, Source], required: Collection[str]) -> Iterator[Json]:
    for name, source in sources.items():
        if name in required and source.kind != "live":
            yield _problem(
                "missing reference",
                f"{name} is required to run live, but {source.why_recorded or 'is replayed'}",
            )


def _unmet(inventory: Inventory, unmet: Sequence[Expected], results: Mapping[str, Json]) -> Iterator[Json]:
    for each in unmet:
        # A filter may have left out the very cases that show the divergence.
        if inventory.every_case and (each.measure in results or not inventory.filtered):
            message = f"the expected divergence {each.name} did not occur: remove it, or correct it"
            yield _problem("divergence changed", message, each.measure)


def _untested(inventory: Inventory, results: Mapping[str, Json]) -> Iterator[Json]:
    """A measure of which no score was compared must not pass for one that agrees."""

    def compared(row: Json) -> bool:
        # Agreeing to refuse shows no score, though a filter may have kept no other case.
        only_refusal = row["status"] == AGREES and row.get("expected") == REFUSED and inventory.every_case
        return row["status"] not in (NOT_RUN, UNSUPPORTED) and not only_refusal

    untested = [name for name, result in results.items() if not any(map(compared, result["comparisons"]))]
    for measure in untested:
        skipped = [row for row in results[measure]["comparisons"] if row["status"] != AGREES]
        # A subject that lacks an optional package says so itself, and passes on its other measures.
        lacking = [row for row in skipped if row["status"] == NOT_RUN and row["blame"] == "subject"]
        if not lacking or len(untested) == len(results):
            why = next((f": {row['note']}" for row in lacking + skipped if "note" in row), "")
            yield _problem("nothing compared", f"no score of {measure} was compared{why}", measure)
