"""Seeded inputs that owe nothing to the fixtures. They show whether a survivor changes any answer."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.spatial.distance import cdist

from indicatrix_conformance.protocol import Array, Request

PROBES_PER_MEASURE = 16
MOST_POINTS = 2500
WIDTHS = (1, 2, 3, 5, 8, 9, 16, 17, 33, 64, 65, 130, 400)
KINDS = ("floats", "floats", "counts", "decimals", "duplicates", "clusters", "offset", "scaled")


def probes(
    templates: list[Request], diagrams: bool, random: np.random.Generator
) -> Iterator[tuple[str, Request]]:
    """Yield named requests with the options of some of a measure's cases, on new inputs of new sizes."""
    templates = [each for each in templates if len(each.layout) <= MOST_POINTS]
    for number in range(PROBES_PER_MEASURE):
        template, kind = templates[random.integers(len(templates))], KINDS[number % len(KINDS)]
        size = max(4, round(len(template.layout) * random.uniform(0.7, 1.3)))
        if diagrams:
            data, layout = (np.sort(_points(kind, (n, 2), random), axis=1) for n in (size, size + number))
            yield f"{number}, {size} bars of {kind}", replace(template, data=data, layout=layout)
            continue
        request = _on_new_points(template, kind, size, random)
        yield f"{number}, {size} × {request.data.shape[1]} {kind}, {dict(request.options)}", request


def _on_new_points(template: Request, kind: str, size: int, random: np.random.Generator) -> Request:
    data = _points(kind, (size, random.choice(WIDTHS)), random)
    layout = _points(kind, (size, template.layout.shape[1]), random)
    if random.random() < 0.6:
        layout = data[:, np.arange(layout.shape[1]) % data.shape[1]] + layout / 4
    options, form = dict(template.options), random.choice(["float64", "float64", "float64", "sparse"])
    if "k" in options and random.random() < 0.7:
        options["k"] = int(2 ** random.uniform(0, np.log2(size / 2)))
    if options.get("metric") == "precomputed":
        data, form = cdist(data, data, "cityblock"), "float64"
    labels = random.integers(random.integers(2, 9), size=size)
    return Request(template.measure, data, layout, labels, options, template.want, str(form))


def _points(kind: str, shape: tuple[int, int], random: np.random.Generator) -> Array:
    points = random.standard_normal(shape)
    match kind:
        case "counts":
            return random.poisson(random.uniform(0.3, 3), shape).astype(float)
        case "decimals":
            return np.round(points, 1)
        case "duplicates":
            return points[random.integers(shape[0] // 2, size=shape[0])]
        case "clusters":
            return 10 * points[random.integers(4, size=shape[0])] + points * 10 ** random.uniform(-6, 0)
        case "offset":
            return points + 1e7
        case "scaled":
            return points * 10.0 ** random.choice([-170, -20, 20, 170])
    return points
