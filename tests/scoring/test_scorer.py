import pickle

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA, KernelPCA
from sklearn.manifold import Isomap, SpectralEmbedding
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


@pytest.mark.filterwarnings("ignore:The scoring .* does not support sample_weight")
def test_weights_go_to_the_fit_in_a_dict_of_scorers():
    rows, weights = np.arange(120), 1.0 + LABELS
    scorers = {"rnx": ix.scorer("rnx"), "stress": ix.scorer("stress")}
    search = GridSearchCV(
        KMeans(random_state=0), {"n_clusters": [3]}, scoring=scorers, refit="rnx", cv=[(rows, rows)]
    )
    search.fit(DATA, sample_weight=weights)
    layout = KMeans(3, random_state=0).fit_transform(DATA, sample_weight=weights)
    assert search.best_score_ == pytest.approx(ix.rnx(DATA, layout).value)


@pytest.mark.parametrize("wrap", [lambda step: step, lambda step: make_pipeline("passthrough", step)])
def test_a_precomputed_kernel_is_not_taken_for_features(wrap):
    kernel = DATA @ DATA.T
    fitted, held_out = wrap(KernelPCA(2, kernel="precomputed")).fit(kernel[:80, :80]), kernel[80:, :80]
    with pytest.raises(ix.InputError, match="precomputed matrix"):
        ix.scorer("rnx")(fitted, held_out)
    expected = ix.silhouette(fitted.transform(held_out), LABELS[80:]).value
    assert ix.scorer("silhouette")(fitted, held_out, LABELS[80:]) == expected


def test_precomputed_distances_are_scored_on_all_rows_only():
    distances = cdist(DATA, DATA)
    fitted = Isomap(n_neighbors=40, metric="precomputed").fit(distances[:60, :60])
    scorer = ix.scorer("rnx", metric="precomputed")
    expected = ix.rnx(DATA[:60], fitted.transform(distances[:60, :60])).value
    assert scorer(fitted, distances[:60, :60]) == pytest.approx(expected, abs=1e-14)
    for refusing in (scorer, ix.scorer("rnx")):
        with pytest.raises(ix.InputError, match="precomputed"):
            refusing(fitted, distances[60:, :60])
