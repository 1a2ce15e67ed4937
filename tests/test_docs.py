"""The manual's examples run, its links lead somewhere, and its generated parts are current."""

import re
from pathlib import Path

import matplotlib
import pytest
from matplotlib import pyplot

from tools import generate, manual

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for number, code in enumerate(examples(page), 1):
        exec(compile(code, f"{page.name}, example {number}", "exec"), namespace)
    pyplot.close("all")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, fragment in re.findall(r"\]\((?!\w+://)([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if fragment:
            assert fragment in map(
                manual.anchor, re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            )


def test_generated_files_are_current():
    stale = [path.name for path, text in generate.generated().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m tools.generate"


def test_the_site_holds_every_page(tmp_path):
    manual.build(tmp_path)
    built = {page.name: page.read_text("utf-8") for page in (tmp_path / "manual").glob("*.html")}
    assert built.keys() >= {f"{page.stem}.html" for page in PAGES[1:]}
    for text in built.values():
        for address in re.findall(r'(?:href|src)="(?!\w+://)([^"#]+)', text):
            assert address == manual.VERIFICATION or (tmp_path / "manual" / address).exists()
