"""`indicatrix baseline` and `indicatrix check`."""

from pathlib import Path
from typing import Any

import click

from indicatrix.cli import options
from indicatrix.cli.call import Call
from indicatrix.cli.program import FAILED_CHECK, emit
from indicatrix.model.wording import on_command_line

DEFAULT_FILE = "indicatrix-baseline.json"


@click.command(epilog=options.FILES_HELP)
@click.argument("data")
@click.argument("layouts", metavar="LAYOUT...", nargs=-1, required=True)
@click.option(
    "-o", "--output", type=options.OUTPUT, default=DEFAULT_FILE, show_default=True, help="The baseline."
)
@options.labels
@click.option(
    "--false-alarm",
    type=float,
    metavar="CHANCE",
    help="The intended chance that a layout like these fails anywhere. Default: 0.01.",
)
@click.option(
    "--tolerance",
    type=float,
    metavar="FRACTION",
    help="A shortfall that always passes, as a fraction of the accepted mean. With it, one layout is enough.",
)
@options.scoring
@options.running
@options.reading
def baseline(data: str, layouts: tuple[str, ...], output: Path, **shared: Any) -> None:
    """Store the scores of accepted layouts, such as ten seeds."""
    import indicatrix
    from indicatrix.model.phrases import counted
    from indicatrix.results.score_table import by_reason

    call = Call(shared)
    measures = call.measures()
    loaded = call.load(data, layouts, [output])
    rule = {name: shared[name] for name in ("false_alarm", "tolerance") if shared[name] is not None}
    with call.keywords(loaded) as keywords:
        accepted = indicatrix.baseline(
            loaded.data, loaded.layouts, loaded.labels, measures, **rule, **keywords
        )
    accepted.save(output)
    classes = f"and for {counted(len(accepted.class_sizes), 'class')}" if accepted.class_sizes else "only"
    scope = f"{counted(len(accepted.measures), 'measure')} of {counted(accepted.n_layouts, 'layout')}"
    click.echo(f"Wrote {output}: {scope}, overall {classes}.")
    for note in by_reason("Not watching", accepted.skipped.items()):
        click.echo(on_command_line(note))


@click.command(epilog=options.FILES_HELP)
@click.argument("data")
@click.argument("layout")
@click.option(
    "-b",
    "--baseline",
    "path",
    metavar="FILE",
    default=DEFAULT_FILE,
    show_default=True,
    help="What `indicatrix baseline` wrote. It sets the measures and their options.",
)
@options.labels
@options.as_json
@options.running
@options.reading
def check(data: str, layout: str, path: str, as_json: bool, **shared: Any) -> None:
    """Exit 1 if a layout is worse than the baseline allows.

    Each measure is checked overall and for each class.
    """
    import indicatrix
    from indicatrix.storage import json_text

    accepted = indicatrix.load_baseline(path)
    call = Call(shared | {"metric": accepted.keywords["metric"]}, vouched_for=("data", "labels"))
    loaded = call.load(data, [layout])
    (points,) = loaded.layouts.values()
    with call.keywords(loaded) as keywords:
        verdict = indicatrix.check(loaded.data, points, loaded.labels, baseline=accepted, **keywords)
    if as_json:
        emit(json_text(verdict.to_dict(), indent=2))
    else:
        click.echo(repr(verdict))
    click.get_current_context().exit(0 if verdict else FAILED_CHECK)
