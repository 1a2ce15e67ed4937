"""Seeded tables with stray columns give the clean numbers, or a refusal whose option leads to them."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from indicatrix import InputError
from indicatrix.files.loading import load
from indicatrix.files.reading import Reading

AXES = (
    ["x", "y"],
    ["x", "y", "z"],
    ["UMAP_1", "UMAP_2", "UMAP_3"],
    ["PC1", "PC2"],
    ["tsneX", "tsneY"],
    ["V1", "V2"],
)
WRITERS = {
    "csv": lambda frame, name, index: frame.to_csv(name, index=index),
    "tsv": lambda frame, name, index: frame.to_csv(name, index=index, sep="\t"),
    "txt": lambda frame, name, index: frame.to_csv(name, index=index, sep=";", decimal=","),
    "parquet": lambda frame, name, index: frame.to_parquet(name, index=index),
    "xlsx": lambda frame, name, index: frame.to_excel(name, index=index),
}


def word(random):
    """A name that no list could hold."""
    return "".join(random.choice(list("bcdfgklmnprstv")) + random.choice(list("aeiou")) for _ in range(4))


def ids(random, n):
    """Unique values, as ids come."""
    numbers = random.choice(90_000, n, replace=False) + 10_000
    kinds = [numbers, np.sort(numbers), numbers + 1_700_000_000, random.permutation(n) + 1001]
    return kinds[random.integers(len(kinds))]


def stray(random, n):
    """A column of numbers that is no measurement."""
    unique = ids(random, n)
    kinds = [
        unique,
        np.r_[unique[:-1], unique[0]],
        unique[np.arange(n) // 3],
        np.arange(n) + random.integers(2),
        random.integers(2, size=n),
        random.integers(-1, random.integers(3, 40), size=n),
        random.integers(1, 5, size=n) * 10,
        np.sort(random.integers(1, 8, size=n)),
    ]
    return kinds[random.integers(len(kinds))]


def measurements(random, n):
    width = random.integers(3, 12)
    names = (
        [f"f{place}" for place in range(width)]
        if random.integers(2)
        else [word(random) for _ in range(width)]
    )
    return pd.DataFrame(
        (random.normal(size=(n, width)) * random.uniform(0.5, 9, width)).round(5), columns=names
    )


def insert(random, frame, values, name=None):
    frame.insert(random.integers(frame.shape[1] + 1), name := name or word(random), values)
    return name


def follow(data, layout, suspects):
    """Loads the files, doing what each refusal says. Every refusal must name a stray column."""
    drops = {"data": (), "layout": ()}
    for _ in range(3):
        try:
            return load(data, [layout], readings={role: Reading(role, drop=drops[role]) for role in drops})
        except InputError as error:
            message = str(error)
        assert any(repr(name) in message for name in suspects), message
        ((role, columns),) = re.findall(r"--drop (\w+)=(\S+)", message)
        drops[role] += (columns,)
    pytest.fail(message)


@pytest.mark.parametrize("seed", range(150))
def test_stray_columns_are_set_aside_or_named(seed):
    random = np.random.default_rng(seed)
    n, axes = random.choice([40, 75, 240]), AXES[random.integers(len(AXES))]
    table, plot = (
        measurements(random, n),
        pd.DataFrame(random.normal(size=(n, len(axes))).round(5), columns=axes),
    )
    data, layout = table.to_numpy(), plot.to_numpy()
    suspects = [insert(random, table, stray(random, n)) for _ in range(random.integers(3))]
    if random.integers(2):
        suspects.append(
            insert(random, plot, stray(random, n) if random.integers(2) else random.random(n) * 50)
        )
    if random.integers(2):
        insert(random, table, random.choice(["oak", "elm"], n))
    if random.integers(2):
        key = [f"w{each}x" for each in ids(random, n)] if random.integers(2) else ids(random, n) + 10**12
        name = insert(random, table, key)
        insert(random, plot, key, name if random.integers(2) else None)
        plot = plot.iloc[random.permutation(n)].reset_index(drop=True)
    names = [
        f"{role}.{random.choice(list(WRITERS), p=[0.4, 0.15, 0.15, 0.2, 0.1])}" for role in ("data", "plot")
    ]
    for frame, name in zip((table, plot), names, strict=True):
        WRITERS[name.partition(".")[2]](frame, name, bool(random.integers(2)))
    loaded = follow(*names, suspects)
    np.testing.assert_array_equal(loaded.data, data)
    np.testing.assert_array_equal(loaded.layouts["plot"], layout)


def ordinary_tables():
    random = np.random.default_rng(0)
    for name in ("wine", "digits", "iris", "breast_cancer"):
        real = getattr(datasets, f"load_{name}")(as_frame=True).data
        yield from (real, real[:60], real.sample(100, random_state=0).iloc[:, ::-1])
    for n, width in ((50, 4), (240, 12), (600, 80)):
        for names in ([word(random) for _ in range(width)], [f"q{place}" for place in range(width)]):
            yield pd.DataFrame(random.poisson(0.7, (n, width)), columns=names)
            yield pd.DataFrame(
                random.negative_binomial(1, 1 / (1 + random.lognormal(1, 1, width)), (n, width)),
                columns=names,
            )
            answers = pd.DataFrame(random.integers(1, 6, (n, width)), columns=names)
            yield from (answers, answers.assign(age=random.integers(18, 80, n), minutes=random.random(n)))


@pytest.mark.parametrize("table", list(ordinary_tables()))
def test_ordinary_tables_need_no_option(table):
    table.to_csv("data.csv", index=False)
    np.save("plot.npy", np.random.default_rng(0).normal(size=(len(table), 2)))
    np.testing.assert_array_equal(load("data.csv", ["plot.npy"]).data, table)


@pytest.mark.parametrize("seed", range(20))
def test_ids_and_codes_among_counts_are_named(seed):
    random = np.random.default_rng(seed)
    counts = random.integers(1, 6, (240, 12)) if seed % 2 else random.poisson(0.7, (240, 12))
    names = [word(random) if seed % 4 < 2 else f"item{place}" for place in range(12)]
    table = pd.DataFrame(counts, columns=names)
    name = insert(random, table, ids(random, 240) if seed % 3 else random.integers(30, size=240))
    table.to_csv("data.csv", index=False)
    np.save("plot.npy", random.normal(size=(240, 2)))
    np.testing.assert_array_equal(follow("data.csv", "plot.npy", [name]).data, counts)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_vectors_beside_other_numbers(suffix):
    vectors = np.random.default_rng(0).normal(size=(12, 6))
    tokens = [[7] * (2 + row % 3) for row in range(12)]
    table = pd.DataFrame({"length": vectors[:, 0], "tokens": tokens, "embedding": vectors.tolist()})
    WRITERS[suffix](table, name := f"data.{suffix}", False)
    np.testing.assert_array_equal(follow(name, "layout.npy", ["embedding"]).data, vectors)
    np.testing.assert_array_equal(load(f"{name}:embedding", ["layout.npy"]).data, vectors)


def test_a_key_of_fractions():
    random = np.random.default_rng(0)
    table, times = measurements(random, 40), np.sort(random.random(40)) * 1e4
    table.assign(time=times).to_csv("data.csv", index=False)
    pd.DataFrame({"x": table.iloc[:, 0], "y": table.iloc[:, 1], "time": times})[::-1].to_csv(
        "plot.csv", index=False
    )
    loaded = load("data.csv", ["plot.csv"])
    np.testing.assert_array_equal(loaded.data, table)
    np.testing.assert_array_equal(loaded.layouts["plot"], table.iloc[:, :2])
