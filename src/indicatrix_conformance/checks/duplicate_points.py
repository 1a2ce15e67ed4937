"""Makes per-point values comparable where several points are identical in every input."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from indicatrix_conformance.protocol import Answer, Reply, Request


def sort_among_duplicates(reply: Reply, request: Request, needs: Sequence[str]) -> Reply:
    """Sort the per-point values within each group of points that are identical in the inputs `needs`.

    The default tie order is derived from the points' content, so it cannot tell such points apart, and two
    correct implementations may give their values in either order. Under order="input" they may not.
    """
    if not isinstance(reply, Answer) or not needs or request.options.get("order") == "input":
        return reply
    local = reply.quantity("local")
    if local is None or local.shape != (len(request.layout),):
        return reply
    groups = np.unique(request.layout, axis=0, return_inverse=True)[1]
    if groups.max() + 1 == len(local):
        return reply
    inputs = (getattr(request, need) for need in needs if getattr(request, need) is not None)
    codes = [np.unique(rows, axis=0, return_inverse=True)[1] for rows in inputs]
    settled = np.empty_like(local)
    settled[np.lexsort(codes)] = local[np.lexsort([local, *codes])]
    return replace(reply, local=settled)
