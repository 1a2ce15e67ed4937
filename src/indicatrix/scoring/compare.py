"""Several layouts of one data set, scored together."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from indicatrix.inputs.matrix import checksum
from indicatrix.model.errors import InputError, Refusal, UndefinedError
from indicatrix.results.comparison import Comparison, Curves
from indicatrix.scoring.alignment import Inputs, align_inputs, as_dataset
from indicatrix.scoring.curves import curves_for
from indicatrix.scoring.dataset import Dataset
from indicatrix.scoring.evaluate import reports_for
from indicatrix.scoring.requests import Wanted
from indicatrix.scoring.settings import COMMON_KEYWORDS, Settings

# These keywords are used up in making the Dataset, so they are not passed on with it.
PREPARATION = ("metric", "use_rep", "layer", "use_raw", "n_pcs")


def compare(
    data: Any,
    layouts: Any,
    labels: Any = None,
    measures: Wanted = None,
    k: int | None = None,
    **keywords: Any,
) -> Comparison:
    """Score and rank layouts of one data set, whose side of the work is done once.

    `layouts` maps names to layouts; for AnnData, a list of obsm keys will do. The rest is as for `evaluate`.
    """
    return LayoutSet.of(data, layouts, labels, {"k": k, **keywords}).compare(measures)


@dataclass(frozen=True, eq=False)
class LayoutSet:
    """Named layouts with their data, kept so that further work can be done when it is asked for."""

    data: Dataset | None
    layouts: Mapping[Any, Any]
    labels: Any
    keywords: Mapping[str, Any]

    @classmethod
    def of(cls, data: Any, layouts: Any, labels: Any, keywords: Mapping[str, Any]) -> "LayoutSet":
        if isinstance(layouts, list | tuple) and all(isinstance(key, str) for key in layouts):
            layouts = {key: key for key in layouts}
        if not isinstance(layouts, Mapping) or not layouts:
            found = "empty" if isinstance(layouts, Mapping) else f"of type {type(layouts).__name__}"
            raise InputError(f'The layouts are {found}: give each a name, as in {{"pca": a, "umap": b}}.')
        dataset = as_dataset(data, Settings.split(keywords)[0])
        rest = {name: value for name, value in keywords.items() if name not in PREPARATION}
        return cls(dataset, dict(layouts), labels, rest)

    @property
    def common_keywords(self) -> dict[str, Any]:
        return {name: value for name, value in self.keywords.items() if name in COMMON_KEYWORDS}

    def inputs(self, name: Any) -> Inputs:
        return align_inputs(self.data, self.layouts[name], self.labels, Settings(**self.common_keywords))

    def compare(self, measures: Wanted) -> Comparison:
        try:
            reports = reports_for(
                self.data, list(self.layouts.values()), self.labels, measures, self.keywords
            )
        except Refusal as error:
            culprits = [name for name in self.layouts if self._is_cause(name, error)]
            if 0 < len(culprits) < len(self.layouts):
                raise error.within(f"Layout {culprits[0]!r}: ") from None
            raise
        if len(sizes := {report.n_points for report in reports}) > 1:
            found = " and ".join(map(str, sorted(sizes)))
            raise InputError(f"The layouts have {found} rows: give layouts of the same points.")
        find_curves = partial(self._curves_if_unchanged, self._checksums())
        return Comparison.of_one_call(dict(zip(self.layouts, reports, strict=True)), find_curves)

    def curves(self, **keywords: Any) -> Curves:
        """The curves of each layout. A layout whose points all coincide has none, and is left out."""
        names = [name for name in self.layouts if not self.inputs(name).layout.collapsed]
        layouts = [self.layouts[name] for name in names or self.layouts]
        return dict(
            zip(names, curves_for(self.data, layouts, **self.common_keywords | keywords), strict=True)
        )

    def _checksums(self) -> list[int]:
        tables = [self.inputs(name).layout.table for name in self.layouts]
        return [checksum(table.values) for table in (*tables, *([self.data.table] if self.data else []))]

    def _curves_if_unchanged(self, checksums: list[int]) -> Curves:
        if self._checksums() != checksums:
            raise InputError(
                "The data or a layout has changed since it was scored, so the curves would not belong to "
                "these scores. Call compare again."
            )
        return self.curves()

    def _is_cause(self, name: Any, error: Refusal) -> bool:
        """Whether this layout, rather than an input that all the layouts share, explains the error."""
        try:
            return self.inputs(name).layout.collapsed and isinstance(error, UndefinedError)
        except InputError as own:
            return own.role == error.role == "layout"
