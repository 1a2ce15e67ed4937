"""The scores of one layout."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from indicatrix.model.classes import Classes
from indicatrix.model.errors import InputError
from indicatrix.results.anndata_columns import write_scores
from indicatrix.results.saving import score_from, score_record
from indicatrix.results.score import Score
from indicatrix.results.score_table import by_reason, score_table
from indicatrix.storage import Location, number, read_json, stamp, strict, write_json

VERSION = 1


@dataclass(frozen=True, eq=False, repr=False)
class Report(Mapping[str, Score]):
    """Scores by name. `skipped` says why the other measures of a set have no value here.

    `fingerprint` identifies the data, and `layout_scale` is the root mean square distance in the layout.
    """

    scores: Mapping[str, Score]
    skipped: Mapping[str, str]
    n_points: int
    fingerprint: str | None
    layout_scale: float
    classes: Classes | None = None
    row_names: Any = None

    def __getitem__(self, name: str) -> Score:
        if name in self.skipped:
            raise KeyError(f"{name} was skipped: {self.skipped[name]}")
        if name not in self.scores:
            raise KeyError(
                f"{name!r} was not scored: the report holds {', '.join(self.scores) or 'nothing'}."
            )
        return self.scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)

    def __repr__(self) -> str:
        skipped = (f"{name} skipped: {reason}" for name, reason in self.skipped.items())
        return "\n".join([*map(repr, self.scores.values()), *skipped])

    def _repr_html_(self) -> str:
        return score_table({"value": self}, {}, by_reason("Skipped", self.skipped.items())).html()

    def by_class(self, *, per_point: bool = False) -> dict[str, dict[Any, float]]:
        """`Score.by_class` for each measure with per-point values, under the labels that were scored."""
        if self.classes is None:
            raise InputError("The report holds no labels. Pass labels=, or call by_class(labels) on a score.")
        return {
            name: score.by_class(self.classes, per_point=per_point)
            for name, score in self.items()
            if score.local is not None
        }

    def write_to(
        self,
        annotated: Any,
        prefix: str = "indicatrix_",
        *,
        key_added: str | None = None,
        overwrite: bool = False,
    ) -> None:
        """Store each measure's per-point values in an AnnData, as the column `obs[prefix + name]`.

        `uns["indicatrix"][column]` says what was scored, and how. `key_added="tsne"` writes to
        `obs["indicatrix_tsne_" + name]`, beside another layout's columns. Other values that are already
        in a column are replaced only with `overwrite=True`.
        """
        if not hasattr(annotated, "obs"):
            raise InputError(
                f"write_to takes an AnnData, not a {type(annotated).__name__}. Take each score's .local."
            )
        if annotated.n_obs != self.n_points:
            raise InputError(
                f"The AnnData has {annotated.n_obs} rows and the report {self.n_points}: "
                "give the one that was scored."
            )
        start = prefix if key_added is None else f"{prefix}{key_added}_"
        write_scores(annotated, {start + name: score for name, score in self.items()}, overwrite)

    def to_dict(self, *, per_point: bool = True) -> dict[str, Any]:
        """The report as strict JSON values: an infinity is "inf" or "-inf", and an excluded point is None.

        `per_point=False` leaves out every array.
        """
        record = {
            **stamp("report", VERSION),
            "n_points": self.n_points,
            "fingerprint": self.fingerprint,
            "layout_scale": strict(self.layout_scale),
            "scores": {name: score_record(score, per_point) for name, score in self.items()},
            "skipped": dict(self.skipped),
        }
        if per_point and self.classes is not None:
            record["classes"] = strict({"names": self.classes.names, "codes": self.classes.codes})
        if per_point and self.row_names is not None:
            record["row_names"] = strict(list(self.row_names))
        return record

    def save(self, path: Location, *, per_point: bool = True) -> None:
        """Write `to_dict` as JSON, for `load_report`."""
        write_json(path, self.to_dict(per_point=per_point))


def load_report(path: Location) -> Report:
    """The report that `Report.save` wrote. It is data only: loading runs no code from the file."""
    record = read_json(path, "report", VERSION)
    try:
        classes, row_names = record.get("classes"), record.get("row_names")
        # A row of a MultiIndex is a tuple, which JSON stores as a list.
        row_names = row_names and [tuple(name) if isinstance(name, list) else name for name in row_names]
        report = Report(
            scores={name: score_from(name, entry, row_names) for name, entry in record["scores"].items()},
            skipped=dict(record["skipped"]),
            n_points=int(record["n_points"]),
            fingerprint=record["fingerprint"],
            layout_scale=number(record["layout_scale"]),
            classes=classes and Classes(np.array(classes["codes"], dtype=np.intp), tuple(classes["names"])),
            row_names=row_names,
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is a damaged report ({error!r}). Save it again.") from error
    for name, score in report.items():
        if score.local is not None and score.local.shape != (report.n_points,):
            raise InputError(
                f"{path} is a damaged report: {name} has {score.local.size} values for {report.n_points} "
                "points. Save it again."
            )
    return report
