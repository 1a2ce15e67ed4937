"""Renders the README and docs/ as pages beside the verification page: python -m tools.manual SITE"""

import posixpath
import re
import sys
from itertools import pairwise
from pathlib import Path

from jinja2 import Template
from markdown_it import MarkdownIt

from indicatrix.storage import write_file

ROOT = Path(__file__).parents[1]
VERIFICATION = "../index.html"
PAGE = Template(Path(__file__).with_name("manual.html").read_text("utf-8"), autoescape=True)


def sources():
    """Each page's name in the site, by its path in the repository, in the order of the README's table."""
    listed = re.findall(
        r"^\| \[.*?\]\((docs/[\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE
    )
    return {"README.md": "index.html"} | {
        path: f"{Path(path).stem}.html" for path in (*listed, "CHANGELOG.md")
    }


def anchor(heading):
    """As GitHub makes them, so that one link works in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _address(link, source, pages):
    """Where a link leads in the site, or None for a file that only the repository has."""
    path, mark, fragment = link.partition("#")
    if not path or "://" in path:
        return link
    target = posixpath.normpath(posixpath.join(posixpath.dirname(source), path))
    if target.startswith("reports/verification."):
        return VERIFICATION
    if target.startswith("docs/images/"):
        return target.removeprefix("docs/")
    return pages[target] + mark + fragment if target in pages else None


def _body(source, pages):
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((ROOT / source).read_text("utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor(following.content))
        for child in token.children or ():
            for name in child.attrs.keys() & {"href", "src"}:
                if address := _address(child.attrs.pop(name), source, pages):
                    child.attrSet(name, address)
    return tokens[1].content, markdown.renderer.render(tokens, markdown.options, {})


def build(site):
    pages, folder = sources(), Path(site, "manual")
    (folder / "images").mkdir(parents=True, exist_ok=True)
    rendered = {name: _body(source, pages) for source, name in pages.items()}
    contents = {name: title for name, (title, _) in rendered.items()} | {VERIFICATION: "Verification report"}
    for name, (title, body) in rendered.items():
        write_file(folder / name, PAGE.render(title=title, body=body, contents=contents, here=name))
    for image in (ROOT / "docs/images").iterdir():
        write_file(folder / "images" / image.name, image.read_bytes())


if __name__ == "__main__":
    build(sys.argv[1])
