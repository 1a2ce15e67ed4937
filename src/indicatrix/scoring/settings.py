"""The keywords that every scoring function shares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypedDict

from indicatrix.inputs.annotated import Representation
from indicatrix.model.errors import InputError
from indicatrix.model.options import one_of, whole_number
from indicatrix.sweep.progress import Progress
from indicatrix.sweep.runner import Runner
from indicatrix.sweep.threads import available_cores

# Fewer anchors than this cannot support an interval.
LEAST_SAMPLE = 10


class CommonKeywords(TypedDict, total=False):
    """The types of `Settings`, for signatures."""

    metric: str | Callable[..., float] | None
    order: Literal["content", "input"]
    workers: int | None
    sample: int | None
    seed: int
    shuffles: int | None
    executor: Any
    progress: Progress
    align: Literal["index", "position"] | None
    ignore_labels: Any
    use_rep: str | None
    layer: str | None
    use_raw: bool
    n_pcs: int | None


def _keyword(default: Any, summary: str) -> Any:
    return field(default=default, metadata={"summary": summary})


@dataclass(frozen=True)
class Settings:
    metric: Any = _keyword(
        None,
        "The data's metric: 'euclidean' (the default), 'cosine', 'correlation', 'manhattan', 'precomputed', "
        "another of SciPy's, or a function of two rows. The layout is always Euclidean.",
    )
    order: str = _keyword(
        "content",
        "Who wins a tie in distance. 'content' gives the same score for any order of rows; "
        "'input' lets the earlier row win, as zadu does.",
    )
    workers: int | None = _keyword(None, "Threads to use. Default: every core. Results do not depend on it.")
    sample: int | None = _keyword(None, "Estimate from this many points, each ranked against all.")
    seed: int = _keyword(0, "Fixes samples, shuffles and random walks.")
    shuffles: int | None = _keyword(
        None, "Estimate chance from this many shuffles where it has no closed form."
    )
    executor: Any = _keyword(None, "A dask.distributed.Client that runs the pass.")
    progress: Progress = _keyword(
        None, "True for a bar, a function of (done, total), or False to silence the forecast of a long run."
    )
    align: str | None = _keyword(None, "'index' or 'position': how to pair pandas rows whose names differ.")
    ignore_labels: Any = _keyword(
        (), "Labels whose points the class measures leave out, such as [-1]. None stands for missing labels."
    )
    use_rep: str | None = _keyword(None, "For AnnData: the obsm key that holds the data. Default: X.")
    layer: str | None = _keyword(None, "For AnnData: the layer that holds the data.")
    use_raw: bool = _keyword(False, "For AnnData: take the data from raw.X.")
    n_pcs: int | None = _keyword(None, "For AnnData: take the first so many columns of X_pca, or of use_rep.")

    def __post_init__(self) -> None:
        one_of("order", self.order, ("content", "input"))
        whole_number("seed", self.seed, least=0)
        if self.align is not None:
            one_of("align", self.align, ("index", "position"))
        for name, least in (("workers", 1), ("sample", LEAST_SAMPLE), ("shuffles", 0)):
            if getattr(self, name) is not None:
                whole_number(name, getattr(self, name), least)
        if self.executor is not None and not hasattr(self.executor, "scatter"):
            raise InputError(f"executor={self.executor!r} is not allowed: give a dask.distributed.Client.")
        if not (self.progress in (None, True, False) or callable(self.progress)):
            raise InputError(f"progress={self.progress!r} is not allowed: give True, False or a function.")

    @classmethod
    def split(cls, keywords: Mapping[str, Any]) -> tuple["Settings", dict[str, Any]]:
        """The common keywords, and the rest."""
        common = {name: value for name, value in keywords.items() if name in COMMON_KEYWORDS}
        return cls(**common), {name: value for name, value in keywords.items() if name not in common}

    @property
    def representation(self) -> Representation:
        return Representation(self.use_rep, self.layer, self.use_raw, self.n_pcs)

    def runner(self) -> Runner:
        return Runner(self.workers or available_cores(), self.executor, self.progress)


COMMON_KEYWORDS = {keyword.name: keyword for keyword in fields(Settings)}
