"""The data and a layout as checked tables, which keep what is derived from them for later calls."""

import hashlib
from functools import cached_property
from typing import Any

import numpy as np

from indicatrix.inputs.annotated import RAW, Representation, as_annotated
from indicatrix.inputs.distances import DistanceTable, as_distance_table, looks_like_distances
from indicatrix.inputs.frames import frame_values
from indicatrix.inputs.matrix import Matrix, as_matrix, row_chunks
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.errors import InputError
from indicatrix.model.row_names import row_names
from indicatrix.model.wording import Message
from indicatrix.spaces.coordinates import Coordinates
from indicatrix.spaces.differences import direct_space
from indicatrix.spaces.metrics import Metric, checked_metric, space_for
from indicatrix.spaces.space import Memoised, Space, typical_distance
from indicatrix.spaces.tie_order import Sorting, splitmix64


class Layout(Memoised):
    def __init__(self, table: Matrix) -> None:
        self.table = table

    def __len__(self) -> int:
        return len(self.table)

    def space(self, order: Integers) -> Space:
        return direct_space(Coordinates(self.table, order))

    def subset(self, rows: Integers) -> "Layout":
        return Layout(self.table.subset(rows))

    @cached_property
    def sorting(self) -> Sorting:
        """The rows in lexicographic order, or None for precomputed distances, which have no features."""
        return Sorting.of(self.table)

    @cached_property
    def scale(self) -> float:
        space = self.space(np.arange(len(self)))
        return typical_distance(space) * space.unit

    @cached_property
    def collapsed(self) -> bool:
        return not np.count_nonzero(self.table.low != self.table.high)


class Dataset(Memoised):
    """Data that is checked and prepared once, to score many layouts against.

    Pass it wherever `data` is expected. It keeps a reference to the array, which must not change meanwhile.
    """

    table: Matrix | DistanceTable
    representation: str | None = None

    def __init__(
        self,
        data: Any,
        *,
        metric: Metric | None = None,
        use_rep: str | None = None,
        layer: str | None = None,
        use_raw: bool = False,
        n_pcs: int | None = None,
    ) -> None:
        representation = Representation(use_rep, layer, use_raw, n_pcs)
        self.annotated = as_annotated(data)
        if self.annotated is not None:
            data, self.representation = representation.read(self.annotated)
            self.row_names = self.annotated.obs_names
        elif representation.given:
            raise InputError(f"{representation} can be given only for AnnData, not {type(data).__name__}.")
        elif hasattr(data, "obs_names"):
            # An AnnData's raw has names and values, but no layouts or labels.
            data, self.row_names, self.representation = data.X, data.obs_names, RAW
        else:
            self.row_names = row_names(data)
        self.metric = checked_metric("euclidean" if metric is None else metric)
        values = frame_values(data, "data")
        if self.metric == "precomputed":
            self.table = as_distance_table(values)
            if self.table.values.ndim == 1:
                # A condensed series is indexed by pair, not by point.
                self.row_names = None
            return
        self.table = as_matrix(values, "data")
        if metric is None and looks_like_distances(self.table):
            raise InputError(
                f"The data is a symmetric {len(self)} by {len(self)} matrix with a zero diagonal, so it may "
                "hold distances. Say which: "
                + Message(
                    'metric="precomputed", or metric="euclidean"',
                    "--metric precomputed, or --metric euclidean",
                )
                + " for features."
            )

    def __len__(self) -> int:
        return len(self.table)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self)} points, metric {self.metric!r}>"

    def space(self, order: Integers) -> Space:
        return space_for(self.table, order, self.metric)

    def subset(self, rows: Integers) -> "Dataset":
        part = Dataset.__new__(Dataset)
        part.table, part.metric = self.table.subset(rows), self.metric
        part.annotated = part.row_names = None
        return part

    @cached_property
    def sorting(self) -> Sorting | None:
        """None for precomputed distances, whose rows have no content of their own."""
        if isinstance(self.table, DistanceTable):
            return None
        return Sorting.of(self.table)

    @cached_property
    def fingerprint(self) -> str:
        """Tells data sets apart. It ignores the order of rows, and whether they are stored densely."""
        table = self.table
        if isinstance(table, DistanceTable):
            pieces = (np.sort(self.profiles(rows)) for rows in row_chunks(len(table), len(table)))
            hashes = np.concatenate([_hashed(piece, np.arange(len(table))).sum(axis=1) for piece in pieces])
        elif table.sparse:
            totals = np.cumsum(np.append(np.uint64(0), _hashed(table.values.data, table.values.indices)))
            hashes = np.diff(totals[table.values.indptr])
        else:
            pieces = (table.cells(rows) for rows in row_chunks(len(table), table.width))
            hashes = np.concatenate([_hashed(piece, np.arange(table.width)).sum(axis=1) for piece in pieces])
        metric = getattr(self.metric, "__name__", self.metric)
        return hashlib.sha256(f"{metric}".encode() + np.sort(hashes).astype("<u8").tobytes()).hexdigest()[:16]

    def profiles(self, rows: Integers | slice) -> Floats:
        """The given rows of precomputed distances."""
        assert isinstance(self.table, DistanceTable)
        rows = np.arange(len(self))[rows]
        out = np.empty((len(rows), len(self)))
        self.table.fill(rows, out)
        return out


def _hashed(values: Floats, columns: Integers) -> Any:
    """A hash of each value in its column, in which zero stays zero."""
    bits = (values + 0.0).view(np.uint64)
    bits ^= bits >> np.uint64(32)
    bits *= splitmix64(columns) | np.uint64(1)
    return bits
