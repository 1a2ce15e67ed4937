"""The commands that check a subject: verify, guard and accept."""

import sys
from pathlib import Path
from typing import Any

import click

from indicatrix_conformance.cli.options import FOLDER, Command, Run, filters, run_options
from indicatrix_conformance.guard import regressions
from indicatrix_conformance.guard.baseline import BASELINE, Baseline, baseline_of, read_baseline
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.render import console, junit, page
from indicatrix_conformance.report.findings import findings
from indicatrix_conformance.report.model import Report
from indicatrix_conformance.storage import HarnessError, write_file, write_json

reports_option = click.option(
    "--reports",
    type=FOLDER,
    default="reports",
    show_default=True,
    help="The folder that holds the baseline, the report and its pages.",
)


def _tiers_of(report: Report) -> Json:
    """What the library shows its users: each measure's tier, and the condition of each partial one."""
    measures = report.measures.items()
    partial = {name: [each.partial.tier, each.partial.condition] for name, each in measures if each.partial}
    return {"tiers": {name: each.tier for name, each in measures}, "partial": partial}


@click.command(cls=Command)
@filters
@run_options
@click.option("--quick", is_flag=True, help="Leave out the generated fixtures, which are the large ones.")
@click.option("-o", "--output", type=FOLDER, help="Write verification.json, .md and .html to this folder.")
def verify(output: Path | None, **options: Any) -> None:
    """Check Indicatrix, or your own implementation, against the references.

    The references' recorded answers are replayed, so none of them needs to be installed.
    """
    run = Run(**options)
    report, _ = run.perform()
    if output is not None:
        page.write_reports(report, output)
        click.echo(f"Wrote {output / 'verification'}.json, .md and .html.")
    found = findings(report)
    console.print_findings(found, run.verbose, report)
    sys.exit(1 if found else 0)


@click.command(cls=Command)
@run_options
@reports_option
@click.option(
    "-o",
    "--output",
    type=FOLDER,
    default="build/guard",
    show_default=True,
    help="The folder for junit.xml and summary.md.",
)
def guard(reports: Path, output: Path, **options: Any) -> None:
    """Fail if a run is worse than the accepted baseline."""
    baseline = read_baseline(reports)
    run = Run(**options)
    report, facts = run.perform()
    found = regressions.guard_findings(report, reports, facts)
    notes = [f"Not in the baseline yet: {note}." for note in regressions.additions(baseline, report)]
    write_file(output / "junit.xml", junit.junit_xml(report, found))
    write_file(output / "summary.md", junit.markdown_summary("The conformance guard", report, found, notes))
    for note in notes:
        click.echo(note)
    console.print_findings(found, run.verbose, report)
    sys.exit(1 if found else 0)


@click.command(cls=Command)
@run_options
@reports_option
@click.option(
    "--tiers",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the derived tiers to this file.",
)
def accept(reports: Path, tiers: Path | None, **options: Any) -> None:
    """Show how a run differs from the baseline, and make it the baseline. A failing run is refused."""
    run = Run(**options)
    if tiers is not None and run.target is not None:
        raise HarnessError("--tiers records Indicatrix's own tiers, so it cannot go with another subject.")
    report, _ = run.perform()
    if found := [*findings(report), *regressions.unrecorded_findings(report)]:
        console.print_findings(found, run.verbose, report)
        click.echo("The baseline has not moved: a failing run cannot be accepted.")
        sys.exit(1)
    baseline = (
        read_baseline(reports) if (reports / BASELINE).exists() else Baseline(report.subject.name, {}, {})
    )
    changes = [f"- {finding}" for finding in regressions.regressions(baseline, report)]
    changes += [f"+ {note}" for note in regressions.additions(baseline, report)]
    click.echo("\n".join(changes) or "Nothing differs from the baseline beyond rounding.")
    write_json(reports / BASELINE, baseline_of(report))
    page.write_reports(report, reports)
    if tiers is not None:
        write_json(tiers, _tiers_of(report))
    click.echo(f"Accepted. Commit {reports}{f' and {tiers}' if tiers else ''}.")
