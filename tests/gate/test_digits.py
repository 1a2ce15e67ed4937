import numpy as np
import pytest

import indicatrix as ix
from tests.gate.digits import RARE, digits, layouts


@pytest.fixture(scope="module")
def judge():
    data, labels = digits()
    dataset = ix.Dataset(data)
    accepted = ix.baseline(dataset, layouts()[:10], labels)
    return lambda layout: ix.check(dataset, layout, labels, baseline=accepted)


def test_fresh_seeds_pass(judge):
    assert sum(judge(layout).passed for layout in layouts()[10:]) >= 9


@pytest.mark.parametrize("host", [label for label in range(10) if label != RARE])
def test_the_rare_class_moved_onto_another_fails_by_name(judge, host):
    labels, layout = digits()[1], layouts()[10]
    layout[labels == RARE] += np.median(layout[labels == host], 0) - np.median(layout[labels == RARE], 0)
    verdict = judge(layout)
    assert not verdict
    assert str(RARE) in verdict.failed_classes
    assert f"for class '{RARE}'" in repr(verdict)
