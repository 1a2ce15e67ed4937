"""A table of text as plain text, Markdown, LaTeX or HTML. Cells are escaped, so none becomes markup."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    # Braced, because after a line break LaTeX reads these as that command's options.
    **{sign: f"{{{sign}}}" for sign in "[]*`"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "≈": r"$\approx$",
    "±": r"$\pm$",
    "∞": r"$\infty$",
    "†": r"\dag{}",
    "▲": r"$\uparrow$",
    "▼": r"$\downarrow$",
}
# Matches Markdown's markup, and what a renderer would turn into a link. An underscore inside a word is safe.
MARKDOWN = re.compile(r"[\\`*\[\]|~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    text: str
    best: bool = False
    hint: str = ""


@dataclass(frozen=True)
class Table:
    """The first column names the rows. `notes` go below."""

    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[str, ...] = ()

    def text(self) -> str:
        lines = self._lines(str, "{} *")
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        body = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        key = ["* marks the best."] if any(cell.best for row in self.rows for cell in row) else []
        return "\n".join([*body, "", *key, *map(one_line, self.notes)]).rstrip()

    def markdown(self) -> str:
        header, *rows = self._lines(_markdown, "**{}**")
        body = [f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *rows)]
        notes = [f"- {_markdown(one_line(note))}" for note in self.notes]
        return "\n".join([*body, "", *notes]).rstrip() + "\n"

    def latex(self) -> str:
        header, *rows = (" & ".join(line) + r" \\" for line in self._lines(_latex, r"\textbf{{{}}}"))
        opening = rf"\begin{{tabular}}{{{'l' * len(self.header)}}}"
        notes = [rf"\par{{\footnotesize {_latex(one_line(note))}}}" for note in self.notes]
        lines = [opening, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", *notes]
        return "\n".join(lines) + "\n"

    def html(self) -> str:
        header = "".join(f'<th scope="col" style="text-align:left">{_html(n)}</th>' for n in self.header)
        rows = "".join(
            f"<tr>{''.join(_html_cell(cell, place == 0) for place, cell in enumerate(row))}</tr>"
            for row in self.rows
        )
        notes = "".join(f"<li><small>{_html(note)}</small></li>" for note in self.notes)
        # The classes keep a notebook from typesetting a name that holds dollar signs.
        return (
            '<div class="indicatrix tex2jax_ignore mathjax_ignore"><div style="overflow-x:auto">'
            f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>"
            f"{f'<ul>{notes}</ul>' if notes else ''}</div>"
        )

    def _lines(self, escape: Callable[[str], str], best: str) -> list[list[str]]:
        return [
            [(best if cell.best else "{}").format(escape(one_line(cell.text))) for cell in row]
            for row in (tuple(map(Cell, self.header)), *self.rows)
        ]


def one_line(text: object) -> str:
    """The text with spaces for line breaks and for the control characters that a terminal acts on."""
    return "".join(sign if sign.isprintable() else " " for sign in str(text))


def _markdown(text: str) -> str:
    return html.escape(MARKDOWN.sub(r"\\\g<0>", text), quote=False)


def _latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", "".join(LATEX.get(sign, sign) for sign in text))


def _html(text: str) -> str:
    return html.escape(one_line(text))


def _html_cell(cell: Cell, heads_row: bool) -> str:
    text = f"<strong>{_html(cell.text)}</strong>" if cell.best else _html(cell.text)
    if heads_row:
        text = re.sub(r"(?<=_)|(?=\()", "<wbr>", text)
    facts = ' style="text-align:left"' + (f' title="{_html(cell.hint)}"' if cell.hint else "")
    return f'<th scope="row"{facts}>{text}</th>' if heads_row else f"<td{facts}>{text}</td>"
