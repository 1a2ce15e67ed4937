"""Every public name has a complete numpydoc docstring, which editors can read, and its examples run."""

import ast
import dataclasses
import doctest
import inspect
from functools import cached_property
from pathlib import Path

import matplotlib
import pytest
from matplotlib import pyplot
from numpydoc.docscrape import NumpyDocString
from numpydoc.validate import validate

import indicatrix as ix
from indicatrix.scoring.settings import COMMON_KEYWORDS
from tools.generate import public_names

PUBLIC = {f"indicatrix.{name}": getattr(ix, name) for name in ix.MEASURES} | {
    name: thing for group in public_names().values() for name, thing in group.items() if "indicatrix." in name
}
MEMBERS = {
    f"{owner}.{name}": member
    for owner, kind in PUBLIC.items()
    if inspect.isclass(kind)
    for name, member in vars(kind).items()
    if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property))
}
# A summary starts on the first line (GL01), and may be a question (SS03), open with a measure's name (SS02)
# or a word in -s (SS05), and run on (SS06). "See Also" (SA01) and an extended summary (ES01) are optional.
HOUSE_STYLE = {"GL01", "SS02", "SS03", "SS05", "SS06", "SA01", "ES01"}


def faults(name, *allowed):
    return [error for error in validate(name)["errors"] if error[0] not in HOUSE_STYLE.union(allowed)]


def listed(thing, *sections):
    parsed = NumpyDocString(inspect.getdoc(thing))
    return [name for section in sections for entry in parsed[section] for name in entry.name.split(", ")]


@pytest.mark.parametrize("name", PUBLIC)
def test_numpydoc_accepts_the_docstring(name):
    # The validator knows neither what **keywords stands for nor that users do not construct results, so the
    # next test checks the lists of parameters.
    assert not faults(name, "PR01", "PR02")


@pytest.mark.parametrize("name", [name for name in PUBLIC if not name.endswith("Error")])
def test_every_parameter_is_listed_in_order(name):
    thing = PUBLIC[name]
    parameters = inspect.signature(thing).parameters.values()
    expected = ["**" * (each.kind is each.VAR_KEYWORD) + each.name for each in parameters]
    if "**keywords" in expected:
        expected += COMMON_KEYWORDS
    found = listed(thing, "Parameters", "Other Parameters")
    if not found and dataclasses.is_dataclass(thing):
        found = listed(thing, "Attributes")
    assert found == expected


@pytest.mark.parametrize("name", MEMBERS)
def test_methods_and_properties_are_documented(name):
    member = MEMBERS[name]
    if isinstance(member, property | cached_property):
        assert member.__doc__
    else:
        # The examples are in the class's docstring.
        assert not faults(name, "EX01")


@pytest.mark.parametrize("name", PUBLIC)
def test_the_examples_print_what_they_show(name):
    matplotlib.use("agg")
    examples = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), {}, name, None, None)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    pyplot.close("all")
    assert result.attempted
    assert not result.failed


def test_the_stub_carries_each_measures_docstring():
    stub = ast.parse(Path(ix.__file__).with_suffix(".pyi").read_text("utf-8"))
    found = {node.name: ast.get_docstring(node) for node in stub.body if isinstance(node, ast.FunctionDef)}
    assert found == {name: getattr(ix, name).__doc__.strip() for name in ix.MEASURES}


def test_an_own_measure_is_documented_from_its_declaration():
    @ix.own_measure(direction="lower", range=(0, 1))
    def spread(layout, power=2):
        """How far the points lie apart."""

    assert spread.__doc__.startswith("How far the points lie apart.")
    assert "Lower is better" in spread.__doc__
    assert listed(spread, "Parameters", "Other Parameters") == ["layout", "power", *COMMON_KEYWORDS]
