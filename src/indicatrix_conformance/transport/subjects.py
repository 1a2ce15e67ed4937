"""Starts the implementation under test, and asks it only what it says it supports."""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import TypeAlias, cast

from indicatrix_conformance import protocol
from indicatrix_conformance.entries import Case, Entry
from indicatrix_conformance.fixtures import Fixture
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.protocol import EVERYTHING, Ask, Description, Facts, Failure, Reply, Request
from indicatrix_conformance.storage import HarnessError
from indicatrix_conformance.transport.connection import connect
from indicatrix_conformance.transport.questions import with_timeout_limit

Target: TypeAlias = str | Sequence[str] | protocol.Implementation

INDICATRIX = "indicatrix.subject:Subject"
# Indicatrix gets longer than other subjects, because the first call of a measure compiles its kernels.
COMPILE_TIMEOUT = 300.0
DEFAULT_TIMEOUT = 60.0
SUPPORTABLE = re.compile(
    r"order=(input|content)|(metric|form|call)=\S+|points=\d+|default-k|sample|workers|\*"
)
GENERATED_ONLY = re.compile(r"sample|workers|call=")


@dataclass(frozen=True)
class Subject:
    """The implementation under test.

    `facts` are what Indicatrix declares about each measure. A `complete` subject is Indicatrix itself,
    which must offer every entry and answer every case. For any other, `oracle` asks Indicatrix, so that
    its wrong answers can be diagnosed.
    """

    description: Description
    ask: Ask
    facts: Mapping[str, Facts]
    complete: bool = False
    oracle: Ask | None = None

    @property
    def most_points(self) -> int:
        """The size up to which it has asked for generated fixtures."""
        limits = (name.partition("=") for name in self.description.supports)
        return max((int(limit) for name, _, limit in limits if name == "points"), default=0)

    def admits(self, inventory: Inventory, entry: Entry, case: Case) -> bool:
        """Whether a case belongs in this subject's run. One on a generated fixture must be asked for."""
        if (fixture := inventory.generated(case)) is None:
            return True
        if fixture.pinned.layout_shape[0] > self.most_points:
            return False
        needed = {"sample", "workers"} & set(case.options) | {f"call={case.call}"} - {"call=function"}
        order = case.options.get("order", "content")
        ties_matter = fixture.has_ties and "order" in self._options_named(entry, inventory)
        draws_by_content = "sample" in case.options and order == "content"
        if ties_matter or draws_by_content or self.follows_row_order(entry.measure):
            needed.add(f"order={order}")
        return EVERYTHING in self.description.supports or needed <= set(self.description.supports)

    def _options_named(self, entry: Entry, inventory: Inventory) -> set[str]:
        """The options that the measure declares or that its frozen cases set."""
        frozen = (case for each in entry.witnesses for case in each.cases if not inventory.generated(case))
        return {name for case in frozen for name in case.options} | set(
            self.facts[entry.measure].get("options", ())
        )

    def asker(self, entry: Entry, inventory: Inventory) -> Ask:
        """Return a function that asks about one measure, but not on the cases outside `supports`."""
        ask = with_timeout_limit(self.ask)
        if EVERYTHING in self.description.supports:
            return ask
        named = self._options_named(entry, inventory)
        tied: dict[str, bool] = {}

        def asking(request: Request) -> Reply:
            needed = {f"form={request.form}", f"metric={request.options.get('metric', 'euclidean')}"}
            if "k" in named and "k" not in request.options:
                needed.add("default-k")
            order = f"order={request.options.get('order', 'content')}"
            # Only generated fixtures come with rows, and `admits` has seen to their ties.
            if order not in self.description.supports and request.rows is None:
                asked = Fixture("", request.data, request.layout)
                if "order" in named and asked.sha256 not in tied:
                    tied[asked.sha256] = asked.has_ties
                if self.follows_row_order(entry.measure) or tied.get(asked.sha256):
                    needed.add(order)
            if missing := sorted(needed - {"form=float64", "metric=euclidean", *self.description.supports}):
                return Failure("unsupported", f"the subject does not list {', '.join(missing)} in `supports`")
            return ask(request)

        return asking

    def follows_row_order(self, measure: str) -> bool:
        """Whether the order of the rows matters even where no distances tie."""
        facts = self.facts[measure]
        return bool(facts.get("seeded")) or facts.get("direction") == "none"

    def probe(self, entry: Entry, inventory: Inventory) -> Request | None:
        """Return the request on which behaviour is checked, or None for a tool."""
        if entry.probe is None:
            return None
        request = inventory.request(entry.measure, entry.probe, ("local", "value"))
        # An order derived from content changes when the points are rotated; row numbers do not.
        return request.with_options(order="input") if self.follows_row_order(entry.measure) else request


@contextmanager
def open_subject(target: Target | None = None, timeout: float | None = None) -> Iterator[Subject]:
    """Start a subject: Indicatrix itself, unless another is named."""
    _check_target(target)
    if timeout is not None and not 0 < timeout <= threading.TIMEOUT_MAX:
        raise HarnessError(f"The timeout is {timeout:g}, but must be a positive, finite number of seconds.")
    with ExitStack() as stack:
        own = stack.enter_context(connect(INDICATRIX, COMPILE_TIMEOUT))
        connection = own
        if target is not None or timeout is not None:
            other = connect(INDICATRIX if target is None else target, timeout or DEFAULT_TIMEOUT)
            connection = stack.enter_context(other)
        try:
            description = connection.describe()
            declared = own.describe().measures
        except protocol.Unavailable as error:
            raise HarnessError(f"The subject did not describe itself: {error}") from error
        if unknown := [name for name in description.supports if not SUPPORTABLE.fullmatch(name)]:
            raise HarnessError(
                f"{description.name} lists {unknown[0]!r} in `supports`, which may hold only order=input, "
                f"order=content, metric=NAME, form=NAME, default-k, points=N, "
                f"sample, workers, call=NAME and {EVERYTHING}."
            )
        subject = Subject(description, connection.ask, cast(Mapping[str, Facts], declared), complete=True)
        if not subject.most_points and (idle := [n for n in description.supports if GENERATED_ONLY.match(n)]):
            raise HarnessError(
                f"{description.name} lists {idle[0]!r} in `supports`, but such cases are all on generated "
                "fixtures. Add points=N for the most points that it can take, such as points=5000."
            )
        yield subject if target in (None, INDICATRIX) else replace(subject, complete=False, oracle=own.ask)


def _check_target(target: Target | None) -> None:
    if not isinstance(target, str):
        if isinstance(target, Sequence) and not target:
            raise HarnessError("The command is empty. Give the command line that starts your subject.")
    elif ":" not in target or " " in target:
        raise HarnessError(
            f"The subject {target!r} must have the form module:object. "
            "A command line goes in --command, or in Python in a list of words."
        )
    elif target.rpartition(":")[0].endswith(".py"):
        raise HarnessError(
            f"The subject {target!r} names a file. Name its module, without .py, and run from "
            "its folder or put that on PYTHONPATH."
        )
