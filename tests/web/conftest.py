import pytest

from solver.web import create_app
from tests.support.serving import served


@pytest.fixture
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def address():
    with served() as found:
        yield found
