"""The implementations in the table."""

from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Implementation:
    """One public implementation, at one version.

    Attributes
    ----------
    adapter
        "module:object", or a command line that is run from the checkout. It is empty for an implementation
        that is also the reference of the same name, whose adapter then serves.
    without
        The measures that a reference's adapter derives, and that the implementation itself does not offer.
    supports
        The further kinds of case that it is asked, as in the protocol. Only an implementation with a rule
        for ties is asked about them.
    related
        Other references that compute with its code. Like its own answers, theirs never judge it.
    remarks
        What a reader must know about how it was called.
    """

    name: str
    title: str
    version: str
    language: str
    url: str
    adapter: str | tuple[str, ...] = ""
    without: tuple[str, ...] = ()
    supports: tuple[str, ...] = ()
    precision: str = "float64"
    related: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def pins(self) -> Path | None:
        """The requirements of its own Python environment, if it runs in one."""
        path = FOLDER / "pins" / f"{self.name}.txt"
        return path if path.exists() else None


def _github(repository: str) -> str:
    return f"https://github.com/{repository}"


_LISTED = [
    Implementation(
        "coranking",
        "coRanking",
        "0.2.5",
        "R",
        _github("gdkrmr/coRanking"),
        "field.adapters.coranking:Adapter",
        related=("dimred",),
        remarks=('q_local and q_global are compared under curve="lcmc", which is what it averages.',),
    ),
    Implementation("fpc", "fpc", "2.2-10", "R", _github("cran/fpc"), without=("average_between_within",)),
    Implementation(
        "nxcurve",
        "nxcurve",
        "0.6.2",
        "Python",
        _github("tardigrade33/nxcurve"),
        "field.adapters.nxcurve:Adapter",
    ),
    Implementation(
        "pydrmetrics",
        "pyDRMetrics",
        "0.0.8",
        "Python",
        _github("zhangys11/pyDRMetrics"),
        "field.adapters.pydrmetrics:Adapter",
        remarks=("Element k - 1 of each curve is read as the score at k, as its own plots read it.",),
    ),
    Implementation(
        "scib_metrics",
        "scib-metrics",
        "0.5.10",
        "Python",
        _github("YosefLab/scib-metrics"),
        "field.adapters.scib_metrics:Adapter",
        precision="float32",
        remarks=("silhouette_label is called with rescale=False, under JAX's default single precision.",),
    ),
    Implementation(
        "sklearn",
        "scikit-learn",
        "1.9.1",
        "Python",
        "https://scikit-learn.org",
        without=("continuity", "neighborhood_hit", "classification_error"),
    ),
    Implementation(
        "sicklejs",
        "SickleJS",
        "0.2.0 (f8adf21)",
        "JavaScript",
        _github("saehm/SickleJS"),
        ("node", "field/adapters/sicklejs.mjs"),
        supports=("order=input",),
        remarks=(
            "steadiness and cohesiveness are compared only with k-means splits, curvilinear_stress only "
            "with a given width, and topological_h1 on up to 100 points.",
            "nerv's search for each bandwidth is given a tolerance of 1e-14, in place of its default 1e-5.",
        ),
    ),
    Implementation(
        "torchdr",
        "TorchDR",
        "0.5",
        "Python",
        _github("TorchDR/TorchDR"),
        "field.adapters.torchdr:Adapter",
        precision="float32",
        remarks=(
            "qnx is its neighborhood_preservation, and neighborhood_hit its knn_label_accuracy with "
            "backend=None. Both average in single precision.",
        ),
    ),
    Implementation(
        "umap_learn",
        "umap-learn",
        "0.6.1",
        "Python",
        _github("lmcinnes/umap"),
        "field.adapters.umap_learn:Adapter",
        remarks=("trustworthiness is umap.validation.trustworthiness_vector.",),
    ),
    Implementation(
        "zadu",
        "zadu",
        "0.5.4",
        "Python",
        _github("hj-n/zadu"),
        without=("residual_variance",),
        # Its adapter takes up default-k only for steadiness and cohesiveness, whose default is ours.
        supports=("order=input", "default-k"),
        remarks=("Its silhouette, Calinski–Harabasz and Davies–Bouldin scores are scikit-learn's.",),
    ),
]
IMPLEMENTATIONS = {each.name: each for each in _LISTED}
