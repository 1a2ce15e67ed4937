"""Many measures in one pass."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from indicatrix.results.report import Report
from indicatrix.results.score import Score
from indicatrix.scoring.alignment import Inputs, align_layouts
from indicatrix.scoring.engine import Results, score_layouts
from indicatrix.scoring.requests import Wanted, requests_for
from indicatrix.scoring.settings import Settings


def evaluate(
    data: Any, layout: Any, labels: Any = None, measures: Wanted = None, k: int | None = None, **keywords: Any
) -> Report:
    """Score a layout by several measures, in one pass over the pairs of points.

    `measures` is None for a quick core set, "all", a list of names, or a mapping from name to options.
    A measure asked for by name raises when it is undefined; one that came with a set goes to `.skipped`.
    Besides the common keywords, any measure's option may be given, and goes to each measure that has it.
    """
    return reports_for(data, [layout], labels, measures, {"k": k, **keywords})[0]


def reports_for(
    data: Any, layouts: Sequence[Any], labels: Any, measures: Wanted, keywords: Mapping[str, Any]
) -> list[Report]:
    """A report for each layout of one data set, whose side of the work is done once."""
    settings, options = Settings.split(keywords)
    requests = requests_for(measures, options)
    aligned = align_layouts(data, layouts, labels, settings)
    return list(map(_report, aligned, score_layouts(aligned, requests, settings)))


def _report(inputs: Inputs, results: Results) -> Report:
    return Report(
        scores={
            name: replace(result, origin=inputs.origin)
            for name, result in results.items()
            if isinstance(result, Score)
        },
        skipped={name: result for name, result in results.items() if isinstance(result, str)},
        n_points=len(inputs),
        fingerprint=None if inputs.data is None else inputs.data.fingerprint,
        layout_scale=inputs.layout.scale,
        classes=inputs.classes,
        row_names=inputs.row_names,
    )
