"""A measure as a scikit-learn scorer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from indicatrix.model.errors import InputError
from indicatrix.model.measure import Measure
from indicatrix.model.options import one_of
from indicatrix.scoring.evaluate import evaluate
from indicatrix.scoring.requests import measure_named, requests_for
from indicatrix.scoring.settings import Settings


@dataclass(frozen=True)
class Scorer:
    measure: Measure
    embed: str
    keywords: Mapping[str, Any]

    def __call__(self, estimator: Any, X: Any, y: Any = None) -> float:
        data, labels = (
            (X if "data" in self.measure.needs else None),
            (y if "labels" in self.measure.needs else None),
        )
        distances = str(self.keywords.get("metric")).lower() == "precomputed"
        if data is not None and not distances and _takes_pairs(estimator):
            raise InputError(
                f"{type(estimator).__name__} takes a precomputed matrix, so X holds no features to score "
                "against. Compute the kernel inside the estimator, or score with evaluate on the features. "
                'For distances, pass metric="precomputed" to scorer and cv=[(rows, rows)] to the search.'
            )
        keywords = {"align": "position", **self.keywords}
        value = evaluate(data, self._layout(estimator, X, y), labels, self.measure, **keywords)[
            self.measure.name
        ].value
        return value if self.measure.direction == "higher" else -value

    def _accept_sample_weight(self) -> bool:
        """scikit-learn asks this of each scorer in a dict. The weights then go to the fit alone."""
        return False

    def _layout(self, estimator: Any, X: Any, y: Any) -> Any:
        if not hasattr(estimator, self.embed):
            advice = (
                'Pass embed="fit_transform" to scorer, which fits a copy on the rows being scored.'
                if hasattr(estimator, "fit_transform")
                else "End the pipeline with the step that makes the layout."
            )
            raise InputError(
                f"{type(estimator).__name__} has no {self.embed} method to give a layout. {advice}"
            )
        if self.embed == "transform":
            return estimator.transform(X)
        from sklearn.base import clone

        return clone(estimator).fit_transform(X, y)


def _takes_pairs(estimator: Any) -> bool:
    """Whether X is a kernel, affinities or distances. Many estimators say so only in a parameter."""
    while hasattr(estimator, "steps"):
        estimator = next((step for _, step in estimator.steps if step not in (None, "passthrough")), None)
    if hasattr(estimator, "__sklearn_tags__") and estimator.__sklearn_tags__().input_tags.pairwise:
        return True
    values = estimator.get_params().values() if hasattr(estimator, "get_params") else ()
    return any(isinstance(value, str) and value.startswith("precomputed") for value in values)


def scorer(
    measure: str | Measure = "trustworthiness",
    *,
    embed: Literal["transform", "fit_transform"] = "transform",
    **keywords: Any,
) -> Scorer:
    """A `scoring=` for GridSearchCV and its kin. Greater is better, so lower-is-better measures are negated.

    The layout is `estimator.transform(X)`, scored against X as the estimator or pipeline receives it.
    For estimators without `transform`, such as t-SNE, `embed="fit_transform"` fits a copy on X instead.
    """
    chosen = measure if isinstance(measure, Measure) else measure_named(measure)
    if chosen.direction == "none":
        raise InputError(f"{chosen.name} has no better side: choose a measure with one.")
    # A search turns an error in its scorer into NaN, so what can be checked is checked now.
    requests_for(chosen, Settings.split(keywords)[1])
    return Scorer(chosen, one_of("embed", embed, ("transform", "fit_transform")), keywords)
