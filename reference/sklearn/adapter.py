"""scikit-learn's trustworthiness, its cluster scores and its nearest-neighbour vote."""

import numpy as np
from sklearn import metrics
from sklearn.manifold import trustworthiness as sklearn_trustworthiness
from sklearn.neighbors import KNeighborsClassifier

from indicatrix_conformance import Answer, Request
from indicatrix_conformance.protocol import Array
from reference.adapting import TableAdapter, class_numbers


def trustworthiness(request: Request, k: int, metric: str = "euclidean") -> float:
    return sklearn_trustworthiness(request.data, request.layout, n_neighbors=k, metric=metric)


def continuity(request: Request, k: int) -> float:
    return sklearn_trustworthiness(request.layout, request.data, n_neighbors=k)


def silhouette(request: Request) -> Answer:
    inputs = request.layout, request.labels
    local = metrics.silhouette_samples(*inputs) if "local" in request.want else None
    return Answer(metrics.silhouette_score(*inputs), local)


def _votes(request: Request, k: int) -> tuple[Array, Array]:
    """Each class's share of each point's vote, the point itself left out, and the share of its own class."""
    labels = class_numbers(request.labels)
    votes = KNeighborsClassifier(k).fit(request.layout, labels).predict_proba(None)
    return votes, votes[np.arange(len(labels)), labels]


def neighborhood_hit(request: Request, k: int) -> Answer:
    _, own = _votes(request, k)
    return Answer(own.mean(), own)


def classification_error(request: Request, k: int) -> Answer:
    votes, own = _votes(request, k)
    most = votes.max(axis=1)
    local = 1 - (own == most) / (votes == most[:, None]).sum(axis=1)
    return Answer(local.mean(), local)


MEASURES = {
    "trustworthiness": trustworthiness,
    "continuity": continuity,
    "silhouette": silhouette,
    "calinski_harabasz": lambda request: metrics.calinski_harabasz_score(request.layout, request.labels),
    "davies_bouldin": lambda request: metrics.davies_bouldin_score(request.layout, request.labels),
    "neighborhood_hit": neighborhood_hit,
    "classification_error": classification_error,
}


class Adapter(TableAdapter):
    name = "scikit-learn"
    measures = MEASURES
    refusals = (ValueError,)
