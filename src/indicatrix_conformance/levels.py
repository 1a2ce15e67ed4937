"""The three levels at which a subject is judged, and the concerns that make up each."""

from enum import StrEnum
from typing import NamedTuple


class Level(StrEnum):
    """What a verdict is about, gravest first."""

    DEFINITION = "definition"
    ROBUSTNESS = "robustness"
    CONVENTIONS = "conventions"


class Verdict(StrEnum):
    """A measure's result at one level.

    It is "undecided" when a fault in the definition spoils answers that this level needs, and "as expected"
    when all its failures are in the subject's own list of expected divergences.
    """

    PASSES = "passes"
    FAILS = "fails"
    EXPECTED = "as expected"
    UNDECIDED = "undecided"
    UNCHECKED = "not checked"


class Cause(NamedTuple):
    """Why something fails, in the words under which the summary groups it, and the level that it fails."""

    level: Level
    words: str


class Concern(StrEnum):
    """What a case puts to the test, or what a failure is put down to."""

    ORDINARY = "ordinary inputs"
    WRONG_VALUE = "gives another value"
    NO_ANSWER = "crashes, or gives no number"
    BEHAVIOUR = "fails a behaviour check"

    OFFSETS = "large offsets"
    UNITS = "extreme units"
    NEAR_TIES = "near ties"
    ROUNDING = "rounding"
    TIMEOUTS = "time-outs"

    TIES = "order of ties"
    NO_SCORE = "does not refuse an input that has no score"
    REFUSAL = "refuses an input that has a score"
    LIMITS_OF_K = "default or largest k"
    DEGENERATE = "degenerate inputs"
    OPEN_CHOICE = "a choice that the definition leaves open"
    RANDOM_STREAM = "random stream"

    @property
    def level(self) -> Level:
        if self in (Concern.ORDINARY, Concern.WRONG_VALUE, Concern.NO_ANSWER, Concern.BEHAVIOUR):
            return Level.DEFINITION
        numerical = Concern.OFFSETS, Concern.UNITS, Concern.NEAR_TIES, Concern.ROUNDING, Concern.TIMEOUTS
        return Level.ROBUSTNESS if self in numerical else Level.CONVENTIONS

    @property
    def cause(self) -> Cause:
        return Cause(self.level, self.value)


# The choices of `--level`: which verdicts set the exit status.
ALL_LEVELS = "all"
COUNTED = Level.DEFINITION.value, ALL_LEVELS
