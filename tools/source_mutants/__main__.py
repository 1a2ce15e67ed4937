"""`python -m tools.source_mutants`, which `nox -s source_mutants` runs."""

import importlib
import sys
from contextlib import suppress
from pathlib import Path

import click

from indicatrix_conformance.cli.options import Command, measure_filter
from indicatrix_conformance.inventory import load_inventory, matching
from indicatrix_conformance.transport.subjects import INDICATRIX as SUBJECT
from tools.numerical_code import INDICATRIX
from tools.source_mutants.campaign import Campaign
from tools.source_mutants.edits import mutants_of, shuffled
from tools.source_mutants.survivors import SURVIVORS, complaint, read_excuses, score
from tools.source_mutants.tasks import Verification

# The subject imports these only when it needs them, which each mutant would do again.
SLOW_IMPORTS = ("scipy.sparse", "scipy.spatial", "sklearn.cluster", "pandas", "distributed")


@click.command(cls=Command, context_settings={"show_default": True})
@click.option("--seed", default=0, help="Chooses the sample.")
@click.option("--count", type=click.IntRange(1), default=300, help="The size of the sample.")
@click.option("--file", "files", multiple=True, help="Only this file, such as 'spaces/*'. Repeatable.")
@measure_filter
@click.option("--name", default="", help="Only the mutants whose name holds this text.")
@click.option(
    "--shard", type=(int, int), default=(1, 1), metavar="I N", help="Only part I of N of the sample."
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=5.0,
    help="How much of the verification a mutant gets while it has changed no answer. 'inf' is all of it.",
)
def main(
    seed: int,
    count: int,
    files: tuple[str, ...],
    measures: tuple[str, ...],
    name: str,
    shard: tuple[int, int],
    seconds: float,
) -> None:
    """Edit the numerical code, and fail unless every edit is caught or accounted for."""
    if not 1 <= shard[0] <= shard[1]:
        raise click.BadParameter("I must be from 1 to N.", param_hint="--shard")
    everything, excuses = mutants_of(INDICATRIX), read_excuses()
    chosen = matching("file", files, INDICATRIX.sources())
    pool = [mutant for mutant in everything if mutant.file in chosen and name in mutant.name]
    if not (sample := shuffled(pool, seed)[shard[0] - 1 : count : shard[1]]):
        raise click.UsageError("These options select no mutant.")
    click.echo(f"Trying {len(sample)} of {len(pool):,} mutants. The first run on new code surveys it first.")
    for module in SLOW_IMPORTS:
        with suppress(ImportError):
            importlib.import_module(module)
    campaign = Campaign(
        INDICATRIX, Verification(load_inventory().select(measures), SUBJECT), Path("build"), seconds
    )
    results = {}
    for mutant in sample:
        results[mutant.name] = campaign.result(mutant, excuses.get(mutant.name))
        click.echo(f"{len(results):4} {results[mutant.name].outcome:16} {mutant.name}")
    owed = {each: complaint(result, excuses.get(each)) for each, result in results.items()}
    gone = sorted(excuses.keys() - {mutant.name for mutant in everything})
    owed |= dict.fromkeys(gone, f"is listed in {SURVIVORS.name}, but the code has no such place")
    problems = [f"\n{each}\n    {text}." for each, text in owed.items() if text]
    click.echo("\n".join([*problems, "", *score(results, excuses)]))
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    main()
