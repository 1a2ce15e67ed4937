"""Names the known variant that a disagreeing subject matches."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from indicatrix_conformance.difference import Unfit, difference
from indicatrix_conformance.protocol import Answer, Ask, Json, Reply, Request
from indicatrix_conformance.variants import VARIANTS, Variant

CASES_TRIED = 8
MATCH = 1e-9
SINGLE_PRECISION_MATCH = 1e-4


class Diagnosis(NamedTuple):
    """`explained` holds the labels of the wrong answers that the variant reproduces."""

    variant: Variant
    explained: frozenset[str]
    wrong: int

    def to_json(self) -> Json:
        counts = {"matched": len(self.explained), "of": self.wrong}
        return {"name": self.variant.name, "does": self.variant.does, **counts}


def diagnose(oracle: Ask, answers: Mapping[str, tuple[Request, Answer]]) -> Diagnosis | None:
    """The variant that reproduces most of the subject's wrong answers, if it reproduces half of them."""
    wrong = {
        label: pair for label, pair in answers.items() if not same_answer(pair[1], oracle(pair[0]), MATCH)
    }
    if not wrong:
        return None
    # A spread of sizes: the very smallest inputs are often degenerate, and the largest are slow.
    by_size = sorted(wrong.values(), key=lambda pair: pair[0].data.size)
    tried = by_size[:: -(-len(by_size) // CASES_TRIED)]
    candidates = [variant for variant in VARIANTS if variant.concerns(tried[0][0].measure)]
    best = max(candidates, key=lambda variant: sum(_matches(variant, oracle, *pair) for pair in tried))
    explained = frozenset(label for label, pair in wrong.items() if _matches(best, oracle, *pair))
    return Diagnosis(best, explained, len(wrong)) if 2 * len(explained) >= len(wrong) else None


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
