import pytest

import indicatrix as ix
from indicatrix.measures.distance import spearman_and_non_metric_stress
from tests.samples import blobs


@pytest.mark.parametrize(("is_copy", "bytes_per_pair"), [(False, [8]), (True, [8, 12])])
def test_memory_for_a_pool_per_pair_is_asked_for_only_when_needed(is_copy, bytes_per_pair, monkeypatch):
    asked, (data, layout, _) = [], blobs(30)
    monkeypatch.setattr(spearman_and_non_metric_stress, "require_memory", asked.append)
    score = ix.non_metric_stress(layout if is_copy else data, layout)
    assert (score.value == 0) == is_copy
    assert asked == [435 * each for each in bytes_per_pair]
