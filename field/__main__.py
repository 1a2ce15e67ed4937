"""`python -m field run` makes the table, and `python -m field publish` its pages."""

import sys
from pathlib import Path

import click

from field import page
from field.implementations import IMPLEMENTATIONS
from field.judging import Suite
from field.table import read_table
from indicatrix_conformance.cli.options import FOLDER, Command
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.protocol import Unavailable
from indicatrix_conformance.transport.subjects import open_subject

reports_option = click.option(
    "--reports", type=FOLDER, default="reports", show_default=True, help="The folder of field.json."
)


@click.group()
def main() -> None:
    """The table of the field."""


@main.command(cls=Command)
@click.argument("names", nargs=-1, type=click.Choice(list(IMPLEMENTATIONS)), metavar="[NAME]...")
@click.option("--replay", is_flag=True, help="Run nothing, and judge the recordings.")
@click.option("--resume", is_flag=True, help="Ask only the cases that are not recorded yet.")
@reports_option
def run(names: tuple[str, ...], replay: bool, resume: bool, reports: Path) -> None:
    """Run and record the implementations, or those named, and write field.json and field.md.

    Any other, and any that is not installed, is judged by its recording. The exit status is 1 if one that
    was named could not run, or if one has no recording. Their faults do not affect it.
    """
    if replay and (names or resume):
        raise click.UsageError("--replay runs nothing, so it takes neither names nor --resume.")
    columns, failed = [], False
    with open_subject() as own:
        suite = Suite(load_inventory(), own)
        for name, implementation in IMPLEMENTATIONS.items():
            column, source = None, "replayed"
            if not replay and name in (names or IMPLEMENTATIONS):
                try:
                    column, source = suite.run(implementation, resume), "live"
                except Unavailable as error:
                    source, failed = f"replayed, as {error}", failed or bool(names)
            column = column or suite.replay(implementation)
            click.echo(f"{column.title} {column.version} ({source})\n    {page.summary(column)}")
            failed |= not column.cells
            columns.append(column)
        page.write_reports(suite.table(columns), reports)
    click.echo(f"Wrote {reports / 'field'}.json and .md.")
    sys.exit(int(failed))


@main.command(cls=Command)
@click.argument("site", type=FOLDER)
@reports_option
def publish(site: Path, reports: Path) -> None:
    """Write the pages to SITE/field, from field.json alone."""
    page.write_site(read_table(reports / page.TABLE), site / "field")
    click.echo(f"Wrote {site / 'field' / 'index.html'}.")


if __name__ == "__main__":
    main()
