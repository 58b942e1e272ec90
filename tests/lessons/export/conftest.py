import pytest

from tests.helpers import every_study_cut_to


@pytest.fixture
def short_studies():
    with every_study_cut_to(2):
        yield
