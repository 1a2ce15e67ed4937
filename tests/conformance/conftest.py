import pytest

from tests.conformance.toy import World


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)
