import pytest

from field.judging import Suite
from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.transport.subjects import open_subject


@pytest.fixture(scope="package")
def suite():
    with open_subject() as own:
        yield Suite(load_inventory(), own)
