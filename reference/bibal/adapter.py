"""Adrien Bibal's DR_Visualization_Quality_Measures, from the checkout that INDICATRIX_BIBAL names."""

from functools import cache, partial
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from indicatrix_conformance import Request
from reference.adapting import TableAdapter, functions_in, pinned_text

FILES = {
    "HM.py": "dbd61240764574a1aed1fd7639c0f6ef197f336a508e40eaa38b5fca5f7866e9",
    "ABW.py": "1bb4d64467cc4ddb66581a1db0b9c2f1fd56694a2df83c9a16b5c1a8dedc7d25",
}


@cache
def _load(file: str) -> Any:
    source = pinned_text("INDICATRIX_BIBAL", f"on_Embedding/Supervised/{file}", FILES[file])
    return functions_in(source, np=np, pdist=pdist)["compute"]


def _score(file: str, request: Request) -> float:
    return _load(file)(request.layout, request.labels)


MEASURES = {
    "hypothesis_margin": partial(_score, "HM.py"),
    "average_between_within": partial(_score, "ABW.py"),
}


class Adapter(TableAdapter):
    name = "bibal"
    measures = MEASURES

    def version(self) -> str:
        for file in FILES:
            _load(file)
        return "4c7d2f2"
