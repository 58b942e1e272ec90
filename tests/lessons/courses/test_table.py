import contextlib
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.utils import resample

from core.errors import InputError
from core.lottery import lottery
from lessons.courses.reading import load
from lessons.courses.summary import summary
from lessons.courses.table import MOST_ROWS
from lessons.kit.setups import setup_of
from lessons.kit.text import LANGUAGES
from tests.courses import birds, houses, lessons_text, write_course


@pytest.fixture
def course_of(tmp_path):
    return lambda table, **more: load(write_course(tmp_path, table=table, **more))


def with_feature(table, name, values):
    table.insert(0, name, values)
    return table


def test_numbers_and_categories_are_features_and_ids_are_not(course_of):
    course = course_of(houses())
    assert list(course.table.X) == ["area", "age", "district"]
    assert course.table.X["age"].isna().sum() == 18  # filled in only inside the pipeline
    assert not course.table.has_classes
    assert "do without “listing_id”" in summary(course)
    assert list(course_of(houses(), data="drop = ['AGE']").table.X) == ["area", "district"]


def test_rows_with_no_target_are_left_out_and_counted(course_of):
    table = birds()
    table.loc[:3, "species"] = [None, None, "?", "?"]
    course = course_of(table)
    assert course.table.origin.labels == ("gull", "skua", "tern")
    assert len(course.table.y) == 146
    assert "leave out 4 rows with no target" in summary(course)


def test_marks_with_rare_values_are_a_number_and_common_ones_are_classes(course_of):
    table = houses()
    marks = (table.pop("price") / 40).round()
    assert not course_of(table.assign(mark=marks)).table.has_classes
    assert course_of(table.assign(mark=marks.clip(5, 7))).table.has_classes


@pytest.mark.parametrize("table", [houses(), birds(), birds(MOST_ROWS + 500)], ids=len)
def test_the_scripts_read_the_same_rows_from_the_same_file(course_of, tmp_path, table):
    table = table.rename(columns={"mass": 'it\'s "{mass}"', "price": "p\\n{0}"})
    table.iloc[0, -1] = None
    name = table.columns[-1]
    own = course_of(table).table
    names = {"pd": pd, "np": np, "resample": resample}
    with contextlib.chdir(tmp_path):
        exec(own.origin.code, names)
    pd.testing.assert_frame_equal(names["X"], own.X, check_dtype=False)
    assert np.array_equal(names["y"], own.y)
    assert own.origin.target == name


def test_a_large_table_is_sampled_and_the_teacher_is_told(course_of):
    course = course_of(houses(2500))
    assert course.table.X.shape == (2000, 3)
    assert "a random sample of the 2,500" in summary(course)
    assert "sample" not in summary(course_of(houses(2000)))


def test_results_are_kept_by_the_content_of_the_table(course_of):
    def tasks(table, **more):
        return repr(lottery(setup_of(course_of(table, **more).start("seed-lottery"))).tasks)

    first = tasks(houses())
    assert tasks(houses(), title="Another title") == first
    assert tasks(houses(), data="drop = ['age']") != first
    for column, value in ("area", 1.5), ("district", "moon"), ("price", 99.5), ("age", None):
        edited = houses()
        edited.loc[1, column] = value
        assert tasks(edited) != first, column


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (houses(30), "Only 30 rows have a value of 'price', and the lessons need 50"),
        (houses()[["listing_id", "price"]], "No column of numbers or categories is left"),
        (houses().assign(price=1), "“price” cannot be the target"),
        (houses().assign(area=lambda t: t["area"] * 1e200), "'area' holds numbers that are too"),
        (birds().assign(species=["auk"] + ["gull"] * 149), "every class, and 'auk' has 1."),
        (birds(3000).assign(species=["auk"] + ["gull"] * 2999), "and 'auk' has 1."),
        (birds(3000).assign(species=["auk"] * 12 + ["gull"] * 2988), "has 8 in the sample"),
        (birds().assign(species=list("abcdefghijklmno") * 10), "The target has 15 classes"),
        (birds(50).assign(species=list("abcde") * 10), "5 classes need 100 rows"),
        (pd.DataFrame(np.random.default_rng(0).random((60, 102))).add_prefix("c"), "101 features"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_table_that_the_lessons_cannot_use_is_refused(course_of, table, said):
    with pytest.raises(InputError, match=rf"\[data\]: .*{re.escape(said)}"):
        course_of(table)


def doubtful_tables():
    rng, price = np.random.default_rng(2), houses()["price"]
    owners = rng.permutation(np.arange(160) // 4)
    days = pd.date_range("2024-01-01", periods=160)
    walks = houses().assign(area=rng.normal(size=160).cumsum(), age=rng.normal(size=160).cumsum())
    pool = np.where(birds()["species"] == "gull", rng.random(150), np.nan)
    return {
        "repeated-groups": (with_feature(houses(), "customer_id", owners), "customer_id"),
        "time-order": (with_feature(houses(), "sold", days), "sold"),
        "target-copy": (with_feature(houses(), "tax", price * 0.03), "tax"),
        "missingness": (with_feature(birds(), "ring", pool), "ring"),
        "duplicate-rows": (pd.concat([birds(), birds()[:60]]), None),
        "drift": (walks, None),
    }


@pytest.mark.parametrize("code", doubtful_tables())
def test_the_teacher_is_warned_of_rows_that_are_related_and_of_leaks(course_of, code):
    table, column = doubtful_tables()[code]
    course = course_of(table)
    assert code in course.review.doubts
    for lang in LANGUAGES:
        assert "splitlab audit" in summary(course, lang)
        assert not column or f"“{column}”" in summary(course, lang).splitlines()[-2]
    if column:
        # Dropping a leaky column mends the table. Dropping the sign of related rows does not.
        dropped = course_of(table, data=f"drop = ['{column}']")
        assert (code in dropped.review.doubts) == (code in ("repeated-groups", "time-order"))


@pytest.mark.parametrize("table", [houses(), birds()], ids=len)
def test_a_sound_table_gets_no_warning_unless_no_lesson_uses_it(course_of, table):
    assert "Warning" not in summary(course_of(table))
    assert "Warning: No lesson" in summary(course_of(table, text=lessons_text("leakage")))


def test_the_summary_cannot_steer_the_terminal(course_of, tmp_path):
    path = write_course(tmp_path, table=houses().rename(columns={"listing_id": "id\x1b[2J"}))
    path.write_text(path.read_text().replace("'Week 7'", '"Week\\u001b[31m 7"'))
    said = summary(load(path))
    assert "Week [31m 7" in said
    assert "\x1b" not in said


def test_a_course_can_name_its_tables_encoding(tmp_path):
    table = birds().replace({"rock": "kő", "sand": "fű"})
    path = write_course(tmp_path, table=table, data="encoding = 'cp1250'")
    table.to_csv(tmp_path / "table.csv", index=False, encoding="cp1250")
    assert set(load(path).table.X["shore"].dropna()) == {"kő", "fű"}


@pytest.mark.parametrize(("value", "said"), [("'klingon'", "cannot be “klingon”"), (8, "encoding")])
def test_an_encoding_that_cannot_be_is_refused(course_of, value, said):
    with pytest.raises(InputError, match=said):
        course_of(birds(), data=f"encoding = {value}")
