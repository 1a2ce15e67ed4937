"""`umap.validation.trustworthiness_vector`, whose element k is the score at k."""

from functools import cache

from umap import validation

from indicatrix_conformance import Request
from reference.adapting import TableAdapter

# It compiles the same function again on every call, which takes seconds.
validation.make_trustworthiness_calculator = cache(validation.make_trustworthiness_calculator)


def trustworthiness(request: Request, k: int) -> float:
    return validation.trustworthiness_vector(request.data, request.layout, k)[k]


MEASURES = {"trustworthiness": trustworthiness}


class Adapter(TableAdapter):
    name = "umap-learn"
    measures = MEASURES
    refusals = (ValueError,)
