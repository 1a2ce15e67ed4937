"""The functions of `torchdr.eval`, on its exact PyTorch backend."""

from torchdr.eval import knn_label_accuracy, neighborhood_preservation, silhouette_score

from indicatrix_conformance import Request
from reference.adapting import TableAdapter, class_numbers


def qnx(request: Request, k: int) -> float:
    return neighborhood_preservation(request.data, request.layout, k)


def neighborhood_hit(request: Request, k: int) -> float:
    return knn_label_accuracy(request.layout, class_numbers(request.labels), k, backend=None)


def silhouette(request: Request) -> float:
    return silhouette_score(request.layout, class_numbers(request.labels))


MEASURES = {"qnx": qnx, "neighborhood_hit": neighborhood_hit, "silhouette": silhouette}


class Adapter(TableAdapter):
    name = "torchdr"
    measures = MEASURES
    refusals = (ValueError,)
