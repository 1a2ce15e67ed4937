"""A run as it appears in a terminal: a line for each measure as it finishes, then the verdict."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import click

from indicatrix_conformance.report import summary
from indicatrix_conformance.report.findings import describe
from indicatrix_conformance.report.model import SUPPORTING, Finding, MeasureResult, Report, Status

SHOWN_PER_MEASURE = 4
NAMED = 8


@dataclass
class Progress:
    """Prints a row of the table as each of the `total` measures finishes."""

    total: int
    verbose: bool = False
    done: int = 0

    def __call__(self, measure: str, result: MeasureResult) -> None:
        if not self.done:
            click.secho(
                f"{'':5} {'measure':29} {'tier':15} {'result':6} worst digits of agreement", bold=True
            )
        self.done += 1
        compared = result.having(*SUPPORTING, Status.KNOWN)
        word, colour = ("FAILS", "red") if result.failed else ("ok", "green") if compared else ("-", None)
        verdict = click.style(f"{word:6}", fg=colour)
        by_source = defaultdict(list)
        for name, cell in summary.evidence_by_reference(result).items():
            by_source[cell.rows[0].source].append(f"{name} {cell.figure or cell.word}")
        cells = "; ".join(f"{source}: {', '.join(listed)}" for source, listed in sorted(by_source.items()))
        click.echo(f"{self.done:2}/{self.total:<2} {measure:29} {result.tier_text:15} {verdict} {cells}")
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
        if result.variant:
            click.secho(f"{measure} {result.variant}.", fg="yellow")


def print_findings(found: Sequence[Finding], verbose: bool = False) -> None:
    for measure, group in groupby(sorted(found, key=lambda each: each.measure), lambda each: each.measure):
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
    names = ", ".join(sorted({finding.measure for finding in found} - {""}))
    click.secho(f"FAILED{': ' + names if names else ''}" if found else "PASSED", bold=True)
