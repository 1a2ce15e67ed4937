"""Names the known variant that a disagreeing subject matches."""

from collections.abc import Mapping

import numpy as np

from indicatrix_conformance.difference import Incomparable, difference
from indicatrix_conformance.protocol import Answer, Ask, Reply, Request
from indicatrix_conformance.report.model import VariantMatch
from indicatrix_conformance.variants import VARIANTS, Variant

CASES_TRIED = 8
MATCH = 1e-9
SINGLE_PRECISION_MATCH = 1e-4


def diagnose(
    oracle: Ask, answers: Mapping[str, tuple[Request, Answer]]
) -> tuple[VariantMatch | None, set[str]]:
    """Find the variant that reproduces most of the subject's wrong answers, and at least half of them.

    `oracle` is Indicatrix, to which each variant is applied. Returns the match, or None, and the labels
    of the cases that it reproduces.
    """
    wrong = {
        label: pair for label, pair in answers.items() if not same_answer(pair[1], oracle(pair[0]), MATCH)
    }
    if not wrong:
        return None, set()
    # Try a spread of sizes, since the smallest inputs are often degenerate, and the largest are slow.
    by_size = sorted(wrong.values(), key=lambda pair: pair[0].data.size)
    tried = by_size[:: -(-len(by_size) // CASES_TRIED)]
    candidates = [variant for variant in VARIANTS if variant.concerns(tried[0][0].measure)]
    best = max(candidates, key=lambda variant: sum(_matches(variant, oracle, *pair) for pair in tried))
    explained = {label for label, pair in wrong.items() if _matches(best, oracle, *pair)}
    match = VariantMatch(best.name, best.does, len(explained), len(wrong))
    return (match, explained) if 2 * match.matched >= match.of else (None, set())


def _matches(variant: Variant, oracle: Ask, request: Request, answer: Answer) -> bool:
    if variant.name == "float32":
        # Two float32 implementations round differently, so the test is that the answer is itself a float32
        # number, and close to the right one.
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
        except Incomparable:
            return False
    return True
