"""Every implementation that gives evidence."""

from typing import Any

from indicatrix_conformance.entries import TRANSCRIPTION, Reference


def _python(name: str, title: str, version: str, **more: Any) -> Reference:
    return Reference(name, title, f"reference.{name}.adapter:Adapter", version, **more)


def _cran(name: str, package: str, version: str, licence: str) -> Reference:
    url = f"https://github.com/cran/{package}"
    return _python(name, f"{package} (R)", version, runtime="r", url=url, licence=licence)


def _github(repository: str) -> str:
    return f"https://github.com/{repository}"


REFERENCES = [
    _python(TRANSCRIPTION, "naive transcription", "", licence="MIT", timeout=300),
    _python("zadu", "zadu", "0.5.4", package="zadu", url=_github("hj-n/zadu"), licence="MIT"),
    _python(
        "sklearn",
        "scikit-learn",
        "1.9.1",
        package="scikit-learn",
        url="https://scikit-learn.org",
        licence="BSD-3-Clause",
    ),
    _python("scipy", "SciPy", "1.17.1", package="scipy", url="https://scipy.org", licence="BSD-3-Clause"),
    _python("gudhi", "gudhi", "3.13.0", package="gudhi", url="https://gudhi.inria.fr", licence="MIT, GPL-3"),
    Reference(
        "gudhi_default",
        "gudhi.bottleneck_distance",
        "reference.gudhi.adapter:DefaultBottleneck",
        "3.13.0",
        package="gudhi",
        url="https://gudhi.inria.fr",
        licence="MIT, GPL-3",
    ),
    _python(
        "ripser", "ripser", "0.7.1", package="ripser", url="https://ripser.scikit-tda.org", licence="MIT"
    ),
    _python(
        "nxcurve", "nxcurve", "0.6.2", package="nxcurve", url=_github("tardigrade33/nxcurve"), licence="MIT"
    ),
    _cran("drquality", "DRquality", "0.2.1", "GPL-3"),
    _cran("coranking", "coRanking", "0.2.5", "GPL-3"),
    _cran("projection_based_clustering", "ProjectionBasedClustering", "1.2.2", "GPL-3"),
    # These four come with the operating system's R, so whichever version is installed is run.
    _cran("mass", "MASS", "", "GPL-2 or GPL-3"),
    _cran("fpc", "fpc", "", "GPL"),
    _cran("vegan", "vegan", "", "GPL-2"),
    _cran("dimred", "dimRed", "", "GPL-3"),
    Reference(
        "scagnostics2018",
        "Scagnostics2018",
        ("node", "reference/scagnostics2018/adapter.mjs"),
        "8972d8f",
        runtime="node",
        url=_github("iDataVisualizationLab/Scagnostics2018"),
        licence="ISC",
        timeout=10,
    ),
    _python(
        "bibal",
        "Bibal's quality measures",
        "4c7d2f2",
        url=_github("AdrienBibal/DR_Visualization_Quality_Measures"),
        licence="MIT",
    ),
    _python(
        "rna_seq_tsne",
        "Kobak and Berens' notebooks",
        "f6a0a75",
        url=_github("berenslab/rna-seq-tsne"),
        licence="GPL-3",
    ),
    _python(
        "pacmap", "PaCMAP's evaluation", "2e7237a", url=_github("YingfanWang/PaCMAP"), licence="Apache-2.0"
    ),
]
