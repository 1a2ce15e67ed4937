"""Renders reports/benchmarks.json as Markdown."""

from benchmarks.rows import BOTH_REFUSE
from benchmarks.workloads import LARGE_SHAPES

TITLES = {
    "headline": "Headline workloads",
    "interfaces": "Interfaces",
    "files": "Reading files",
    "scale": "Scale",
    "coverage": "Coverage of the 95% intervals",
    "matrix": "Every measure",
}


def render(results):
    parts = [
        "# Benchmarks",
        "Written by `nox -s bench` from reports/benchmarks.json. See [the method](performance.md).",
    ]
    for suite, title in TITLES.items():
        if suite in results["suites"]:
            run = results["suites"][suite]
            parts += [f"## {title}", run["machine"]]
            parts += {"matrix": _matrix, "coverage": _coverage}.get(suite, lambda rows: [_detailed(rows)])(
                run["rows"]
            )
    return "\n\n".join(parts) + "\n"


def line(row):
    ours, peer = row["ours"], row["peer"]
    goal = filter(None, [row["target"] and f"{row['target']:g}x", row["note"]])
    memory = f"{ours['peak_mb']:,.0f} MB in all" if not peer and ours["peak_mb"] else _memory(ours)
    return [
        row["work"],
        row["input"],
        f"{_time(ours)}{', ' * bool(memory)}{memory}",
        f"{row['peer_name']}: {_time(peer)}{', ' * bool(_memory(peer))}{_memory(peer)}" if peer else "",
        _ratio(row),
        "; ".join(goal) + {True: "", False: " **missed**", None: " not shown"}[row["met"]],
        row["agreement"],
    ]


def _time(timing):
    seconds = timing["seconds"]
    if timing["failure"]:
        return timing["failure"].replace("|", "/")
    return f"{seconds:.3g} s" if seconds >= 0.1 else f"{1000 * seconds:.3g} ms"


def _memory(timing):
    return f"+{timing['added_mb']:,.0f} MB" if (timing["added_mb"] or 0) >= 10 else ""


def _ratio(row):
    if row["ratio"] is None:
        return ""
    digits = 0 if row["ratio"] >= 10 else 1
    return f"{'>' * bool(row['peer']['failure'])}{row['ratio']:.{digits}f}x"


def _table(header, rows):
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def _detailed(rows):
    return _table(["work", "input", "Indicatrix", "peer", "ratio", "target", "values"], map(line, rows))


def _coverage(rows):
    cells = ([row["work"], row["note"] if row["met"] else f"**{row['note']}**"] for row in rows)
    return [f"On {rows[0]['input']}. Bold is outside 92 to 99%.", _table(["measure", "covered"], cells)]


def _matrix(rows):
    by_measure = {}
    for row in rows:
        by_measure.setdefault(row["work"], []).append(row)
    inputs = [row["input"] for row in max(by_measure.values(), key=len)]

    def cell(row):
        text = _ratio(row) or ("undefined" if row["agreement"] == BOTH_REFUSE else "none")
        return f"**{text}**" if row["met"] is False else f"({text})" if row["target"] is None else text

    summary = [
        [name, ", ".join(sorted({row["peer_name"] for row in own})), *map(cell, own)]
        for name, own in by_measure.items()
    ]
    short = [row for row in rows if not row["met"]]
    return [
        "The peer's time over ours. Bold misses its target. Brackets have none: the peer is our own "
        "NumPy/SciPy baseline, both calls take under 50 ms, or both run the same k-means. After >, the peer "
        "was stopped or ran out of memory. A measure with a size limit under 20,000 runs at it.",
        _table(["measure", "peers", *inputs], summary),
        f"### Targets missed or not shown: {len(short)} of {sum(bool(row['target']) for row in rows)}",
        _detailed(short),
        "### Times and memory at the largest size",
        _detailed(own[-len(LARGE_SHAPES)] for own in by_measure.values()),
    ]
