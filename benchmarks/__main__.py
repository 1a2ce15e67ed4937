"""python -m benchmarks [SUITE]..."""

import json
import os
import platform
import re
from importlib import metadata
from pathlib import Path

import click

from benchmarks import coverage, matrix, ours, page, targets
from indicatrix import MEASURES
from indicatrix.storage import write_file

RESULTS = Path("reports/benchmarks.json")
PAGE = Path("docs/benchmarks.md")
FORMAT = 1
SIZES = (200, 2_000, matrix.LARGE)
PACKAGES = ("numpy", "scipy", "numba", "zadu", "scikit-learn", "ripser")


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = ", ".join(f"{package} {metadata.version(package)}" for package in PACKAGES)
    cores = len(os.sched_getaffinity(0))
    model = processor[1] if processor else platform.machine()
    return f"{cores} cores of {model}; Python {platform.python_version()}, {versions}."


def _with_other_measures(rows, earlier, names):
    if earlier is None or earlier["machine"] != machine():
        raise click.ClickException("The report has no matrix from this machine. Run all of it first.")
    kept = [row for row in earlier["rows"] if row["work"] not in names]
    return sorted([*kept, *rows], key=lambda row: list(MEASURES).index(row["work"]))


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(list(page.TITLES)))
@click.option(
    "-m",
    "--measure",
    "names",
    multiple=True,
    type=click.Choice(list(MEASURES)),
    metavar="NAME",
    help="Only these rows of the matrix.",
)
@click.option("-n", "--size", "sizes", multiple=True, type=int, help="Only these sizes of the matrix.")
def main(suites, names, sizes):
    """Run suites, by default headline and interfaces. Without -n, the results go into the report."""
    runs = {
        "headline": targets.headline,
        "interfaces": targets.interfaces,
        "scale": targets.scale,
        "coverage": coverage.rows,
        "matrix": lambda: matrix.rows(names or list(MEASURES), sizes or SIZES),
    }
    ours.load_kernels()
    missed = False
    for suite in suites or (["matrix"] if names or sizes else ["headline", "interfaces"]):
        rows = []
        for row in runs[suite]():
            rows.append(row.as_json())
            click.echo(" | ".join(page.line(rows[-1])))
        missed |= any(row["met"] is False for row in rows)
        if not sizes:
            results = (
                json.loads(RESULTS.read_text("utf-8"))
                if RESULTS.exists()
                else {"format": FORMAT, "suites": {}}
            )
            if names and suite == "matrix":
                rows = _with_other_measures(rows, results["suites"].get(suite), names)
            results["suites"][suite] = {"machine": machine(), "rows": rows}
            write_file(RESULTS, json.dumps(results, allow_nan=False) + "\n")
            write_file(PAGE, page.render(results))
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
