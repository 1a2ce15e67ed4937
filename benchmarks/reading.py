"""Loading a CSV file, beside pandas."""

import tempfile
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.rows import Row
from benchmarks.timing import Timing
from indicatrix.files.loading import load

POINTS, COLUMNS = 100_000, 50
ROUNDS = 5


def rows() -> Iterator[Row]:
    import pandas as pd

    random = np.random.default_rng(0)
    floats = pd.DataFrame(random.normal(size=(POINTS, COLUMNS))).add_prefix("f")
    tables = {
        "every digit": floats,
        "four decimals": floats.round(4),
        "float32 with text ids": floats.astype("float32").rename(index="cell{}".format).reset_index(),
        "counts": pd.DataFrame(random.poisson(2, floats.shape)).add_prefix("gene"),
    }
    with tempfile.TemporaryDirectory() as folder:
        data, layout = Path(folder, "data.csv"), Path(folder, "layout.npy")
        np.save(layout, floats.iloc[:, :2])
        calls = partial(load, str(data), [str(layout)]), partial(pd.read_csv, data)
        for name, table in tables.items():
            table.to_csv(data, index=False)
            times = np.min([[timeit.timeit(call, number=1) for call in calls] for _ in range(ROUNDS)], axis=0)
            # By default pandas rounds some numbers wrongly, so the check uses its slower, exact parser.
            exact = pd.read_csv(data, float_precision="round_trip").select_dtypes("number")
            agreement = "agree" if np.array_equal(calls[0]().data, exact) else "DIFFERS"
            ours, theirs = (Timing(float(seconds)) for seconds in times)
            yield Row(
                "load a CSV", f"{POINTS:,} × {COLUMNS}, {name}", ours, "pandas.read_csv", theirs, 1, agreement
            )
