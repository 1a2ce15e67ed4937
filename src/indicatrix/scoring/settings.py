"""The keywords that every scoring function shares."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields, make_dataclass
from itertools import starmap
from typing import Annotated, Any, Literal, TypedDict, get_args

from indicatrix.inputs.annotated import Representation
from indicatrix.model.errors import InputError
from indicatrix.model.options import one_of, whole_number
from indicatrix.sweep.limits import available_cores
from indicatrix.sweep.progress import Progress
from indicatrix.sweep.runner import Runner

# Fewer anchors than this cannot support an interval.
LEAST_SAMPLE = 10


class CommonKeywords(TypedDict, total=False):
    """Each keyword's type, default and summary. Editors read the types here, and `Settings` is made of it."""

    metric: Annotated[
        str | Callable[..., float] | None,
        None,
        "The data's metric: 'euclidean' (the default), 'cosine', 'correlation', 'manhattan', 'precomputed', "
        "another of SciPy's, or a function of two rows. The layout is always Euclidean.",
    ]
    order: Annotated[
        Literal["content", "input"],
        "content",
        "Who wins a tie in distance. 'content' gives the same score for any order of rows; "
        "'input' lets the earlier row win, as zadu does.",
    ]
    workers: Annotated[
        int | None,
        None,
        "Threads to use. Default: the cores available, within any CPU quota and OMP_NUM_THREADS. "
        "Results do not depend on it.",
    ]
    sample: Annotated[int | None, None, "Estimate from this many points, each ranked against all."]
    seed: Annotated[int, 0, "Fixes samples, shuffles and random walks."]
    shuffles: Annotated[
        int | None, None, "Estimate chance from this many shuffles where it has no closed form."
    ]
    executor: Annotated[Any, None, "A dask.distributed.Client that runs the pass."]
    progress: Annotated[
        Progress,
        None,
        "True for a bar, a function of (done, total), or False to silence the forecast of a long run.",
    ]
    align: Annotated[
        Literal["index", "position"] | None,
        None,
        "'index' or 'position': how to pair pandas rows whose names differ.",
    ]
    ignore_labels: Annotated[
        Any,
        (),
        "Labels whose points the class measures leave out, such as [-1]. None stands for missing labels.",
    ]
    use_rep: Annotated[str | None, None, "For AnnData: the obsm key that holds the data. Default: X."]
    layer: Annotated[str | None, None, "For AnnData: the layer that holds the data."]
    use_raw: Annotated[bool, False, "For AnnData: take the data from raw.X."]
    n_pcs: Annotated[int | None, None, "For AnnData: take the first so many columns of X_pca, or of use_rep."]


def _as_field(name: str, hint: Any) -> tuple[str, Any, Any]:
    kind, default, summary = get_args(hint)
    return name, kind, field(default=default, metadata={"summary": summary})


_Fields: Any = make_dataclass(
    "_Fields", starmap(_as_field, CommonKeywords.__annotations__.items()), frozen=True
)


class Settings(_Fields):
    """The common keywords of one call, checked, with the defaults filled in."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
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
