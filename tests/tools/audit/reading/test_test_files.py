"""A test file is read like its training file."""

import pandas as pd
import pytest

from core.errors import InputError
from tests.pandas_code import check_code
from tests.tools.audit.reading.checked import column, read, workbook
from tools.audit.reading.files import read_file
from tools.audit.reading.read import from_frame, read_table
from tools.audit.reading.table import Dialect


def read_like(training, data, **hints):
    data = data.encode() if isinstance(data, str) else data
    table = read_table(data, "test.csv", Dialect(**hints), like=training)
    check_code(table, data)
    return table


def test_words_stay_words_in_any_kind_of_file(tmp_path):
    training, text = read("Code,y\n00012,1\n00013A,2\n00014,3\n"), "code ,y\n00012,1\n00015,2\n"
    (path := tmp_path / "test.csv").write_text(text)
    for table in [
        read_like(training, text),
        read_file(path, like=training),
        from_frame(pd.DataFrame({"code": ["00012", "00015"]}), like=training),
    ]:
        assert (table.frame["code"].tolist(), table.kinds["code"]) == (["00012", "00015"], "id")
        assert not table.declared


def test_the_decimal_mark_and_the_date_order_carry_over():
    training = read("x\ton\n0,5\t01/30/2024\n")
    row = read_like(training, "x\ton\n1.234\t01/02/2024\n").frame.iloc[0]
    assert row.tolist() == [1234, pd.Timestamp("2024-01-02")]


@pytest.mark.parametrize("form", ["%y%m%d", "%d%m%y", "%m%d%y", "%d%m%Y"])
def test_one_date_in_digits_is_read_as_the_training_dates_were(form):
    training = column(pd.date_range("2020-06-01", "2020-12-01").strftime(form))
    day = pd.Timestamp("2020-12-04")
    assert read_like(training, f"x,y\n{int(day.strftime(form))},a\n").frame["x"][0] == day


def test_numbers_do_not_become_dates():
    test = read_like(column([5, 20240105, 7]), "x\n20240105\n20240207\n20240309\n")
    assert test.kinds["x"] == "number"


@pytest.mark.parametrize("text", ["y\n1\n", "on,y\n,1\n", "on,y\nNA,1\n"])
def test_an_absent_or_empty_column_is_passed_over(text):
    training = read("on,y\n2024-01-05,1\n", {"on": "date"})
    assert read_like(training, text).frame["y"].tolist() == [1]


def test_declared_types_carry_over():
    training = read("x,y\n1,AA\nlow,aa\n2,b\n", {"x": "number", "y": "category"})
    test = read_like(training, "x,y\n3,AA\nhigh,aa\nlow,b\n")
    assert (test.frame["x"].count(), test.frame["y"].nunique()) == (1, 3)
    assert test.declared == {"x", "y"}


def test_labels_are_spelled_as_in_the_training_file():
    test = read_like(column(["Yes", "yes", "No"]), "x\nYes\nYes\nno\n")
    assert test.frame["x"].tolist() == ["yes", "yes", "No"]


def test_types_of_absent_columns_can_be_passed_over():
    kinds = {"x": "category", "gone": "date"}
    assert read_table(b"x\n1\n", "a", kinds=kinds, ignore_absent=True).kinds == {"x": "category"}
    with pytest.raises(InputError, match="no column “gone”"):
        read_table(b"x\n1\n", "a", kinds=kinds)


def book(**heights):
    return workbook(**{name: [["x"], *[[1.5]] * rows] for name, rows in heights.items()})


@pytest.mark.parametrize(
    ("heights", "training", "test"),
    [
        ({"a": 3, "b": 2}, "a", "b"),
        ({"a": 3, "b": 2, "My Test": 1}, "a", "My Test"),
        ({"测试集": 3, "a": 2}, "a", "测试集"),
        ({"Latest": 3, "b": 2}, "Latest", "b"),
        ({"test": 3}, "test", "test"),
    ],
)
def test_one_workbook_gives_two_sheets(heights, training, test):
    table = read(data := book(**heights))
    assert (table.dialect.sheet, read_like(table, data).dialect.sheet) == (training, test)


def test_the_sheet_of_another_workbook():
    training = read(book(a=3))
    assert read_like(training, book(a=2, b=3, test=1)).dialect.sheet == "test"
    assert read_like(training, book(a=2, b=3)).dialect.sheet == "a"
    assert read_like(training, book(b=2, c=3)).dialect.sheet == "c"
    assert read_like(training, book(a=2, b=3), sheet="b").dialect.sheet == "b"
