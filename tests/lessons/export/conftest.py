import pytest

from tests.shortening import shortened


@pytest.fixture
def short_studies():
    with shortened(2):
        yield
