"""The harness's public names document every parameter, and their examples run."""

import doctest
import inspect
import re

import pytest

import indicatrix_conformance
from indicatrix_conformance import entries, fixtures, testing

PUBLIC = [
    *(getattr(indicatrix_conformance, name) for name in indicatrix_conformance.__all__),
    *(entries.Case, entries.cases, entries.Divergence, entries.Entry),
    *(entries.Reference, entries.Tolerance, entries.Witness),
    *(fixtures.Fixture, fixtures.load_fixtures, testing.assert_conforms, testing.run_conformance),
]


@pytest.mark.parametrize("public", [each for each in PUBLIC if each.__init__ is not Exception.__init__])
def test_every_parameter_is_documented_in_order(public):
    section = inspect.getdoc(public).partition("Parameters\n----------\n")[2].partition("\n\n")[0]
    assert re.findall(r"^\**(\w+)", section, re.MULTILINE) == list(inspect.signature(public).parameters)


@pytest.mark.parametrize("public", PUBLIC)
def test_the_examples_run(public):
    names = dict(vars(inspect.getmodule(public)))
    examples = doctest.DocTestParser().get_doctest(public.__doc__, names, public.__name__, None, None)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed
