"""Distance measures: whether distances survive. h and g are a pair's distances in the data and the layout."""

from typing import Any

PAIRS = "h and g are the distances in the data and the layout, over distinct pairs."
FACTS: dict[str, Any] = {"family": "distance", "sampling": "anchors", "conventions": (PAIRS,)}
