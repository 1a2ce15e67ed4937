"""The neighbourhood measures at every k."""

from typing import Any, Unpack

from indicatrix.measures.neighbourhood import neighbourhood_curves, qnx
from indicatrix.model.curve import Curve
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.scoring.inputs import as_dataset, gather
from indicatrix.scoring.settings import CommonKeywords, Settings
from indicatrix.scoring.staging import Stage
from indicatrix.sweep.scene import play


def curves(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> dict[str, Curve]:
    """Trustworthiness, continuity, qnx, lcmc, rnx and both MRREs at every k, with their chance curves."""
    return curves_for(data, [layout], **keywords)[0]


def curves_for(data: Any, layouts: list[Any], **keywords: Unpack[CommonKeywords]) -> list[dict[str, Curve]]:
    """The curves of each layout of one data set, which is ranked once."""
    settings, unknown = Settings.split(keywords)
    if unknown:
        raise InputError(f"{next(iter(unknown))}= is not an option of curves, which covers every k. Drop it.")
    dataset = as_dataset(data, settings)
    if dataset is None:
        raise InputError("The data is None: curves need both the data and the layout.")
    try:
        scenes = [
            Stage(gather(dataset, layout, None, settings), settings).scene_for(qnx) for layout in layouts
        ]
    except UndefinedError as error:
        raise UndefinedError(f"The curves are undefined here: {error}") from None
    return [found for found in play(list(map(neighbourhood_curves, scenes))) if isinstance(found, dict)]
