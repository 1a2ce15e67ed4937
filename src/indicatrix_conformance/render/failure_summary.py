"""The subject's failures in lines that fit one screen, for the terminal and for a failed assertion."""

import textwrap
from collections import defaultdict
from itertools import groupby

from indicatrix_conformance.levels import Concern, Level
from indicatrix_conformance.report.failures import (
    Example,
    Group,
    command,
    failure_groups,
    tally,
    verdict_counts,
)
from indicatrix_conformance.report.model import Report

WIDTH = 120
HEIGHT = 44


def failure_summary(report: Report, height: float = HEIGHT) -> list[str]:
    """Name every failing measure under its cause, and give the details of the worst that `height` allows."""
    groups, counts = failure_groups(report), verdict_counts(report)
    examples = [(group, example) for group in groups for example in group.examples]
    examples.sort(key=lambda pair: _priority(*pair))

    def lines(detailed: int) -> list[str]:
        text = []
        by_level = {level: list(members) for level, members in groupby(groups, lambda each: each.level)}
        for level in counts or by_level:
            uncounted = "" if report.run.counts(level) else " (this does not set the exit status)"
            text.append(f"{level.capitalize()}: {tally(counts[level])}{uncounted}" if counts else "Failures")
            for group in by_level.get(level, ()):
                text += _group(group, [each for owner, each in examples[:detailed] if owner is group])
        if detailed < len(examples):
            text += [f"To see any other: {command(report, 'MEASURE', 'FIXTURE')}"]
        return text

    fitting = (n for n in range(len(examples), 1, -1) if _height(lines(n)) <= height)
    return lines(next(fitting, 1))


def _priority(group: Group, example: Example) -> tuple[bool, bool]:
    """One example speaks for the others of its cause, unless that is only that the value is wrong."""
    real = group.level == Level.DEFINITION
    telling = example is group.examples[0] or (real and group.cause in list(Concern))
    return not telling, not real


def _group(group: Group, detailed: list[Example]) -> list[str]:
    by_fixture = defaultdict(list)
    for each in group.examples:
        if each not in detailed:
            by_fixture[each.fixture].append(each.measure)
    names = "; ".join(", ".join(of) + (fixture and f" on {fixture}") for fixture, of in by_fixture.items())
    text = _wrapped(f"- {group.cause}: {names}", 0)
    for each in detailed:
        catches = each.catches and f". The input was made to catch: {each.catches}"
        seen = textwrap.shorten(each.seen, 2 * WIDTH, placeholder="...").rstrip(".")
        text += _wrapped(f"{each.measure}{each.input and ' on '}{each.input}: {seen}{catches}", 4)
        text.append(f"      $ {each.command}")
    return text


def _wrapped(text: str, indent: int) -> list[str]:
    first, rest = " " * indent, " " * (indent + 2)
    return textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def _height(lines: list[str]) -> int:
    """A command is never broken, so that it can be copied, but the terminal wraps it."""
    return sum(-(-len(line) // WIDTH) for line in lines)
