"""Our name for a measure that was misspelt or called by another library's name."""

import difflib
import re
from collections.abc import Iterable

from indicatrix.model.measure import Measure


def did_you_mean(name: str, measures: Iterable[Measure]) -> str:
    """The question "Did you mean ...?" with a trailing space, or "" when no name is close."""
    ours: dict[str, list[str]] = {}
    for measure in measures:
        for spelling in {_plain(alias) for alias in (measure.name, *measure.aliases)}:
            ours.setdefault(spelling, []).append(measure.name)
    close = difflib.get_close_matches(_plain(name), ours, 1, cutoff=0.7)
    return f"Did you mean {' or '.join(ours[close[0]])}? " if close else ""


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
