"""Properties that a measure must show, whatever any reference says."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from indicatrix_conformance.checks.comparison import NOT_RUN, UNSUPPORTED
from indicatrix_conformance.checks.contract import contract_breach, range_breach
from indicatrix_conformance.difference import Unfit, difference
from indicatrix_conformance.entries import Entry
from indicatrix_conformance.protocol import Answer, Array, Ask, Failure, Json, Reply, Request
from indicatrix_conformance.transport.questions import Question

HOLDS = "holds"
FAILS = "fails"
EXEMPT = "exempt"

CLAIMS = {
    "range": "Every value lies in the declared range",
    "contract": "Per-point values combine to the score as their kind says",
    "row_order": "Shuffling the rows changes nothing",
    "rigid_motion": "Rotating, reflecting and moving either space changes nothing",
    "far_origin": "Moving both spaces far from the origin changes nothing",
    "joint_scale": "Scaling both spaces alike changes nothing",
    "layout_scale": "Scaling the layout alone changes nothing",
    "renamed_labels": "Renaming the classes changes nothing",
    "identity": "A layout equal to its data is best",
    "noise": "Noise in the layout makes the score worse",
    "chance": "The declared chance level matches shuffled layouts",
}
INVARIANCES = ("rigid_motion", "far_origin", "joint_scale", "layout_scale", "renamed_labels")

LARGEST_SHUFFLED = 200
SHUFFLES = 60
STANDARD_ERRORS = 5.0
# Not a power of two, by which any float computation would scale exactly.
FACTOR = 3.7


class Behaviour(NamedTuple):
    name: str
    status: str
    detail: str
    divergence: str = ""


class Broken(Exception):
    """The property does not hold."""


class Untestable(Exception):
    """The subject does not offer what the check needs."""


class NotRun(Exception):
    """The subject could not be asked here."""


@dataclass(frozen=True)
class Examination:
    """The checks of one measure. Each returns what it saw, or raises `Broken`."""

    entry: Entry
    facts: Json
    ask: Ask
    probe: Request
    questions: Mapping[str, Question]
    replies: Mapping[str, Reply]
    complete: bool

    def results(self) -> Iterator[Behaviour]:
        for name in CLAIMS:
            if reason := self.entry.exempt.get(name) or self._inapplicable(name):
                yield self._exemption(name, reason)
                continue
            result = self._run(name)
            if name == "layout_scale" and result.status == HOLDS and self.facts.get("scale_dependent"):
                result = Behaviour(name, FAILS, "it is declared to depend on scale, but does not")
            yield result

    def _run(self, name: str) -> Behaviour:
        try:
            return Behaviour(name, HOLDS, getattr(self, name)())
        except (Broken, Unfit) as error:
            return Behaviour(name, FAILS, str(error))
        except NotRun as error:
            return Behaviour(name, NOT_RUN, str(error))
        except Untestable as error:
            return Behaviour(name, FAILS if self.complete else UNSUPPORTED, str(error))

    def _inapplicable(self, name: str) -> str:
        if name == "renamed_labels" and "labels" not in self.facts["needs"]:
            return "It reads no labels."
        if name == "identity" and "data" not in self.facts["needs"]:
            return "It does not read the data."
        if name in ("identity", "noise") and self.facts["direction"] == "none":
            return "It describes a layout: no value is better than another."
        return ""

    def _exemption(self, name: str, reason: str) -> Behaviour:
        """An exemption from an invariance is itself a claim, so it fails once it is no longer true."""
        if self.complete and name in INVARIANCES and not self._inapplicable(name):
            if self._run(name).status == HOLDS:
                return Behaviour(name, FAILS, f"it holds on {self._where}, so the exemption is stale")
            if name == "layout_scale" and not self.facts.get("scale_dependent"):
                return Behaviour(name, FAILS, "it depends on the layout's scale, but does not declare so")
        return Behaviour(name, EXEMPT, reason)

    def range(self) -> str:
        return self._on_every_answer(lambda answer, _: range_breach(answer, self.facts))

    def contract(self) -> str:
        if not self.complete and all(answer.local is None for _, answer in self._answers()):
            raise Untestable("it gives no per-point values")
        kind = self.facts["local_kind"]
        return self._on_every_answer(lambda answer, size: contract_breach(answer, kind, size, self.complete))

    def row_order(self) -> str:
        requests = {self._where: self.probe}
        for label, _ in self._answers():
            case, request = self.questions[label]
            if len(request.layout) <= LARGEST_SHUFFLED:
                requests.setdefault(case.fixture, request)
        checked = 0
        for fixture, asked in requests.items():
            request = replace(asked.without_option("order"), want=("local", "value"))
            rows = np.random.default_rng(0).permutation(len(request.layout))
            try:
                before, after = self._answer(request, fixture), self._answer(request.with_rows(rows), fixture)
            except Untestable:
                continue
            self._same(after.value, before.value, f"on {fixture} with its rows shuffled")
            # Elsewhere identical points may trade their values.
            if asked is self.probe and before.local is not None and len(before.local) == len(rows):
                self._same(after.local, before.local[rows], f"per point on {fixture} with its rows shuffled")
            checked += 1
        if not checked:
            raise Untestable("it depends on an order of the rows that the subject does not offer")
        return f"on {checked} fixture{'s' * (checked > 1)}"

    def rigid_motion(self) -> str:
        return self._unchanged(
            replace(self.probe, data=_moved(self.probe.data), layout=_moved(self.probe.layout))
        )

    def far_origin(self) -> str:
        (data, far_data), (layout, far_layout) = (
            _near_and_far(self.probe.data),
            _near_and_far(self.probe.layout),
        )
        near = self._value(replace(self.probe, data=data, layout=layout))
        far = self._value(replace(self.probe, data=far_data, layout=far_layout))
        self._same(far, near, f"on {self._where} moved far away")
        return f"on {self._where}"

    def joint_scale(self) -> str:
        return self._unchanged(
            replace(self.probe, data=FACTOR * self.probe.data, layout=FACTOR * self.probe.layout)
        )

    def layout_scale(self) -> str:
        return self._unchanged(replace(self.probe, layout=FACTOR * self.probe.layout))

    def renamed_labels(self) -> str:
        codes = np.unique(np.asarray(self.probe.labels), return_inverse=True)[1]
        return self._unchanged(replace(self.probe, labels=codes.max() - codes))

    def identity(self) -> str:
        perfect, usual = self._value(replace(self.probe, data=self.probe.layout)), self._value(self.probe)
        if self.entry.ideal is not None:
            self._same(perfect, self.entry.ideal, f"on {self._where} with the layout as its own data")
        if self._gain(perfect, usual) < -self.entry.rounding.limit:
            raise Broken(f"on {self._where} a perfect layout scores {perfect:.12g}, a real one {usual:.12g}")
        return f"{perfect:.4g}, against {usual:.4g} on {self._where}"

    def noise(self) -> str:
        layout = self.probe.layout
        noise = layout.std(axis=0) * np.random.default_rng(0).standard_normal(layout.shape)
        clean, *noisy = (
            self._value(replace(self.probe, layout=layout + size * noise)) for size in (0, 0.5, 2)
        )
        seen = (
            f"{clean:.4g} on {self._where}, then {noisy[0]:.4g} and {noisy[1]:.4g} with more and more noise"
        )
        # A score that counts whole points need not notice mild noise.
        if not (self._gain(clean, noisy[0]) >= 0 and self._gain(clean, noisy[1]) > 0):
            raise Broken(seen)
        return seen

    def chance(self) -> str:
        declared = self._answer(replace(self.probe, want=("chance", "value")), self._where)
        if declared.chance is None:
            raise Untestable("it declares no chance level")
        generator = np.random.default_rng(0)
        layouts = (generator.permutation(self.probe.layout) for _ in range(SHUFFLES))
        values = np.array([self._value(replace(self.probe, layout=layout)) for layout in layouts])
        if self.entry.chance_statistic == "median":
            low, centre, high = np.quantile(values, [0.25, 0.5, 0.75])
            spread = 0.93 * (high - low)  # the median's spread, from the quartiles of a normal distribution
        else:
            centre, spread = values.mean(), values.std(ddof=1)
        stderr = math.hypot(spread / math.sqrt(SHUFFLES), declared.chance_stderr or 0.0)
        band = STANDARD_ERRORS * stderr + self.entry.rounding.limit
        measured = f"{centre:.4g} ± {band:.2g} over {SHUFFLES} shuffles of {self._where}"
        seen = f"{declared.chance:.4g} declared, {measured}"
        if not abs(declared.chance - centre) <= band:
            raise Broken(seen)
        return seen

    @property
    def _where(self) -> str:
        return self.entry.probe.fixture if self.entry.probe else ""

    def _answers(self) -> list[tuple[str, Answer]]:
        answers = ((label, reply) for label, reply in self.replies.items() if isinstance(reply, Answer))
        return [
            (label, answer)
            for label, answer in answers
            if answer.value is not None and not math.isnan(answer.value)
        ]

    def _on_every_answer(self, breach: Callable[[Answer, int], str]) -> str:
        answers = [(label, answer, self.questions[label].request) for label, answer in self._answers()]
        if not answers:
            answers = [(self._where, self._answer(self.probe, self._where), self.probe)]
        for label, answer, request in answers:
            if found := breach(answer, len(request.layout)):
                raise Broken(f"on {label}: {found}")
        return f"on {len(answers)} case{'s' * (len(answers) > 1)}"

    def _answer(self, request: Request, fixture: str) -> Answer:
        reply = self.ask(request)
        if isinstance(reply, Failure):
            trouble = {UNSUPPORTED: Untestable, NOT_RUN: NotRun}.get(reply.kind, Broken)
            raise trouble(f"on {fixture}: {reply.message}")
        if reply.value is None or math.isnan(reply.value):
            raise Broken(f"on {fixture} it gives no value. {reply.refused or ''}".strip())
        return reply

    def _value(self, request: Request) -> float:
        return float(np.asarray(self._answer(replace(request, want=("value",)), self._where).value))

    def _unchanged(self, changed: Request) -> str:
        self._same(self._value(changed), self._value(self.probe), f"on {self._where} after the change")
        return f"on {self._where}"

    def _same(self, found: object, expected: object, where: str) -> None:
        rounding = self.entry.rounding
        gap = difference("the result", np.asarray(found, float), np.asarray(expected, float), rounding.floor)
        if gap.error > rounding.limit:
            raise Broken(f"{where}: {gap.subject:.12g}, not {gap.expected:.12g}")

    def _gain(self, first: float, second: float) -> float:
        return first - second if self.facts["direction"] == "higher" else second - first


def _near_and_far(points: Array) -> tuple[Array, Array]:
    """The points rounded so that adding a million times their size is exact, and then with it added."""
    offset = np.ldexp(1.0, np.frexp(np.abs(points).max())[1] + 20)
    far = points + offset
    return far - offset, far


def _moved(points: Array) -> Array:
    generator = np.random.default_rng(0)
    turn = np.linalg.qr(generator.standard_normal((points.shape[1],) * 2))[0]
    turn[:, 0] *= -np.sign(np.linalg.det(turn))
    return points @ turn + points.std() * generator.standard_normal(points.shape[1])
