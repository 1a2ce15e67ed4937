"""Names the known variant that a disagreeing subject matches."""

from collections.abc import Sequence

import numpy as np

from indicatrix_conformance.difference import Unfit, difference
from indicatrix_conformance.protocol import Answer, Ask, Json, Reply, Request
from indicatrix_conformance.variants import VARIANTS, Variant

CASES_TRIED = 8
MATCH = 1e-9
SINGLE_PRECISION_MATCH = 1e-4


def diagnose(oracle: Ask, disagreements: Sequence[tuple[Request, Answer]]) -> Json | None:
    """The variant that reproduces most of the subject's smallest wrong answers, if it reproduces half."""
    by_size = sorted(disagreements, key=lambda pair: pair[0].data.size)
    wrong = [pair for pair in by_size[: 2 * CASES_TRIED] if not same_answer(pair[1], oracle(pair[0]), MATCH)]
    wrong = wrong[:CASES_TRIED]
    if not wrong:
        return None
    candidates = [variant for variant in VARIANTS if variant.concerns(wrong[0][0].measure)]
    counts = [sum(_matches(variant, oracle, *pair) for pair in wrong) for variant in candidates]
    best = int(np.argmax(counts))
    if 2 * counts[best] < len(wrong):
        return None
    return {
        "name": candidates[best].name,
        "does": candidates[best].does,
        "matched": counts[best],
        "of": len(wrong),
    }


def _matches(variant: Variant, oracle: Ask, request: Request, answer: Answer) -> bool:
    if variant.name == "float32":
        # No two single-precision codes round alike, but their results are all single-precision numbers.
        single = answer.value is not None and float(np.float32(answer.value)) == answer.value
        return single and same_answer(answer, oracle(request), SINGLE_PRECISION_MATCH)
    return same_answer(answer, variant.rule(oracle, request), MATCH)


def same_answer(answer: Answer, other: Reply | None, limit: float) -> bool:
    if not isinstance(other, Answer) or (answer.refused is None) != (other.refused is None):
        return False
    for name in ("value", "local", "curve"):
        found, expected = answer.quantity(name), other.quantity(name)
        try:
            if found is not None and expected is not None and difference(name, found, expected).error > limit:
                return False
        except Unfit:
            return False
    return True
