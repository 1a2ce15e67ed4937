"""What each task does on the unedited code: its replies, its cost and the branches that it reaches."""

import ast
import pickle
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indicatrix_conformance.protocol import Array, Reply
from indicatrix_conformance.storage import HarnessError, write_file
from tools.branches.instrumented_copy import InstrumentedCopy
from tools.source_mutants.child import Stopwatch, in_child
from tools.source_mutants.dependents import Dependents
from tools.source_mutants.edits import Mutant
from tools.source_mutants.tasks import BEHAVIOUR, CASE, Verification

ON_IMPORT = "on import"
MOST_SECONDS = 600.0
# What any task costs in copying and comparing, beyond the subject's own time.
OVERHEAD_SECONDS = 0.003


class Seen(NamedTuple):
    replies: dict[str, Reply]
    seconds: float
    reached: Array


class Survey:
    """Runs, on the instrumented copy, the tasks that `file` does not hold yet."""

    def __init__(self, verification: Verification, copy: InstrumentedCopy, file: Path) -> None:
        self.tasks, self.sites = verification.tasks, copy.sites
        self.seen: dict[str, Seen] = pickle.loads(file.read_bytes()) if file.exists() else {}
        if missing := [name for name in self.tasks if name not in self.seen]:
            try:
                for seen in in_child(lambda: self._run(verification, copy, missing), quiet=False):
                    if isinstance(seen, str):
                        raise HarnessError(f"The unedited code fails, so mutants would prove nothing: {seen}")
                    self.seen |= seen
            finally:
                write_file(file, pickle.dumps(self.seen))

    def replies(self, measure: str) -> dict[str, Reply]:
        """The unedited code's replies on a measure's cases, by label."""
        names = (name for name, task in self.tasks.items() if (task.kind, task.measure) == (CASE, measure))
        return {label: reply for name in names for label, reply in self.seen[name].replies.items()}

    def _run(
        self, verification: Verification, copy: InstrumentedCopy, missing: list[str]
    ) -> Iterator[dict[str, Seen] | str]:
        """In the child: yield what was seen of each measure, or else how the measure fails."""
        copy.put_first_on_path()
        stopwatch = Stopwatch()
        verification.implementation.describe()
        yield {ON_IMPORT: Seen({}, 0.0, np.array(copy.take_reached()))}
        for measure, group in groupby(missing, key=lambda name: self.tasks[name].measure):
            names, failure = list(group), ""
            for name in names:
                stopwatch.start(MOST_SECONDS)
                requests = self.tasks[name].requests
                replies = {label: verification.ask(request) for label, request in requests.items()}
                if self.tasks[name].kind == BEHAVIOUR:
                    failure = verification.failed_behaviour(measure, self.replies(measure))
                self.seen[name] = Seen(replies, stopwatch.stop(), np.array(copy.take_reached()))
            failure = failure or verification.failed_comparison(measure, self.replies(measure))
            yield failure or {name: self.seen[name] for name in names}

    def tasks_for(self, mutant: Mutant, dependents: Dependents) -> list[str]:
        """The tasks that run the edited code, with the cheap and the unlike ones first."""
        places = self._sites_before(mutant, dependents)
        if places is None or self.seen[ON_IMPORT].reached[places].any():
            names = list(self.tasks)
        else:
            names = [name for name in self.tasks if self.seen[name].reached[places].any()]
        nearby = np.array([site.file == mutant.file for site in self.sites])
        alike: Counter[object] = Counter()
        priority = {}
        for name in sorted(names, key=lambda name: self.seen[name].seconds):
            # A task that repeats the paths, the fixture and the measure of others is unlikely to show more.
            paths, task = self.seen[name].reached[nearby].tobytes(), self.tasks[name]
            traits = (paths, task.fixture), (paths, task.measure)
            alike.update(traits)
            repeats = min(alike[trait] for trait in traits)
            priority[name] = (self.seen[name].seconds + OVERHEAD_SECONDS) * repeats**2
        return sorted(names, key=priority.__getitem__)

    def _sites_before(self, mutant: Mutant, dependents: Dependents) -> list[int] | None:
        """Sites of which a task must reach one for the edit to matter. None if the flags cannot tell."""
        around = [
            place
            for place, site in enumerate(self.sites)
            if site.file == mutant.file and mutant.node.lineno in site.lines
        ]
        # A function that remembers its results shows in the flags of its first caller alone.
        remembers = any(
            "cache" in ast.unparse(each) for each in getattr(mutant.definition, "decorator_list", ())
        )
        if around and not remembers:
            return [min(around, key=lambda place: len(self.sites[place].lines))]
        readers, module = dependents.readers_of(mutant), cache(dependents.code.module)
        owners = [f"{module(site.file)}.{site.function.partition('.')[0]}" for site in self.sites]
        if readers <= set(owners):
            return [place for place, owner in enumerate(owners) if owner in readers]
        return None
