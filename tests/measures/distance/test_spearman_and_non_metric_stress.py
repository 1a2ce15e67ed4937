import pytest

import indicatrix as ix
from indicatrix.measures.distance import spearman_and_non_metric_stress
from tests.samples import blobs


@pytest.mark.parametrize(("is_copy", "bytes_per_pair"), [(False, (0, 3)), (True, (11, 12))])
def test_memory_for_a_pool_per_pair_is_asked_for_only_when_needed(is_copy, bytes_per_pair, monkeypatch):
    asked, (data, layout, _) = [], blobs(1100)
    monkeypatch.setattr(spearman_and_non_metric_stress, "require_memory", asked.append)
    score = ix.non_metric_stress(layout if is_copy else data, layout)
    assert (score.value == 0) == is_copy
    assert bytes_per_pair[0] < sum(asked) / (1100 * 1099 / 2) <= bytes_per_pair[1]
