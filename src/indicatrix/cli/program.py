"""How a command ends: one message and an exit status, and no traceback for anything a user can cause."""

import atexit
import gc
import io
import os
import re
import sys
from dataclasses import replace
from importlib import import_module
from typing import Any

import click

from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.model.table import Table

FAILED_CHECK = 1
# What a shell reports for SIGINT and SIGPIPE. Click's own choice, 1, would read as a failed check.
INTERRUPTED = 130
BROKEN_PIPE = 141
OBJECTS_BETWEEN_COLLECTIONS = 200_000

# The library's messages name Python keywords. A path such as seed=1.csv is not one.
_KEYWORD = re.compile(
    r"(?<!\S)(metric|order|k|sample|seed|shuffles|workers|align|false_alarm|tolerance)="
    r"""(?:(["'])([\w-]*)\2|(-?\d+(?:\.\d+)?))?(?![\w/]|\.\w)"""
)
_PHRASES = {
    "ignore_labels=[None]": "--ignore-missing-labels (--keep-label makes a class of one such as NA)",
    "ignore_labels=": "--ignore-label",
    "it needs labels, and none were given": "it needs labels, so pass --labels",
    " (on the command line, --shuffles)": "",
    ", a metric of scipy": ", or a metric of scipy",
    ", or a function of two rows": "",
}
_KEYWORD_LIST = re.compile(r"The keywords are: [\w, ]+\.")


class BadInput(click.ClickException):
    exit_code = 2


def in_option_terms(message: str) -> str:
    """`metric="cosine"` becomes `--metric cosine`."""
    for phrase, option in _PHRASES.items():
        message = message.replace(phrase, option)
    message = _KEYWORD_LIST.sub("`indicatrix measures NAME` lists a measure's options.", message)
    return _KEYWORD.sub(lambda m: f"--{m[1].replace('_', '-')} {m[3] or m[4] or ''}".strip(), message)


def show(table: Table) -> None:
    click.echo(replace(table, notes=tuple(map(in_option_terms, table.notes))).text())


def emit(text: str) -> None:
    """Print a document, in UTF-8 whatever the locale."""
    click.echo(text.rstrip("\n").encode(errors="replace"))


class Program(click.Group):
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        # Numba loads a great many objects that last as long as the process. Searching them for garbage,
        # as they load and again at exit, is a good part of a short run.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        return super().__call__(*arguments, **keywords)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except (InputError, UndefinedError) as error:
            raise BadInput(in_option_terms(str(error))) from None
        except MemoryError as error:
            raise BadInput(
                f"There is not enough memory ({error}). Try --sample, or fewer measures."
            ) from None
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            # Python flushes both streams as it exits, and would complain again.
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            ctx.exit(BROKEN_PIPE)


class Borrowed(click.Command):
    """Another package's command, imported only when it is run."""

    def __init__(self, name: str, module: str, summary: str) -> None:
        super().__init__(name, help=summary)
        self.module = module

    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        return getattr(import_module(self.module), str(self.name)).make_context(*arguments, **keywords)
