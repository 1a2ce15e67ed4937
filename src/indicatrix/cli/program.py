"""How a command ends: one message and an exit status, and no traceback for anything a user can cause."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import Any, TextIO

import click

from indicatrix.model.errors import Refusal
from indicatrix.model.wording import on_command_line
from indicatrix.results.table import Table

FAILED_CHECK = 1
# What a shell reports for SIGINT and SIGPIPE. Click's own choice, 1, would read as a failed check.
INTERRUPTED = 130
BROKEN_PIPE = 141
OBJECTS_BETWEEN_COLLECTIONS = 200_000


class BadInput(click.ClickException):
    exit_code = 2


def show(table: Table) -> None:
    click.echo(replace(table, notes=tuple(map(on_command_line, table.notes))).text())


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

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        # Help and the version are printed before any command is invoked, so a full disk is caught out here.
        try:
            return super().main(*arguments, **keywords)
        except OSError as error:
            what = (
                "Reading or writing failed" if _flushes(sys.stdout) else "Standard output cannot be written"
            )
            where = f" ({error.filename})" if error.filename else ""
            with suppress(OSError):
                BadInput(f"{what}: {error.strerror or error}{where}.").show()
            _flushes(sys.stderr)
            sys.exit(BadInput.exit_code)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Refusal as error:
            raise BadInput(on_command_line(error.message)) from None
        except MemoryError as error:
            raise BadInput(
                f"There is not enough memory ({error}). Score fewer rows or fewer measures."
            ) from None
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _discard(sys.stdout)
            _discard(sys.stderr)
            ctx.exit(BROKEN_PIPE)


def _flushes(stream: TextIO) -> bool:
    try:
        stream.flush()
    except OSError:
        _discard(stream)
        return False
    return True


def _discard(stream: TextIO) -> None:
    """Python flushes the standard streams as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Borrowed(click.Command):
    """Another package's command, imported only when it is run."""

    def __init__(self, name: str, module: str, summary: str) -> None:
        super().__init__(name, help=summary)
        self.module = module

    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        return getattr(import_module(self.module), str(self.name)).make_context(*arguments, **keywords)
