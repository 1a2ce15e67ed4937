"""Exact judges, which confirm a failure before the table calls it a fault.

They take the coordinates as the fractions that they are, and so decide every order and every tie exactly.
Roots, logarithms and exponentials are taken to 60 digits, with no overflow or underflow. They share no code
with the library or with the transcriptions.
"""

import inspect
from collections.abc import Callable
from decimal import localcontext
from typing import SupportsFloat

from field.judges import classes, distances, neighbourhood, scagnostics
from field.judges.space import DIGITS, Inputs
from indicatrix_conformance.protocol import Request

JUDGES: dict[str, Callable[..., SupportsFloat]] = (
    neighbourhood.JUDGES | distances.JUDGES | classes.JUDGES | scagnostics.JUDGES
)


def exact_score(request: Request) -> float | None:
    """Work out the score, with ties going to the lower row. None if it is undefined, or has no judge."""
    judge = JUDGES.get(request.measure)
    options = request.without_option("order").options
    if judge is None or not options.keys() <= inspect.signature(judge).parameters.keys():
        return None
    with localcontext(prec=DIGITS):
        try:
            return float(judge(Inputs(request), **options))
        except ArithmeticError:
            return None
