"""The published site builds without a warning, has no dead link, and works from file:// on a phone."""

import re
import subprocess
import sys
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urldefrag

import pytest

import indicatrix as ix
import indicatrix_conformance
from tools.manual.measure_pages import FORMULAS, evidence_address

ROOT = Path(__file__).parents[2]


class Page(HTMLParser):
    """A page's ids, and each address in it with its tag."""

    def __init__(self, path):
        super().__init__()
        self.text, self.ids, self.addresses = path.read_text("utf-8"), set(), []
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        self.ids.update(value for name, value in attributes if name == "id")
        self.addresses += [(tag, value) for name, value in attributes if name in ("href", "src")]


def read_pages(site):
    return {path: Page(path) for path in site.rglob("*.html")}


def broken_addresses(pages):
    """Links, anchors and images that lead nowhere, and anything that a page would load from a network."""

    @cache
    def leads_somewhere(folder, address):
        file, fragment = map(unquote, urldefrag(address))
        target = (folder / file.partition("?")[0]).resolve()
        return target.is_file() and (not fragment or (target in pages and fragment in pages[target].ids))

    for path, page in pages.items():
        for tag, address in page.addresses:
            if address.startswith(("http:", "https:", "//")):
                sound = tag == "a"
            else:
                whole = path.name + address if address.startswith("#") else address
                sound = address.startswith("data:") or leads_somewhere(path.parent, whole)
            if not sound:
                yield f"{path.name}: {address}"


def test_broken_addresses_are_noticed(tmp_path):
    addresses = ["gone.html", "page.html#gone", "gone.png", "https://example.org/a.js"]
    page = (
        '<a id="a" href="#a"></a><a href="{}"></a><a href="{}"></a><img src="{}"><script src="{}"></script>'
    )
    (tmp_path / "page.html").write_text(page.format(*addresses))
    assert list(broken_addresses(read_pages(tmp_path))) == [f"page.html: {each}" for each in addresses]


def test_every_measure_has_a_typeset_formula():
    assert FORMULAS.keys() == ix.MEASURES.keys()
    assert all(formula["latex"] for formula in FORMULAS.values())


@pytest.fixture
def site(tmp_path):
    for command in (
        ["indicatrix_conformance", "publish", "--manual", "manual/index.html", "-o"],
        ["field", "publish"],
        ["tools.manual"],
    ):
        done = subprocess.run(
            [sys.executable, "-m", *command, tmp_path], cwd=ROOT, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
    return tmp_path


# One test, so that the site is built once even when the tests are spread over processes.
def test_the_site(site, request):
    pages, manual = read_pages(site), site / "manual"
    assert not list(broken_addresses(pages))

    for source in (ROOT / "docs").rglob("*.md"):
        assert (manual / source.relative_to(ROOT / "docs")).with_suffix(".html") in pages

    documented = {name for page in pages.values() for name in page.ids}
    assert documented >= {f"indicatrix.{name}" for name in ix.__all__ if callable(getattr(ix, name))}
    assert documented >= {f"indicatrix.plot.{name}" for name in ix.plot.__all__}
    assert documented >= {f"indicatrix_conformance.{name}" for name in indicatrix_conformance.__all__}

    for name in ix.MEASURES:
        page = pages[manual / f"measures/{name}.html"]
        assert ("a", f"../{evidence_address(name)}") in page.addresses
        assert 'display="block"' in page.text
        # The converter passes a command that it does not know through as text.
        assert not [formula for formula in re.findall("<math.*?</math>", page.text) if "\\" in formula]
        assert "$" not in page.text

    use_on_a_phone(request.getfixturevalue("browser"), manual)


def use_on_a_phone(browser, manual):
    page = browser.new_page(viewport={"width": 375, "height": 700}, offline=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("requestfailed", lambda failed: errors.append(failed.url))

    page.goto((manual / "index.html").as_uri())
    page.click(".mobile-header .nav-overlay-icon")
    page.fill(".sidebar-search", "procrustes")
    page.press(".sidebar-search", "Enter")
    page.click('#search-results a[href^="measures/procrustes.html"]')
    page.wait_for_load_state()
    assert page.inner_text("h1").startswith("procrustes")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.click(".mobile-header .nav-overlay-icon")
    page.click(".sidebar-tree >> text=Glossary")
    page.wait_for_url("**/glossary.html")
    page.close()
    assert not errors
