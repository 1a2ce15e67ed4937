"""The API reference: a page for each public name, filled from its docstring by autodoc and numpydoc."""

import inspect
from typing import Any

import indicatrix as ix
from tools.generate import api_page, public_names
from tools.manual.markup import ORPHAN, fenced


def api_pages() -> dict[str, str]:
    things = {name: thing for group in public_names().values() for name, thing in group.items()}
    things |= {f"indicatrix.{name}": getattr(ix, name) for name in ix.MEASURES}
    pages = {f"docs/{_place(name, thing)}": _page(name, thing) for name, thing in things.items()}
    return pages | {"docs/api.md": api_page(lambda name: f"[`{name}`]({_place(name, things[name])})")}


def _place(name: str, thing: Any) -> str:
    """Types and functions are kept apart, as some file systems take Baseline and baseline for one name."""
    return f"api/{'types' if inspect.isclass(thing) else 'functions'}/{name}.md"


def _page(name: str, thing: Any) -> str:
    package, _, rest = name.partition(".")
    directive = f".. autofunction:: {name}"
    if inspect.isclass(thing):
        directive = f".. autoclass:: {name}\n   :members:"
    links = "Back to the [API reference](../../api.md)."
    if rest in ix.MEASURES:
        links = f"See [{rest}](../../measures.md#{rest}) for its formula and evidence. {links}"
    # The prefix tells a measure's function from the measure's own page among search results.
    title = f"ix.{rest}" if package == "indicatrix" else rest
    body = fenced("{eval-rst}", f".. currentmodule:: {package}\n\n{directive}")
    return f"{ORPHAN}# {title}\n\n{body}\n\n{links}\n"
