"""Conformance inside your own test suite."""

from collections.abc import Sequence
from pathlib import Path

from indicatrix_conformance.checks.expected import read_expected
from indicatrix_conformance.checks.verification import offered, verify
from indicatrix_conformance.guard.baseline import read_baseline
from indicatrix_conformance.guard.regressions import regressions
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.render.page import write_reports
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.report.model import Report
from indicatrix_conformance.storage import FORMAT, HarnessError, from_json, to_json
from indicatrix_conformance.transport.sources import open_sources
from indicatrix_conformance.transport.subjects import Target, open_subject

LISTED = 20


def run_conformance(
    subject: Target | None = None,
    *,
    measures: str | Sequence[str] = (),
    references: str | Sequence[str] = (),
    fixtures: str | Sequence[str] = (),
    expected: Path | str | None = None,
    timeout: float | None = None,
) -> Json:
    """Replay the recordings against a subject, and return what verification.json would hold.

    The subject is an object with `describe` and `compute`, "module:object", or a command line as a list.
    """
    filters = ([names] if isinstance(names, str) else names for names in (measures, references, fixtures))
    inventory = load_inventory().select(*filters)
    divergences = read_expected(expected)
    with open_subject(subject, timeout) as opened, open_sources(offered(inventory, opened)) as sources:
        return {"format": FORMAT, **to_json(verify(inventory, opened, sources, divergences))}


def assert_conforms(
    subject: Target | None = None,
    *,
    measures: str | Sequence[str] = (),
    references: str | Sequence[str] = (),
    fixtures: str | Sequence[str] = (),
    expected: Path | str | None = None,
    timeout: float | None = None,
    baseline: Path | str | None = None,
    output: Path | str | None = None,
) -> Json:
    """Fail the calling test unless the subject conforms, naming each measure, fixture and number.

    `baseline` is a folder that `accept` wrote, to hold the run to. `output` is a folder for the report.
    """
    __tracebackhide__ = True
    if baseline is not None and (measures or references or fixtures):
        raise HarnessError("A baseline holds a whole run, so drop either `baseline` or the filters.")
    document = run_conformance(
        subject,
        measures=measures,
        references=references,
        fixtures=fixtures,
        expected=expected,
        timeout=timeout,
    )
    report: Report = from_json(Report, document)
    if output is not None:
        write_reports(report, Path(output))
    found = findings(report)
    if baseline is not None:
        found += regressions(read_baseline(Path(baseline)), report)
    if found:
        lines = [f"{name} {result.variant}" for name, result in report.results.items() if result.variant]
        lines += map(str, found[:LISTED])
        lines += [f"... and {len(found) - LISTED} more"] * (len(found) > LISTED)
        raise AssertionError("\n".join([f"{report.subject.name} does not conform:", *lines]))
    return document
