"""Starts an implementation: one from PyPI in a virtual environment of its own, any other as installed."""

import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from field.implementations import FOLDER, Implementation
from indicatrix_conformance import serve
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.protocol import Unavailable
from indicatrix_conformance.transport.connection import Connection, connect

CHECKOUT = FOLDER.parent
ENVIRONMENTS = CHECKOUT / ".nox" / "field"
# The first import compiles all of a large library, as the pins are installed uncompiled.
TIMEOUT = 600.0
# The environments hold only what is pinned. They read the protocol from the checkout, as it needs only NumPy.
SERVE = (
    f"import runpy, sys; sys.path.insert(0, 'src'); runpy.run_module({serve.__name__!r}, run_name='__main__')"
)


def pinned_python(name: str, pins: Path) -> Path:
    """Return the interpreter of an environment with these pins, installing them unless that is done."""
    folder = ENVIRONMENTS / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "pins.installed"
    if not stamp.exists() or stamp.read_text() != pins.read_text():
        venv.create(folder, clear=True, symlinks=os.name != "nt")
        pip = sys.executable, "-m", "pip", "--python", str(python)
        done = subprocess.run(
            [*pip, "install", "--no-compile", "-r", str(pins)], capture_output=True, text=True
        )
        if done.returncode:
            raise Unavailable(f"{pins.name} did not install: {done.stderr.strip().splitlines()[-1]}")
        stamp.write_text(pins.read_text())
    return python


@contextmanager
def started(implementation: Implementation, inventory: Inventory) -> Iterator[Connection]:
    """Start the pinned version, or raise `Unavailable`."""
    target = implementation.adapter or inventory.references[implementation.name].adapter
    if implementation.pins and isinstance(target, str):
        target = str(pinned_python(implementation.name, implementation.pins)), "-c", SERVE, target
    with connect(target, TIMEOUT, CHECKOUT) as connection:
        if (version := connection.describe().version) != implementation.version:
            raise Unavailable(f"version {version} is installed, but {implementation.version} is pinned")
        yield connection
