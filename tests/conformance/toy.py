"""A world with two measures, small enough to break on purpose in every test of the harness."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from indicatrix_conformance import Answer, Description
from indicatrix_conformance.checks.verification import verify
from indicatrix_conformance.entries import Case, Divergence, Entry, Reference, Witness, cases
from indicatrix_conformance.fixtures import Fixture
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.transport.connection import connect
from indicatrix_conformance.transport.recordings import record_reference
from indicatrix_conformance.transport.sources import Source
from indicatrix_conformance.transport.subjects import Subject

COMMON = {
    "family": "toys",
    "summary": "A toy.",
    "formula": "x < y",
    "citation": "None.",
    "chance": "closed form",
    "needs": ["data", "layout"],
    "tier": 1,
}
FACTS = {
    "stress": COMMON
    | {"direction": "lower", "range": [0, "inf"], "local_kind": "share", "scale_dependent": True},
    "qnx": COMMON | {"direction": "higher", "range": [0, 1], "local_kind": "mean"},
}


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


def compute(request):
    h, g = distances(request.data), distances(request.layout)
    n = len(h)
    if not h.any() or not g.any():
        return Answer(refused="all points are at one spot")
    if request.measure == "stress":
        errors = ((h - g) ** 2).sum(axis=1)
        shares = errors / errors.sum() if errors.any() else np.full(n, 1 / n)
        return Answer(np.sqrt(errors.sum() / (h**2).sum()), shares)
    k = request.options["k"]
    if k >= n:
        return Answer(refused="k is too large")
    near = [(d - np.eye(n)).argsort(kind="stable").argsort() <= k for d in (h, g)]
    local = ((near[0] & near[1]).sum(axis=1) - 1) / k
    return Answer(local.mean(), local, chance=k / (n - 1))


@dataclass
class Toy:
    """The right implementation, unless `twist(request, answer)` changes its answers."""

    twist: object = None
    name: str = "toy"
    version: str = "1"
    supports: tuple = ("*",)
    measures: tuple = tuple(FACTS)
    precision: str = "float64"

    def describe(self):
        return Description(self.name, self.version, self.measures, self.supports, self.precision)

    def compute(self, request):
        answer = compute(request)
        return (self.twist and self.twist(request, answer)) or answer


def shifted(measure, amount, points=None):
    """A twist that moves one measure's value, on every input or on those of one size."""

    def twist(request, answer):
        if request.measure == measure and answer.value is not None and points in (None, len(request.data)):
            return replace(answer, value=answer.value + amount)

    return twist


def _fixtures():
    generator = np.random.default_rng(1)
    for name, n in (("small", 20), ("medium", 30), ("large", 40)):
        data = generator.standard_normal((n, 3)) * [3, 2, 0.3]
        yield Fixture(name, data, data[:, :2], np.arange(n) % 2, catches="toys", real=name == "large")
    # h = (3, 4, 1) and g = (3, 8, 5), so stress is the root of 32/26.
    yield Fixture("three", np.array([[0.0], [3], [4]]), np.array([[0.0], [3], [8]]), catches="toys")
    yield Fixture("spot", np.array([[0.0], [3], [4], [9]]), np.zeros((4, 1)), catches="toys")


def _entry(measure, exempt, ideal, **options):
    listed = cases("small", "medium", "large", "spot", **options)
    witnesses = [Witness("naive", listed, ("value", "local", "chance")), Witness("peer", listed)]
    return Entry(measure, witnesses, Case("large", options), exempt, ideal)


def peer_fault(request, answer):
    if request.measure == "stress" and len(request.data) == 3:
        return Answer(0.5)


DIVERGENCE = Divergence(
    "peer_on_three",
    "peer",
    "stress",
    Case("three"),
    0.5,
    "It is wrong.",
    lambda _: (32 / 26) ** 0.5,
    "by hand",
)


@dataclass
class World:
    folder: Path
    subject: Toy = field(default_factory=Toy)
    live: dict = field(default_factory=lambda: {"naive": Toy(), "peer": Toy(peer_fault)})
    complete: bool = True

    def __post_init__(self):
        entries = {
            "stress": _entry("stress", {"layout_scale": "It has units.", "chance": "None is given."}, 0.0),
            "qnx": _entry("qnx", {}, 1.0, k=3),
        }
        references = {name: Reference(name, name, "none:none", "1") for name in self.live}
        fixtures = {fixture.name: fixture for fixture in _fixtures()}
        self.inventory = Inventory(references, entries, [DIVERGENCE], fixtures, self.folder / "recordings")

    def edit(self, measure, **changes):
        entries = dict(self.inventory.entries)
        entries[measure] = replace(entries[measure], **changes)
        self.inventory = replace(self.inventory, entries=entries)

    def edit_witness(self, measure, reference, **changes):
        witnesses = self.inventory.entries[measure].witnesses
        self.edit(
            measure, witnesses=[replace(w, **changes) if w.reference == reference else w for w in witnesses]
        )

    def edit_fixture(self, name, **changes):
        fixtures = {**self.inventory.fixtures, name: replace(self.inventory.fixtures[name], **changes)}
        self.inventory = replace(self.inventory, fixtures=fixtures)

    def record(self):
        for name, toy in self.live.items():
            list(record_reference(self.inventory, name, connect(toy), list(self.inventory.entries)))

    def sources(self):
        return {
            name: Source(self.inventory, reference, connect(self.live[name]) if name in self.live else None)
            for name, reference in self.inventory.references.items()
        }

    def opened(self):
        oracle = None if self.complete else connect(Toy()).ask
        return Subject(self.subject.describe(), connect(self.subject).ask, FACTS, self.complete, oracle)

    def run(self, **options):
        return verify(self.inventory, self.opened(), self.sources(), **options)


def rows(report, measure, **wanted):
    comparisons = report.measures[measure].comparisons
    return [row for row in comparisons if all(getattr(row, name) == value for name, value in wanted.items())]
