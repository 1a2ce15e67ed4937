# Generated from the source by `python -m tools.generate`.
from typing import Any, Literal, Unpack

from indicatrix.diagrams import bottleneck_distance as bottleneck_distance
from indicatrix.diagrams import persistence_diagram as persistence_diagram
from indicatrix.diagrams import spanning_tree as spanning_tree
from indicatrix.diagrams import wasserstein_distance as wasserstein_distance
from indicatrix.gate.baseline import Baseline as Baseline
from indicatrix.gate.baseline import baseline as baseline
from indicatrix.gate.baseline import load_baseline as load_baseline
from indicatrix.gate.checking import assert_no_regression as assert_no_regression
from indicatrix.gate.checking import check as check
from indicatrix.gate.verdict import Verdict as Verdict
from indicatrix.measures import MEASURES as MEASURES
from indicatrix.model.curve import Curve as Curve
from indicatrix.model.errors import InputError as InputError
from indicatrix.model.errors import UndefinedError as UndefinedError
from indicatrix.model.measure import Measure as Measure
from indicatrix.results.comparison import Comparison as Comparison
from indicatrix.results.contract import check_contract as check_contract
from indicatrix.results.report import Report as Report
from indicatrix.results.report import load_report as load_report
from indicatrix.results.score import Score as Score
from indicatrix.scoring.compare import compare as compare
from indicatrix.scoring.curves import curves as curves
from indicatrix.scoring.dataset import Dataset as Dataset
from indicatrix.scoring.evaluate import evaluate as evaluate
from indicatrix.scoring.own_measure import own_measure as own_measure
from indicatrix.scoring.scorer import scorer as scorer
from indicatrix.scoring.settings import CommonKeywords
from indicatrix.views import plot as plot
from indicatrix.views import write_report as write_report

__version__: str

def trustworthiness(
    data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def continuity(
    data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def qnx(data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]) -> Score: ...
def lcmc(data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]) -> Score: ...
def rnx(data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]) -> Score: ...
def auc_log_rnx(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def mrre_false(
    data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def mrre_missing(
    data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def stress(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def scale_normalized_stress(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def pearson_r(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def residual_variance(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def sammon_stress(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def curvilinear_stress(
    data: Any,
    layout: Any,
    *,
    width: float | None = ...,
    kernel: Literal["exponential", "step"] = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def spearman_rho(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def non_metric_stress(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def density_preservation(
    data: Any,
    layout: Any,
    *,
    k: int | None = ...,
    method: Literal["pearson", "spearman"] = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def triplet_accuracy(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def nerv(
    data: Any,
    layout: Any,
    *,
    perplexity: float | None = ...,
    weight: float = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def silhouette(layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def average_between_within(layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def dunn_index(
    layout: Any,
    labels: Any,
    *,
    separation: Literal["points", "centroid"] = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def hypothesis_margin(layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def calinski_harabasz(layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def davies_bouldin(layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def distance_consistency(layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def neighborhood_hit(
    layout: Any, labels: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def classification_error(
    layout: Any, labels: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def gabriel_classification_error(
    data: Any, layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]
) -> Score: ...
def topological_h0(
    data: Any,
    layout: Any,
    *,
    distance: Literal["bottleneck", "wasserstein"] = ...,
    p: float = ...,
    normalize: bool = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def topological_h1(
    data: Any, layout: Any, *, normalize: bool = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def steadiness(
    data: Any,
    layout: Any,
    *,
    k: int | None = ...,
    iteration: int = ...,
    walk_num_ratio: float = ...,
    alpha: float = ...,
    clustering_strategy: str = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def cohesiveness(
    data: Any,
    layout: Any,
    *,
    k: int | None = ...,
    iteration: int = ...,
    walk_num_ratio: float = ...,
    alpha: float = ...,
    clustering_strategy: str = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def outlying(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def skewed(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def clumpy(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def sparse(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def striated(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def convex(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def skinny(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def stringy(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def monotonic(layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def q_local(
    data: Any, layout: Any, *, curve: Literal["qnx", "lcmc"] = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def q_global(
    data: Any, layout: Any, *, curve: Literal["qnx", "lcmc"] = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def class_aware_trustworthiness(
    data: Any, layout: Any, labels: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def class_aware_continuity(
    data: Any, layout: Any, labels: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def neighbor_dissimilarity(
    data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def distance_to_measure(
    data: Any, layout: Any, *, sigma: float = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def kl_divergence(
    data: Any, layout: Any, *, sigma: float = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def topographic_product(
    data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def procrustes(
    data: Any, layout: Any, *, k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def gap_index(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> Score: ...
def label_trustworthiness(
    data: Any,
    layout: Any,
    labels: Any,
    *,
    cvm: Literal["dsc", "ch_btw"] = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def label_continuity(
    data: Any,
    layout: Any,
    labels: Any,
    *,
    cvm: Literal["dsc", "ch_btw"] = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
def class_neighbor_preservation(
    data: Any, layout: Any, labels: Any, *, class_k: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def centroid_triplet_accuracy(
    data: Any, layout: Any, labels: Any, **keywords: Unpack[CommonKeywords]
) -> Score: ...
def class_angular_distortion(
    data: Any, layout: Any, labels: Any, *, n_triplets: int | None = ..., **keywords: Unpack[CommonKeywords]
) -> Score: ...
def clustering_agreement(
    layout: Any,
    labels: Any,
    *,
    agreement: Literal["arand", "ami", "nmi", "vmeasure"] = ...,
    clustering: Literal["kmeans", "dbscan"] = ...,
    n_clusters: int | None = ...,
    eps: float = ...,
    min_samples: int = ...,
    **keywords: Unpack[CommonKeywords],
) -> Score: ...
