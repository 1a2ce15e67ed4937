"""Tries one mutant: the verification until it fails, then the probes, then a test that is named for it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pytest

from indicatrix_conformance.protocol import ARRAYS, SCALARS, Answer, Failure, Reply
from tools.numerical_code import NumericalCode
from tools.source_mutants.child import Died, Stopwatch, in_child, plant
from tools.source_mutants.dependents import Dependents
from tools.source_mutants.edits import Mutant
from tools.source_mutants.survey import ON_IMPORT, OVERHEAD_SECONDS, Survey
from tools.source_mutants.tasks import BEHAVIOUR, PROBE, Verification, behaviour_of

DISAGREED, RAISED, CRASHED, TIMED_OUT = CAUGHT = ("disagreed", "raised", "crashed", "timed out")
SURVIVED, INVALID = "survived", "does not compile"

# A smaller change, relative to the largest value of its quantity, is rounding.
NOTICEABLE = 1e-9
# A task has timed out after this many seconds, plus so many times what it takes on the unedited code.
LEAST_PATIENCE, PATIENCE = 5.0, 20.0
TEST_SECONDS = 120.0
# A survivor that is known to change an answer gets this many times the usual allowance.
LONGER_IF_CHANGED = 10


@dataclass(frozen=True)
class Result:
    """What became of a mutant.

    `by` is the task that caught it, and `changes` the first on which an answer changed. `passed` are the
    tasks that it has come through, and `untried` counts the verification's other tasks that reach it.
    """

    outcome: str = SURVIVED
    by: str = ""
    detail: str = ""
    changes: str = ""
    failed_test: str = ""
    untried: int = 0
    passed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Trials:
    """`seconds` is the allowance for one mutant's verification, as timed on the unedited code."""

    code: NumericalCode
    verification: Verification
    survey: Survey
    dependents: Dependents
    seconds: float = math.inf

    def run(self, mutant: Mutant, result: Result) -> Result:
        """Carry a mutant's result on, through the tasks that it has not yet passed."""
        if result.outcome != SURVIVED and result.by not in (ON_IMPORT, *self.survey.tasks):
            result = Result()
        reaching = self.survey.tasks_for(mutant, self.dependents)
        probes = [name for name in reaching if self.survey.tasks[name].kind == PROBE]
        checks = [name for name in reaching if self.survey.tasks[name].kind != PROBE]
        if not result.changes:
            result = self._carry_on(mutant, result, self._within(checks, 1) + self._within(probes, 0.5))
        if result.changes:
            result = self._carry_on(mutant, result, self._within(checks, LONGER_IF_CHANGED))
        if result.outcome != SURVIVED:
            return replace(result, passed=[], untried=0)
        return replace(result, untried=len({*checks} - {*result.passed}))

    def fails_test(self, mutant: Mutant, test: str) -> bool:
        def work() -> Iterator[bool]:
            self._plant(mutant)
            Stopwatch().start(TEST_SECONDS)
            yield pytest.main(["-x", "-q", "-p", "no:cacheprovider", test]) == pytest.ExitCode.TESTS_FAILED

        try:
            return all(in_child(work))
        except Died:
            return True

    def _within(self, names: list[str], allowances: float) -> list[str]:
        spent = np.cumsum([self.survey.seen[name].seconds + OVERHEAD_SECONDS for name in names])
        return names[: 1 + np.searchsorted(spent, allowances * self.seconds)]

    def _carry_on(self, mutant: Mutant, result: Result, names: list[str]) -> Result:
        passed = set(result.passed)
        if result.outcome != SURVIVED or not (names := [name for name in names if name not in passed]):
            return result
        running = ON_IMPORT
        try:
            for step in in_child(partial(self._try, mutant, result, names)):
                running, result = (step, result) if isinstance(step, str) else (running, step)
        except Died as death:
            if running != ON_IMPORT and self.survey.tasks[running].kind == PROBE:
                return replace(result, changes=running)
            return Result(TIMED_OUT if death.timed_out else CRASHED, running, str(death), running)
        return result

    def _plant(self, mutant: Mutant) -> None:
        path = self.code.package / mutant.file
        plant(path, mutant.applied_to(path.read_text("utf-8")), self.dependents.affected_by(mutant))

    def _try(self, mutant: Mutant, result: Result, names: list[str]) -> Iterator[str | Result]:
        """In the child: yield each task's name before it starts, and the result as it grows."""
        self._plant(mutant)
        run = _Run(self.verification, self.survey, result)
        checks = [name for name in names if self.survey.tasks[name].kind != PROBE]
        try:
            run.stopwatch.start(TEST_SECONDS)
            self.verification.implementation.describe()
            yield from run.verify(checks)
            yield run.result
            yield from run.probe(names[len(checks) :])
            yield run.result
        except _Caught as caught:
            yield caught.args[0]


