"""The scores of one layout."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from indicatrix.inputs.frames import matching_rows
from indicatrix.inputs.labels import Classes
from indicatrix.model.errors import InputError
from indicatrix.model.score import Score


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
        return self.scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)

    def __repr__(self) -> str:
        skipped = (f"{name} skipped: {reason}" for name, reason in self.skipped.items())
        return "\n".join([*map(repr, self.scores.values()), *skipped])

    def write_to(self, annotated: Any, prefix: str = "indicatrix_") -> None:
        """Store each measure's per-point values in an AnnData, as the column `obs[prefix + name]`."""
        if annotated.n_obs != self.n_points:
            raise InputError(
                f"The AnnData has {annotated.n_obs} rows and the report {self.n_points}: give the one that was scored."
            )
        rows = matching_rows(annotated.obs_names, self.row_names, "report", "index")
        for name, score in self.items():
            if score.local is not None:
                annotated.obs[prefix + name] = score.local.copy() if rows is None else score.local[rows]
