"""One line of results: our time beside another, and whether the two gave the same values."""

import math
from dataclasses import asdict, dataclass

from benchmarks.timing import Timing

# Nobody waits for a call that is quicker than this on both sides, so it gets no target.
NOTICEABLE_SECONDS = 0.05
BOTH_REFUSE = "both refuse"


@dataclass(frozen=True)
class Row:
    """`target` is the least ratio wanted. `note` holds any other condition, and `note_holds` its outcome."""

    work: str
    input: str
    ours: Timing
    peer_name: str = ""
    peer: Timing | None = None
    target: float | None = None
    agreement: str = ""
    note: str = ""
    note_holds: bool = True

    @property
    def ratio(self):
        both_ran = self.peer and self.peer.seconds and self.ours.seconds and not self.ours.failure
        return self.peer.seconds / self.ours.seconds if both_ran else None

    @property
    def met(self):
        """None where the run cannot tell."""
        if not self.note_holds or self.agreement.startswith("DIFFERS"):
            return False
        if self.agreement == BOTH_REFUSE:
            return True
        if self.ratio is None:
            return True if self.note and self.target is None and not self.ours.failure else None
        # A peer that was stopped gives a lower bound, which can meet a target but cannot miss one.
        return self.target is None or self.ratio >= self.target or (None if self.peer.failure else False)

    def as_json(self):
        def plain(timing):
            return timing and {
                key: _rounded(value) for key, value in asdict(timing).items() if key != "values"
            }

        return asdict(self) | {
            "ours": plain(self.ours),
            "peer": plain(self.peer),
            "ratio": _rounded(self.ratio),
            "met": self.met,
        }


def is_noticeable(*seconds: float | None) -> bool:
    """Whether either side's call takes long enough for a target. A call that failed has no time."""
    return any(each is None or each > NOTICEABLE_SECONDS for each in seconds)


def _rounded(value):
    return float(f"{value:.3g}") if isinstance(value, float) else value


def agreement(ours, theirs, tolerance, excuse=None):
    """In words. With an `excuse`, a difference is shown and does not count as a fault."""
    shared = ours.keys() & theirs.keys()
    if not shared:
        return "not compared"
    errors = [
        abs(ours[name] - theirs[name]) / max(1, abs(theirs[name]))
        for name in shared
        if ours[name] != theirs[name]
    ]
    error = max(errors, default=0.0) if not any(map(math.isnan, errors)) else math.inf
    if error <= tolerance:
        return "agree"
    return f"{error:.0e} apart ({excuse})" if excuse else f"DIFFERS by {error:.0e}"
