"""The published site builds without a warning, has no dead link, and works from file:// on a phone."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

import indicatrix as ix
import indicatrix_conformance
from tools.manual.measure_pages import FORMULAS, evidence_address

ROOT = Path(__file__).parents[2]


def read_pages(site):
    return {path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in site.rglob("*.html")}


def broken_addresses(pages):
    """Links, anchors and images that lead nowhere, and anything that a page would load from a network."""
    ids = {path: {tag["id"] for tag in page.find_all(id=True)} | {""} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in page.find_all(lambda tag: tag.has_attr("href") or tag.has_attr("src")):
            address = tag.get("href") or tag.get("src") or ""
            parts = urlsplit(address)
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            if parts.scheme or parts.netloc:
                sound = tag.name == "a" or parts.scheme == "data"
            else:
                sound = target.is_file() and unquote(parts.fragment) in ids.get(target, {""})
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

    documented = {tag.get("id") for page in pages.values() for tag in page.select("dt.sig")}
    assert documented >= {f"indicatrix.{name}" for name in ix.__all__ if callable(getattr(ix, name))}
    assert documented >= {f"indicatrix.plot.{name}" for name in ix.plot.__all__}
    assert documented >= {f"indicatrix_conformance.{name}" for name in indicatrix_conformance.__all__}

    for name in ix.MEASURES:
        page = pages[manual / f"measures/{name}.html"]
        assert page.find("a", href=f"../{evidence_address(name)}")
        assert page.find("math", display="block")
        # The converter passes a command that it does not know through as text.
        assert not [formula for formula in page.find_all("math") if "\\" in formula.text]
        assert "$" not in page.article.text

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
