"""Each side of the limits on a course's table in docs/teachers.md.

The numbers are literals, so that changing one in the source fails here.
"""

import numpy as np
import pytest

from core.errors import InputError
from lessons.courses.table import dataset_from
from tests.tables import noise
from tools.audit.reading.read import from_frame


def dataset(table):
    return dataset_from(from_frame(table), "y", (), "table.csv")[0]


def marks(*sizes):
    return noise(sum(sizes), 1).assign(y=np.repeat(range(len(sizes)), sizes))


def labels(*sizes):
    return marks(*sizes).assign(y=lambda table: table["y"].map("kind{}".format))


@pytest.mark.parametrize(
    ("taken", "refused", "said"),
    [
        (labels(25, 25), labels(25, 24), "Only 49 rows"),
        (noise(50, 100), noise(50, 101), "101 features"),
        (labels(*[30] * 10), labels(*[30] * 11), "11 classes"),
        (labels(60, 10), labels(60, 9), "'kind1' has 9"),
        (labels(30, 15, 15), labels(30, 15, 14), "the table has 59"),
    ],
    ids=["50 rows", "100 features", "10 classes", "10 rows in each", "20 rows on average"],
)
def test_a_table_at_a_limit_is_taken_and_one_past_it_is_refused(taken, refused, said):
    assert len(dataset(taken).y) == len(taken)
    with pytest.raises(InputError, match=said):
        dataset(refused)


@pytest.mark.parametrize(
    ("sizes", "has_classes"),
    [([30] * 10, True), ([30] * 11, False), ([30, 30, 10], True), ([30, 30, 9], False)],
)
def test_numbers_are_classes_with_at_most_ten_values_of_ten_rows_each(sizes, has_classes):
    assert dataset(marks(*sizes)).has_classes == has_classes


def test_numbers_with_two_values_are_classes_however_rare_one_is():
    with pytest.raises(InputError, match="rows of every class"):
        dataset(marks(60, 9))


@pytest.mark.parametrize("rows", [2000, 2001])
def test_the_lessons_use_2000_rows_at_most(rows):
    assert len(dataset(noise(rows, 1)).y) == 2000
