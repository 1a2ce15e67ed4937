"""Pieces of MyST Markdown for the generated pages."""

import re
from collections.abc import Iterable

# Starts a page that is reached by links and search, but is not in the sidebar.
ORPHAN = "---\norphan: true\n---\n\n"
# Starts one that is reached by links alone.
UNLISTED = "---\norphan: true\nnosearch: true\n---\n\n"


def fenced(language: str, text: str) -> str:
    return f"```{language}\n{text.rstrip()}\n```"


def toctree(entries: Iterable[str], caption: str = "") -> str:
    options = [":hidden:", *([f":caption: {caption}"] if caption else [])]
    return fenced("{toctree}", "\n".join([*options, "", *entries]))


def escaped(text: str) -> str:
    """Plain text, such as a declaration's, made safe to place in Markdown."""
    return re.sub(r"([\\*_\[\]<>${}])", r"\\\1", text)
