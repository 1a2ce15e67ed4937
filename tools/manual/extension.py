"""A Sphinx extension that typesets formulas as MathML, so that pages need no script or network."""

import re
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


def _inline_formula(translator: HTML5Translator, node: nodes.math) -> None:
    translator.body.append(_mathml(node.astext(), "inline"))
    raise nodes.SkipNode


def _displayed_formula(translator: HTML5Translator, node: nodes.math_block) -> None:
    translator.body.append(_mathml(node.astext(), "block"))
    raise nodes.SkipNode


def _mathml(latex: str, display: str) -> str:
    # Browsers take a bar for a relation, and put spaces around it. In these formulas bars are brackets.
    bar = r"<mo\b([^>]*>&#x0(?:007C|2016);)"
    return re.sub(bar, r'<mo lspace="0" rspace="0"\1', convert(latex, display=display))


def _keep_bars(app: Sphinx, kind: str, name: str, thing: Any, options: Any, lines: list[str]) -> None:
    """In a docstring's prose |x| is an absolute value, which Sphinx would read as a substitution."""
    for number, line in enumerate(lines):
        if not line.startswith((" ", ">>>", "...")):
            lines[number] = re.sub(r"(`+[^`]*`+)|\|", lambda found: found[1] or r"\|", line)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_html_math_renderer("mathml", (_inline_formula, None), (_displayed_formula, None))
    app.connect("autodoc-process-docstring", _keep_bars, priority=100)
    return {"parallel_read_safe": True}
