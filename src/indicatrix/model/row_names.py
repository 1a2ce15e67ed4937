"""Which row goes with which, when inputs carry a pandas index."""

from typing import Any

import numpy as np

from indicatrix.model.arrays import Integers
from indicatrix.model.errors import InputError


def row_names(given: Any) -> Any:
    """A pandas index, or None for inputs whose rows have only positions."""
    return given.index if hasattr(given, "iloc") else None


def matching_rows(lead: Any, names: Any, role: str, align: str | None) -> Integers | None:
    """The rows of an input in the order of the row names `lead`, or None to take them as they stand."""
    if lead is None or names is None or align == "position" or lead.equals(names):
        return None
    places = names.get_indexer(lead) if lead.is_unique and names.is_unique else None
    matched = places is not None and len(lead) == len(names) and bool((places >= 0).all())
    if matched and (align == "index" or not (_is_default(lead) or _is_default(names))):
        return places
    shown = f"{list(names[:3])} against {list(lead[:3])}"
    if matched:
        raise InputError(
            f"The row names of the {role} are in another order ({shown}), and one side is just 0..N-1, so it "
            'is unclear which row goes with which. Pass align="index" to match names, or align="position".'
        )
    raise InputError(
        f'The row names of the {role} differ from the other input\'s ({shown}). align="index" needs the same '
        'unique names on both sides: mend the names, or pass align="position" if the rows are in step.'
    )


def _is_default(names: Any) -> bool:
    return names.dtype.kind in "iu" and np.array_equal(names, np.arange(len(names)))
