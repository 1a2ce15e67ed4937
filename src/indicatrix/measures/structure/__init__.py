"""Structure measures: whether densities, local shapes, gaps and the order of triplets survive."""

from typing import Any

from indicatrix.model.options import neighbourhood_size

LOCAL_SHAPE_FACTS: dict[str, Any] = {
    "family": "structure",
    "local_kind": "mean",
    "sampling": "anchors",
    "options": (neighbourhood_size(),),
}
