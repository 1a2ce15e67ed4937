from html.parser import HTMLParser

import numpy as np
import pytest
from markdown_it import MarkdownIt

import indicatrix as ix
from indicatrix.results.table import Cell, Table

AWKWARD = [
    *("</script>", "=1+1", "<img src=x onerror=alert(1)>", "a|b", "a\\|b", "**b**", "_c_", "`d`", "[e](f)"),
    *("&amp;", "$x$", "~~g~~", '" onmouseover="x', "{0}", "<!--", "snake_case(k=2)", "end\\"),
]
OUR_TAGS = {"div", "table", "thead", "tbody", "tr", "th", "td", "strong", "ul", "li", "small", "wbr"}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.cells, self.inside = set(), set(), [], False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(dict(attributes))
        if tag in ("th", "td", "li"):
            self.cells.append("")
            self.inside = True

    def handle_endtag(self, tag):
        self.inside &= tag not in ("th", "td", "li")

    def handle_data(self, data):
        if self.inside:
            self.cells[-1] += data


def table_of(text):
    return Table(("name", text), ((Cell(text, hint=text), Cell("1", best=True)),), (f"About {text}",))


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_in_html_and_rendered_markdown(text):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(table_of(text).markdown())
    for page in (Page(table_of(text).html()), Page(rendered)):
        assert page.cells == ["name", text, text, "1", f"About {text}"]
        assert page.tags <= OUR_TAGS
        assert page.attributes <= {"class", "style", "scope", "title"}


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("5% & $#_", r"5\% \& \$\#\_"),
        ("[1]^^5c~", r"{[}1{]}\textasciicircum{}\textasciicircum{}5c\textasciitilde{}"),
        ("</a>--", r"\textless{}/a\textgreater{}-{}-"),
    ],
)
def test_text_stays_text_in_latex(text, written):
    assert rf"{written} & \textbf{{1}} \\" in table_of(text).latex().splitlines()


def test_control_characters_reach_no_format():
    table = table_of("two\nlines\x1b[2J")
    for form in (table.text(), table.markdown(), table.latex(), table.html()):
        assert "two lines" in form
        assert "\x1b" not in form


def test_a_partial_tier_is_shown_with_its_condition():
    data = np.random.default_rng(0).standard_normal((30, 4))
    report = ix.evaluate(data, data[:, :2], measures=["q_global", "q_local"])
    measure = report["q_global"].measure
    assert (measure.tier, measure.partial_tier) == (2, (1, "with curve=lcmc"))
    assert report["q_local"].measure.partial_tier is None
    assert "tier 2 (partial 1)" in repr(report["q_global"])
    table = ix.compare(data, {"first two": data[:, :2]}, measures=["q_global"]).to_markdown()
    assert "2 (partial 1)" in table
    assert "Partial tier of q_global: tier 1 holds only with curve=lcmc." in table
