"""vegan's mean distances between and within groups."""

from indicatrix_conformance import Request
from reference.adapting import class_numbers
from reference.rbridge import RAdapter, call


def average_between_within(request: Request) -> float:
    body = "with(summary(vegan::meandist(dist(layout), factor(labels))), B / W)"
    return call(body, layout=request.layout, labels=class_numbers(request.labels))[0]


MEASURES = {"average_between_within": average_between_within}


class Adapter(RAdapter):
    name, package = "vegan", "vegan"
    measures = MEASURES
