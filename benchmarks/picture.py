"""Draws time against the number of points, from the recorded rows on the `cells` data."""

import re
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

# Each line's work, side, label and colour.
LINES = (
    ("qnx", "peer", "qnx by faiss and a k-d tree", "#d55e00"),
    ("trustworthiness, continuity", "ours", "Indicatrix: trustworthiness and continuity", "#56b4e9"),
    ("qnx", "ours", "Indicatrix: qnx", "#0072b2"),
)


def time_against_n(rows: list[dict[str, Any]]) -> bytes:
    figure = Figure(figsize=(7, 4.2), dpi=110, layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log", xlabel="points, in 50 columns", ylabel="seconds")
    sized = [(re.fullmatch(r"N=([\d,]+), D=50, cells", row["input"]), row) for row in rows]
    by_size = [(int(found[1].replace(",", "")), row) for found, row in sized if found]
    for work, side, label, colour in LINES:
        chosen = [(n, row) for n, row in by_size if row["work"] == work and not row[side]["failure"]]
        axes.plot(
            [n for n, _ in chosen], [row[side]["seconds"] for _, row in chosen], "o-", c=colour, label=label
        )
        for n, row in chosen:
            if side == "peer" and ", from " in row["peer_name"]:
                axes.plot(n, row[side]["seconds"], "o", c=colour, markerfacecolor="white")
    sizes = sorted({n for n, _ in by_size})
    axes.set_xticks(sizes, [f"{n:,}" for n in sizes])
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.minorticks_off()
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(picture := BytesIO(), format="png")
    return picture.getvalue()