class _Caught(Exception):
    """Carries the final `Result`."""


class _Run:
    """One mutant's way through some tasks. The harness judges only the replies that differ."""

    def __init__(self, verification: Verification, survey: Survey, result: Result) -> None:
        self.verification, self.survey, self.result = verification, survey, result
        self.stopwatch = Stopwatch()
        self.differing: dict[str, dict[str, Reply]] = defaultdict(dict)

    def verify(self, names: list[str]) -> Iterator[str]:
        last: dict[str, str] = {}
        for name in names:
            yield name
            measure = self.survey.tasks[name].measure
            if self.survey.tasks[name].kind == BEHAVIOUR:
                self._judge(self.verification.failed_behaviour, name)
                continue
            replies, change = self._ask(name)
            if change:
                self.differing[measure] |= replies
                last[measure] = name
            # Judging takes longer than most cases, so changes in the last bits wait until the end.
            if change > NOTICEABLE:
                self._judge(self.verification.failed_comparison, name, replies)
        for name in last.values():
            yield name
            self._judge(self.verification.failed_comparison, name)
            self._judge(self.verification.failed_behaviour, name)
        self.result = replace(self.result, passed=self.result.passed + names)

    def probe(self, names: list[str]) -> Iterator[str]:
        for name in names:
            if not self.result.changes:
                yield name
                self._ask(name)
                self.result.passed.append(name)

    def _ask(self, name: str) -> tuple[dict[str, Reply], float]:
        seen, requests = self.survey.seen[name], self.survey.tasks[name].requests
        self.stopwatch.start(LEAST_PATIENCE + PATIENCE * seen.seconds)
        replies = {label: self.verification.ask(request) for label, request in requests.items()}
        change = max(change_between(seen.replies[label], reply) for label, reply in replies.items())
        if change > NOTICEABLE and not self.result.changes:
            self.result = replace(self.result, changes=name, detail=f"by {change:.2g}")
        return replies, change

    def _judge(
        self,
        failure_of: Callable[[str, dict[str, Reply]], str],
        name: str,
        fresh: dict[str, Reply] | None = None,
    ) -> None:
        measure = self.survey.tasks[name].measure
        self.stopwatch.start(2 * LEAST_PATIENCE + PATIENCE * self.survey.seen[behaviour_of(measure)].seconds)
        if failure := failure_of(measure, self.survey.replies(measure) | self.differing[measure]):
            raised = [each.message for each in (fresh or {}).values() if isinstance(each, Failure)]
            outcome = INVALID if "TypingError" in f"{failure}{raised}" else RAISED if raised else DISAGREED
            raise _Caught(Result(outcome, name, failure[:300], self.result.changes or name))


def change_between(before: Reply, after: Reply) -> float:
    """The greatest change in any quantity, relative to its largest value or to 1. Wordings do not count."""
    if not (isinstance(before, Answer) and isinstance(after, Answer)):
        return 0.0 if type(before) is type(after) else math.inf
    greatest = 0.0
    for name in {*SCALARS, *ARRAYS, *before.extras, *after.extras}:
        old, new = before.quantity(name), after.quantity(name)
        if old is None or new is None or old.shape != new.shape:
            greatest = greatest if old is new else math.inf
        elif (moved := (old != new) & ~(np.isnan(old) & np.isnan(new))).any():
            scale = np.abs(old[np.isfinite(old)]).max(initial=1.0)
            greatest = max(
                greatest, np.nan_to_num(np.abs(old[moved] - new[moved]) / scale, nan=math.inf).max()
            )
    return float(greatest)
