"""Class measures: how well the layout separates labelled classes, or keeps their arrangement."""

import math
from typing import Any

CLASS_FACTS: dict[str, Any] = {"family": "class", "needs": ("layout", "labels")}
RATIO_FACTS: dict[str, Any] = CLASS_FACTS | {
    "range": (0, math.inf),
    "heavy_tailed": True,
    "chance": "estimated as the median over shuffles",
}


def ratio(top: float, bottom: float) -> float:
    """Separation over spread. Without separation it is 0, the worst score, even when the spread is 0 too."""
    return 0.0 if top == 0 else math.inf if bottom == 0 else float(top) / float(bottom)
