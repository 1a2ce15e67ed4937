"""Tells the caller how a long pass is going."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

from indicatrix.kernels.cache import compilations

Progress: TypeAlias = bool | Callable[[int, int], object] | None

LONG_SECONDS = 60.0
MEASURING_SECONDS = 2.0
BAR_AFTER_SECONDS = 0.5

logger = logging.getLogger("indicatrix")


class Forecast:
    """Warns once, early, when the pace so far means a long wait."""

    def __init__(self, total: int, can_sample: bool = True) -> None:
        self.total = total
        self.can_sample = can_sample
        self.first: tuple[float, int] | None = None
        self.settled = False
        self.compiled = compilations.count

    def __call__(self, done: int) -> None:
        # The clock starts after the first task, and again after any that paid for compiling.
        if self.first is None or self.compiled != compilations.count:
            self.first, self.compiled = (time.monotonic(), done), compilations.count
        elapsed = time.monotonic() - self.first[0]
        if self.settled or elapsed < MEASURING_SECONDS or done == self.first[1]:
            return
        self.settled = True
        seconds_per_row = elapsed / (done - self.first[1])
        if (remaining := seconds_per_row * (self.total - done)) <= LONG_SECONDS:
            return
        sample = min(2000, self.total // 10)
        advice = (
            f" sample={sample} (--sample on the command line) would take about "
            f"{_spoken(seconds_per_row * sample)}, and gives estimates with 95% intervals."
        )
        logger.warning(
            "Scoring %s points will take about %s more.%s",
            f"{self.total:,}",
            _spoken(remaining),
            advice * self.can_sample,
        )


def _spoken(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


@contextmanager
def reporting(progress: Progress, total: int, can_sample: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the number of rows done.

    True draws a bar once the work proves slow; a function is called with (done, total); False is silent.
    """
    forecast = Forecast(total, can_sample)
    started = time.monotonic()
    with ExitStack() as stack:
        listener, most = progress if callable(progress) else None, 0

        def report(done: int) -> None:
            nonlocal listener, most
            # Blocks that only look up what a search has found start their count again.
            done = most = max(done, most)
            if progress is not False:
                forecast(done)
            if progress is True and listener is None and time.monotonic() - started > BAR_AFTER_SECONDS:
                listener = stack.enter_context(_bar(total))
            if listener:
                listener(done, total)

        yield report


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Scoring", total=total)
        yield lambda done, total: bar.update(task, completed=done)
