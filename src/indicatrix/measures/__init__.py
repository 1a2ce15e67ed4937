"""Every built-in measure: a file per family, with each declaration beside its formula."""

from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType

from indicatrix.model.measure import Measure

_MODULES = (
    "neighbourhood",
    "distance",
    "weighted_stress",
    "ordinal",
    "density",
    "triplets",
    "retrieval",
    "separation",
    "margins",
    "centroids",
    "votes",
    "gabriel",
    "topology",
    "cluster_reliability",
    "scagnostics",
    "local_global",
    "class_ranks",
    "dissimilarity",
    "kernel_density",
    "patches",
    "gaps",
    "label_reliability",
    "class_map",
    "class_angles",
    "clustering",
)

MEASURES: Mapping[str, Measure] = MappingProxyType(
    {
        declared.name: declared
        for module in _MODULES
        for declared in vars(import_module(f"{__name__}.{module}")).values()
        if isinstance(declared, Measure)
    }
)

# Quick, from several families, bounded, and each with a chance level that costs next to nothing.
CORE = (
    "trustworthiness",
    "continuity",
    "rnx",
    "scale_normalized_stress",
    "pearson_r",
    "density_preservation",
    "neighborhood_hit",
    "silhouette",
)
