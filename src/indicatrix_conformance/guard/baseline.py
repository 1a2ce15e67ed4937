"""What the guard keeps of an accepted run. It omits whether references were live, so that cannot matter."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

from indicatrix_conformance.report.model import STATISTICAL, Branch, Comparison, Grade, Report, Status, Value
from indicatrix_conformance.storage import HarnessError, optional, read_json

BASELINE = "baseline.json"


class AcceptedComparison(NamedTuple):
    """One comparison. `values` are the numbers by which a change in a known divergence is detected."""

    status: Status
    error: float | None
    tolerance: float
    floor: float = 1.0
    banded: bool = False
    divergence: str = ""
    values: tuple[Value | None, ...] = ()


class AcceptedBehaviour(NamedTuple):
    status: Status
    limit: float


@dataclass(frozen=True)
class AcceptedMeasure(Grade):
    """One measure's behaviour checks by name, and its comparisons by `Comparison.key`."""

    behaviours: dict[str, AcceptedBehaviour]
    comparisons: dict[str, AcceptedComparison]


@dataclass(frozen=True)
class Baseline:
    """The content of baseline.json: the subject's name, each fixture's hash, and each measure's results.

    `upgraded_from` is the older format that it was read from, whose tiers followed other rules.
    `unreached` are the branches that no case reached, or None if that was not measured.
    """

    FORMAT: ClassVar[int] = 2

    subject: str
    fixtures: dict[str, str]
    measures: dict[str, AcceptedMeasure]
    upgraded_from: int | None = optional(None)
    unreached: tuple[Branch, ...] | None = optional(None)

    def upgrade(self, old_format: int) -> Self:
        measures = {
            name: replace(
                each, comparisons={key: _upgraded(key, row) for key, row in each.comparisons.items()}
            )
            for name, each in self.measures.items()
        }
        return replace(self, measures=measures, upgraded_from=old_format)


def _upgraded(key: str, row: AcceptedComparison) -> AcceptedComparison:
    """Format 1 said "agrees" under a band, and worked some errors out from other numbers than those shown."""
    if row.banded and row.status == Status.AGREES:
        # Of the banded comparisons, only the statistical ones were kept without an error.
        return row._replace(
            status=Status.WITHIN_BAND if row.error is None else Status.WITHIN_TIES, error=None
        )
    if len(row.values) == 1 and (row.banded or key.endswith(("diagram", "boundary", "vertices", "edges"))):
        return row._replace(values=())
    return row


def baseline_of(report: Report) -> Baseline:
    measures = {
        measure: AcceptedMeasure(
            result.tier,
            result.approximate,
            {each.name: AcceptedBehaviour(each.status, each.limit) for each in result.behaviours},
            {row.key: _accepted(row, report) for row in result.comparisons},
            partial=result.partial,
        )
        for measure, result in report.results.items()
    }
    hashes = {name: each.sha256 for name, each in report.fixtures.items()}
    unreached = tuple(report.coverage.unreached) if report.coverage else None
    return Baseline(report.subject.name, hashes, measures, report.upgraded_from, unreached)


def _accepted(row: Comparison, report: Report) -> AcceptedComparison:
    statistical = STATISTICAL in row.marks
    # Two digits are enough to see an error grow, and keep the last bits out of the file's history.
    # Under a band the error varies with the seeds or the processor, so it is not kept.
    error = None if row.error is None or row.band is not None else float(f"{row.error:.1e}")
    values: tuple[Value | None, ...] = ()
    if row.status == Status.KNOWN and not statistical:
        shown = [(each.name, each.fixture, each.setting, each.quantity) for each in report.divergences]
        # Rounding can decide which element of an array is worst, so for an array the error is kept instead.
        if row.blame == "subject":
            values = (row.subject if row.at is None else row.error,)
        # A reference's values are kept only on the ledger's own input. On others they may depend on an
        # unstable sort.
        elif (row.divergence, row.fixture, row.setting, row.quantity) in shown:
            values = row.subject, row.expected
    banded = row.band is not None
    return AcceptedComparison(row.status, error, row.tolerance, row.floor, banded, row.divergence, values)


def read_baseline(folder: Path) -> Baseline:
    if not (path := folder / BASELINE).exists():
        raise HarnessError(f"{path} does not exist. Run `accept` once, and commit what it writes.")
    return read_json(path, Baseline, "a conformance baseline. Name the folder that `accept` wrote")
