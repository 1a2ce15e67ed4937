"""Writes the files that repeat the declarations: python -m tools.generate"""

import inspect
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import indicatrix as ix
from indicatrix.scoring.settings import COMMON_KEYWORDS
from indicatrix.storage import write_file

ROOT = Path(__file__).parents[1]
NOTICE = "Generated from the source by `python -m tools.generate`."
ARROWS = {"higher": "▲", "lower": "▼", "none": ""}
UNDER_SAMPLE = {"anchors": "estimated", "exact": "exact", "none": "skipped"}


def _table(header, rows):
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _notes(measure):
    notes = {
        "one data set only": not measure.bounded and measure.direction != "none",
        "depends on scale": measure.scale_dependent,
        "blind to the pairing": measure.pairing_blind,
        "seeded": measure.seeded,
        f"{measure.layout_dimensions}-D layouts": measure.layout_dimensions,
        f"up to {measure.max_points or 0:,} points": measure.max_points,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def measures_page():
    families = list(dict.fromkeys(measure.family for measure in ix.MEASURES.values()))
    measures = sorted(ix.MEASURES.values(), key=lambda measure: families.index(measure.family))
    rows = [
        [
            f"[{m.name}](#{m.name})",
            ARROWS[m.direction],
            f"{m.range[0]:g} to {m.range[1]:g}",
            ", ".join(m.needs),
            m.local_kind,
            UNDER_SAMPLE[m.sampling],
            _notes(m),
        ]
        for m in measures
    ]
    parts = [
        f"# The {len(measures)} measures",
        f"{NOTICE} ▲ higher is better, ▼ lower is better. Each one's evidence is in the "
        "[verification report](../reports/verification.md).",
        _table(["measure", "better", "range", "reads", "per point", "under `sample=`", "notes"], rows),
    ]
    for family, members in groupby(measures, key=lambda measure: measure.family):
        parts.append(f"## {family.capitalize()}")
        for m in members:
            facts = [
                m.formula,
                f"Chance: {m.chance}.",
                *m.conventions,
                *(f"`{option.name}={option.default!r}`: {option.summary}" for option in m.options),
                *([f"Past {m.max_points:,} points it refuses. {m.limit_reason}"] if m.max_points else []),
                f"{m.citation}.",
            ]
            parts += [f"### {m.name}", m.summary, "\n".join(f"- {fact}" for fact in facts)]
    return "\n\n".join(parts) + "\n"


def _documented(title, thing):
    call = ""
    if inspect.isfunction(thing) or thing is ix.Dataset:
        signature = inspect.signature(thing)
        bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
        call = f"`{title}{signature.replace(parameters=bare, return_annotation=signature.empty)}`\n\n"
    return f"### {title}\n\n{call}{inspect.getdoc(thing)}"


def api_page():
    keywords = [
        [f"`{name}`", f"`{k.default!r}`", k.metadata["summary"]] for name, k in COMMON_KEYWORDS.items()
    ]
    parts = [
        "# API reference",
        f"{NOTICE} Every [measure](measures.md) is also a function of its name. It takes its inputs in "
        "the order data, layout, labels, then its options and the common keywords, and returns a `Score`. "
        "`ix.MEASURES` maps each name to its `Measure`.",
        "## Common keywords",
        _table(["keyword", "default", "meaning"], keywords),
    ]
    things = {f"ix.{name}": getattr(ix, name) for name in sorted(ix._HOMES, key=str.lower)}
    things |= {f"ix.plot.{name}": getattr(ix.plot, name) for name in ix.plot.__all__}
    parts += ["## Functions", *(_documented(*item) for item in things.items() if inspect.isfunction(item[1]))]
    parts.append("## Types")
    for title, kind in things.items():
        if inspect.isclass(kind):
            members = [
                f"- `{name}`: {inspect.getdoc(member).splitlines()[0]}"
                for name, member in vars(kind).items()
                if not name.startswith("_") and _is_documented_member(member)
            ]
            parts += [_documented(title, kind), *(["\n".join(members)] if members else [])]
    return "\n\n".join(parts) + "\n"


def _is_documented_member(member):
    return (
        inspect.isfunction(member) or hasattr(member, "fget") or hasattr(member, "func")
    ) and member.__doc__


def stub():
    """The package loads names lazily and makes the measures' functions. Type checkers need them spelt out."""
    lines = [
        f"# {NOTICE}",
        "from typing import Any, Literal, Unpack",
        "from indicatrix.scoring.settings import CommonKeywords",
        *(f"from indicatrix.{home} import {name} as {name}" for name, home in ix._HOMES.items()),
        "__version__: str",
    ]
    for measure in ix.MEASURES.values():
        options = [f"{option.name}: {option.annotation} = ..." for option in measure.options]
        arguments = [*(f"{need}: Any" for need in measure.needs), *(["*", *options] if options else [])]
        lines.append(
            f"def {measure.name}({', '.join(arguments)}, **keywords: Unpack[CommonKeywords]) -> Score: ..."
        )
    return "\n".join(lines) + "\n"


def _as_ruff_likes(text, path):
    for command in (["check", "--quiet", "--fix", "--select", "I"], ["format"]):
        run = [sys.executable, "-m", "ruff", *command, "--stdin-filename", path]
        text = subprocess.run(
            run, input=text, capture_output=True, check=True, encoding="utf-8", cwd=ROOT
        ).stdout
    return text


def generated():
    stub_path = "src/indicatrix/__init__.pyi"
    return {
        ROOT / "docs/measures.md": measures_page(),
        ROOT / "docs/api.md": api_page(),
        ROOT / stub_path: _as_ruff_likes(stub(), stub_path),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        write_file(path, text)
