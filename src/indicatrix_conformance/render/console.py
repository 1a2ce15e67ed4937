"""A run as it appears in a terminal: a line for each measure as it finishes, then the verdict."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import click

from indicatrix_conformance.levels import Level, Verdict
from indicatrix_conformance.precision import SET_ASIDE
from indicatrix_conformance.render.failure_summary import HEIGHT, failure_summary
from indicatrix_conformance.report import summary
from indicatrix_conformance.report.findings import describe
from indicatrix_conformance.report.model import Finding, MeasureResult, Report, Status

SHOWN_PER_MEASURE = 4
NAMED = 8
COLOURS = {Verdict.PASSES: "green", Verdict.FAILS: "red"}


@dataclass
class Progress:
    """Prints a row of the table as each of the `total` measures finishes."""

    total: int
    verbose: bool = False
    done: int = 0

    def __call__(self, measure: str, result: MeasureResult) -> None:
        if not self.done:
            levels = "".join(f"{level:12}" for level in Level)
            click.secho(f"{'':5} {'measure':29} {levels}{'tier':15} worst digits of agreement", bold=True)
        self.done += 1
        verdicts = "".join(
            click.style(f"{each:12}", fg=COLOURS.get(each)) for each in (result.verdicts or {}).values()
        )
        # A failure at another level is no disagreement on the definition, which is what the digits are about.
        telling = [row for row in result.comparisons if row.level == Level.DEFINITION or not row.cause]
        by_source = defaultdict(list)
        for name, cell in summary.evidence_by_reference(replace(result, comparisons=telling)).items():
            by_source[cell.rows[0].source].append(f"{name} {cell.figure or cell.word}")
        cells = "; ".join(f"{source}: {', '.join(listed)}" for source, listed in sorted(by_source.items()))
        click.echo(f"{self.done:2}/{self.total:<2} {measure:29} {verdicts}{result.tier_text:15} {cells}")
        for row in result.comparisons if self.verbose else ():
            click.echo(f"      {row.status}: {describe(measure, row)}")
        for behaviour in result.behaviours if self.verbose else ():
            click.echo(f"      {behaviour.status}: {behaviour.name}: {behaviour.detail}")


def print_summary(report: Report) -> None:
    click.echo()
    for name, reference in report.references.items():
        why = f": {reference.why_recorded}" if reference.why_recorded else ""
        why += f" ({reference.load_error})" if reference.load_error else ""
        click.echo(f"{name:28} {reference.version:12} {reference.source}{why}")
    counts = summary.status_counts(report)
    click.echo(f"\nOutcomes: {', '.join(f'{s} {n:,}' for s, n in counts.items() if n) or 'none'}.")
    click.echo(f"Measures: {summary.tier_sentence(report)}.")
    if absent := report.not_offered:
        named = ", ".join(absent) if len(absent) <= NAMED else f"{len(absent)} others"
        click.echo(f"Not offered by the subject, so not checked: {named}.")
    skipped = defaultdict(list)
    for measure, result in report.results.items():
        for row in result.having(Status.NOT_RUN):
            skipped[row.note].append(measure)
    for note, measures in skipped.items():
        click.echo(f"Not run, {len(measures)} in {', '.join(dict.fromkeys(measures))}: {note}")
    for measure, result in report.results.items():
        if noisy := [row for row in result.comparisons if row.trouble == "noise"]:
            click.echo(f"Noise: {measure} printed stray output in {len(noisy)} comparisons.")
    rows = [row for result in report.results.values() for row in result.having(Status.UNSUPPORTED)]
    if aside := [row for row in rows if row.note.startswith(SET_ASIDE)]:
        fixtures = ", ".join(sorted({row.fixture for row in aside}))
        click.echo(
            f"Set aside, as single precision cannot decide them: {len(aside)} comparisons on {fixtures}."
        )
    if any(result.variant and result.variant.name == "float32" for result in report.results.values()):
        click.echo("The subject seems to work in single precision. If so, pass --precision float32.")


def print_findings(found: Sequence[Finding], verbose: bool = False, report: Report | None = None) -> None:
    """Print the verdict. With a `report`, the subject's failures are summed up by cause."""
    if report is not None:
        click.echo()
        for line in failure_summary(report, math.inf if verbose else HEIGHT):
            click.secho(line, bold=line.startswith(tuple(level.capitalize() for level in Level)))
    listed = [each for each in found if verbose or report is None or each.level is None]
    for measure, group in groupby(sorted(listed, key=lambda each: each.measure), lambda each: each.measure):
        kinds: Counter[str] = Counter()
        hidden = 0
        for finding in group:
            kinds[finding.kind] += 1
            if verbose or kinds[finding.kind] <= SHOWN_PER_MEASURE:
                click.secho(str(finding), fg="red")
            else:
                hidden += 1
        if hidden:
            click.echo(f"... and {hidden} more{' for ' + measure if measure else ''}; -v lists them.")
    failing = sorted({finding.measure for finding in found} - {""})
    names = ", ".join(failing) if len(failing) <= NAMED else f"{len(failing)} measures"
    click.secho(f"FAILED{': ' + names if names else ''}" if found else "PASSED", bold=True)
