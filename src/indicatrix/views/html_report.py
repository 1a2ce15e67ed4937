"""The HTML report: one file that needs no network. Its script only draws what is decided here."""

import base64
from collections.abc import Collection, Mapping
from importlib import resources
from typing import Any

import numpy as np

from indicatrix import __version__
from indicatrix.model.arrays import Floats
from indicatrix.model.classes import Classes
from indicatrix.model.curve import Curve
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.results.comparison import Comparison
from indicatrix.results.ranking import leads
from indicatrix.results.score import Score
from indicatrix.results.table import one_line
from indicatrix.scoring.compare import LayoutSet
from indicatrix.scoring.requests import Wanted
from indicatrix.storage import Location, as_path, strict, write_file
from indicatrix.views import colours
from indicatrix.views.colours import Colouring
from indicatrix.views.scatter import plane_of
from indicatrix.views.shepard_and_coranking import picture_sample

SOURCES = ("report.html.jinja", "report.css", "common.js", "scatter.js", "curves.js")
CURVE_STEPS = 400
MOST_CLASS_ROWS = 60
WORST_POINTS = 5


def write_report(
    path: Location,
    data: Any,
    layouts: Any,
    labels: Any = None,
    measures: Wanted = None,
    *,
    title: str = "Layout report",
    row_names: Collection[Any] | None = None,
    **keywords: Any,
) -> Comparison:
    """Compare layouts, and write the table, the curves and the scatterplots as one HTML file.

    The arguments are those of `compare`, whose result is returned. Past 5,000 points the curves are
    estimated from 1,000 of them, unless `sample=` is given. `row_names` are shown for the points, in place of
    the data's index or the rows' numbers.
    """
    path = as_path(path, "first argument, the file to write,")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: name a file in a folder that exists.")
    layout_set = LayoutSet.of(data, layouts, labels, keywords)
    if row_names is not None and len(row_names) != (
        n_points := len(layout_set.inputs(next(iter(layout_set.layouts))))
    ):
        raise InputError(f"row_names= has {len(row_names)} entries for {n_points} points: give one for each.")
    comparison = layout_set.compare(measures)
    write_file(path, _render(layout_set, comparison, title, row_names))
    return comparison


def _render(layout_set: LayoutSet, comparison: Comparison, title: str, row_names: Any) -> str:
    from jinja2 import Environment, StrictUndefined

    first = next(iter(comparison.values()))
    curves, no_curves = _curves(layout_set, first.n_points)
    palette = colours.distinct(len(comparison))
    content = {
        "points": first.n_points,
        "measures": comparison.measures,
        "layouts": [
            _layout(layout_set, comparison, name, row_names) | {"colour": colour}
            for name, colour in zip(comparison, palette, strict=True)
        ],
        "curves": curves,
        "marks": {"excluded": colours.EXCLUDED, "unsampled": colours.UNSAMPLED},
        "inks": {"soft": colours.SOFT, "faint": colours.FAINT},
        "mostEntries": colours.MOST_LEGEND_ENTRIES,
    }
    folder = resources.files(__package__) / "templates"
    sources = {name: (folder / name).read_text("utf-8") for name in SOURCES}
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    return environment.from_string(sources["report.html.jinja"]).render(
        title=one_line(title),
        report=first,
        layouts=[one_line(name) for name in comparison],
        table=comparison.table().html(),
        no_curves=no_curves,
        content=strict(content),
        sources=sources,
        version=__version__,
    )


def _layout(layout_set: LayoutSet, comparison: Comparison, name: Any, row_names: Any) -> dict[str, Any]:
    report = comparison[name]
    places, caveat = plane_of(layout_set.inputs(name))
    classes, row_names = report.classes, report.row_names if row_names is None else row_names
    return {
        "name": one_line(name),
        "places": _packed(_centred(places), "<f4"),
        "caveat": caveat,
        "classes": None if classes is None else _colouring(colours.class_colouring(classes)),
        "classSizes": None if classes is None else classes.sizes,
        "rowNames": None if row_names is None else [one_line(row) for row in row_names],
        "scores": [
            _score(report[measure], classes)
            if measure in report
            else {"absence": f"Skipped: {report.skipped[measure]}"}
            for measure in comparison.measures
        ],
    }


def _score(score: Score, classes: Classes | None) -> dict[str, Any]:
    facts = {
        "value": score.headline(),
        "chance": score.against_chance(),
        "summary": score.measure.summary,
    }
    if score.local is None:
        return facts | {"absence": "This measure has no per-point values, so it colours nothing."}
    # Single precision halves the file, and the unit keeps very large and very small values within it.
    unit = float(np.abs(score.local[np.isfinite(score.local)]).max(initial=0)) or 1.0
    few_classes = classes is not None and len(classes) <= MOST_CLASS_ROWS
    return facts | {
        "kind": score.local_kind,
        "local": _packed(score.local / unit, "<f4"),
        "unit": unit,
        "colouring": _colouring(colours.score_colouring(score)),
        "bands": _colouring(colours.band_colouring(score)) if colours.can_band(score) else None,
        "byClass": list(score.by_class(classes).values()) if few_classes else None,
        "worst": [] if score.measure.direction == "none" else list(score.worst(WORST_POINTS)),
    }


def _colouring(colouring: Colouring) -> dict[str, Any]:
    shades = _packed(colouring.shades, "<i1" if len(colouring.palette) < 128 else "<i4")
    return vars(colouring) | {"shades": shades, "marks": colouring.marks}


def _curves(layout_set: LayoutSet, n_points: int) -> tuple[list[dict[str, Any]], str]:
    if layout_set.data is None:
        return [], "Curves need the data, and none was given."
    try:
        found = layout_set.curves(sample=picture_sample(n_points, layout_set.keywords.get("sample")))
    except UndefinedError as error:
        return [], str(error)
    places = {name: place for place, name in enumerate(layout_set.layouts)}
    measures = next(iter(found.values()))
    return [_chart({places[name]: found[name][measure] for name in found}) for measure in measures], ""


def _chart(curves: Mapping[int, Curve]) -> dict[str, Any]:
    first = next(iter(curves.values()))
    steps = np.unique(np.geomspace(1, first.k_max, CURVE_STEPS).round().astype(int)) - 1
    return {
        "name": first.measure.name,
        "summary": first.measure.summary,
        "range": first.measure.range,
        "sample": first.sample,
        "chanceIsEstimate": any(curve.chance_is_estimate for curve in curves.values()),
        "k": first.k[steps],
        "lines": [
            {"layout": place, "values": curve.values[steps].round(6), "chance": curve.chance[steps].round(6)}
            for place, curve in curves.items()
        ],
        "leads": leads(curves) if len(curves) > 1 else [],
    }


def _centred(places: Floats) -> Floats:
    """The coordinates centred and scaled to lie within -1 to 1, with their aspect ratio kept."""
    places = places - (places.min(axis=0) / 2 + places.max(axis=0) / 2)
    return places / (np.abs(places).max() or 1)


def _packed(values: Any, dtype: str) -> dict[str, str]:
    return {"type": dtype[1:], "bytes": base64.b64encode(values.astype(dtype).tobytes()).decode()}
