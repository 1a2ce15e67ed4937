import pickle

import pytest
from sklearn.decomposition import PCA
from sklearn.manifold import SpectralEmbedding
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import indicatrix as ix
from tests.samples import blobs

DATA, _, LABELS = blobs(120)


@pytest.mark.parametrize("measure", ["trustworthiness", "scale_normalized_stress", "neighborhood_hit"])
def test_a_search_prefers_the_more_faithful_layout(measure):
    pipeline = make_pipeline(StandardScaler(with_std=False), PCA())
    search = GridSearchCV(
        pipeline, {"pca__n_components": [1, 6]}, scoring=ix.scorer(measure), cv=2, error_score="raise"
    )
    assert search.fit(DATA, LABELS).best_params_ == {"pca__n_components": 6}


def test_a_cost_is_negated_and_options_pass_through_a_pickle():
    fitted = PCA(2).fit(DATA)
    scorer = pickle.loads(pickle.dumps(ix.scorer("curvilinear_stress", width=2, metric="manhattan")))
    assert (
        scorer(fitted, DATA)
        == -ix.curvilinear_stress(DATA, fitted.transform(DATA), width=2, metric="manhattan").value
    )


def test_an_estimator_without_transform_has_a_route():
    embedding = SpectralEmbedding(affinity="rbf", gamma=0.02, random_state=0)
    with pytest.raises(ix.InputError, match='embed="fit_transform"'):
        ix.scorer()(embedding, DATA)
    expected = ix.trustworthiness(DATA, embedding.fit_transform(DATA)).value
    assert ix.scorer(embed="fit_transform")(embedding, DATA) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "message"), [({"measure": "clumpy"}, "no better side"), ({"kk": 3}, "kk=")]
)
def test_a_useless_scorer_is_refused_when_made(arguments, message):
    with pytest.raises(ix.InputError, match=message):
        ix.scorer(**arguments)
