"""What each column holds, and what the user is told about it."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from lessons.kit.text import LANGUAGES
from lessons.practice.audit import words
from lessons.practice.audit.notices import notices
from tests.tools.audit.reading.checked import codes, column, read, workbook
from tools.audit.reading.numbers import missing_code
from tools.audit.reading.table import Note


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("x", [3, 1, 2, 4], "id"),
        ("patient_id", [17, 905, 44], "id"),
        ("x", ["a1", "b7", "c3"], "id"),
        ("x", [2**60, 2**60 + 1, 2**60 + 2], "id"),
        ("width", [17, 905, 44], "number"),
        ("id", [1.5, 2.5, 3.5], "number"),
        ("subject_id", [1, 1, 2, 2], "number"),
        ("subject_id", ["s1", "s1", "s2", "s2"], "category"),
        ("x", [0, 1, 10**12, 0], "number"),
        ("x", ["None", "NA", "mild", "NA"], "category"),
        ("x", ["1", "2", "3+", "1"], "category"),
        ("x", ["1.2.10", "1.3.10", "1.2.10"], "category"),
        ("x", [f"the patient felt well on day {day}" for day in range(4)], "text"),
        ("x", ["2024年1月5日", "2024-02-01T10:00:00+08:00", "3 Mar 2024"], "date"),
        ("date", [20240105, 20240207, 20240301], "date"),
    ],
)
def test_kinds(name, cells, kind):
    table = column(cells, name)
    assert table.kinds[name] == kind
    assert table.frame[name].nunique() == len(set(cells))


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_measurements_are_numbers(name):
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    table = read(frame.to_csv())
    assert table.kinds == {"column 1": "id"} | dict.fromkeys(frame, "number")
    assert np.array_equal(table.frame.iloc[:, 1:], frame)
    assert not table.notes


def test_kinds_can_be_overridden():
    assert column([1, 2, 2], kinds={" X": "category"}).frame["x"].tolist() == ["1", "2", "2"]
    assert column([1, 2, 3], kinds={"x": "number"}).kinds["x"] == "number"
    assert codes(column([1, 2, "low"])) == ["mixed-column"]
    forced = column([1, 2, "low"], kinds={"x": "number"})
    assert (forced.frame["x"].count(), codes(forced)) == (2, ["read-as-missing"])


def test_missing_numbers_are_named_unless_blank():
    assert not column([1.5, "", 2]).notes
    table = column([1.5, "", "NA", "inf", 2])
    assert table.frame["x"].count() == 2
    assert table.notes[0].details == {"column": "x", "cells": 2, "example": "NA"}


@pytest.mark.parametrize("common", ["Yes", "yes", "YES "])
def test_merged_labels_do_not_depend_on_the_commonest_spelling(common):
    table = column(["Yes", "yes", "YES ", "no", *[common] * 5])
    assert table.frame["x"].value_counts().to_dict() == {"yes": 8, "no": 1}
    assert codes(table) == ["labels-merged"]


def test_day_or_month_first_is_named_unless_the_file_or_the_user_settles_it():
    def month(table):
        return table.frame["x"][0].month, codes(table)

    assert month(column(["01/02/2024", "03/04/2024"])) == (2, ["day-first"])
    assert month(column(["01/02/2024", "03/04/2024"], date_order="mdy")) == (1, [])
    assert month(read("x,y\n01/02/2024,01/30/2024\n")) == (1, [])


@pytest.mark.parametrize(
    ("text", "hints", "value", "notes"),
    [
        ("x,y\n1.234,a\n", {}, 1.234, ["decimal-point"]),
        ("x;y\n1.234;a\n", {}, 1234, ["decimal-comma"]),
        ("x;y\n1.234;a\n", {"decimal": "."}, 1.234, []),
        ("x;y\n1.234;0.5\n", {}, 1.234, []),
        ("x\ty\n1.234\t0,5\n", {}, 1234, []),
        ('x,y\n"($1,200.50)",a\n', {}, -1200.5, []),
    ],
)
def test_decimal_marks(text, hints, value, notes):
    table = read(text, **hints)
    assert (table.frame["x"][0], codes(table)) == (value, notes)


def test_serial_dates():
    table = column([45292, 45300.5], "visit date")
    assert table.frame["visit date"].astype(str).tolist() == [
        "2024-01-01 00:00:00",
        "2024-01-09 12:00:00",
    ]
    assert codes(table) == ["serial-dates"]
    assert column([45292, 45300.5], "income").kinds["income"] == "number"


def test_text_that_looks_the_same_is_the_same():
    assert column(["é", "e\u0301", "é\xa0"]).frame["x"].tolist() == ["é"] * 3
    assert column(["１２．５", "12.5"]).frame["x"].tolist() == [12.5] * 2


def test_a_minus_may_follow_its_number():
    table = column(["1,200.50-", "3.5", "7 -", "-"])
    assert table.frame["x"].dropna().tolist() == [-1200.5, 3.5, -7]


def test_real_numbers_in_a_workbook_stay_as_they_are_beside_decimal_commas():
    table = read(workbook(a=[["x", "y"], [1.234, "a"], ["2,5", "a"], [None, "a"], [3, "a"]]))
    assert table.frame["x"].dropna().tolist() == [1.234, 2.5, 3]


@pytest.mark.parametrize(
    ("cells", "kind", "notes"),
    [
        (["$5", "7 €", "¥9", "$5"], "number", [("mixed-units", "$, €, ¥")]),
        (["$5", "7 USD", "9", "$5"], "number", []),
        (["5 kg", "7 lb", "5 kg"], "category", [("mixed-measures", "kg, lb")]),
        (["5 kg", "7.5kg", "5 kg"], "number", []),
        (["Pipe 5 m", "Bolt 3 mm", "Pipe 5 m"], "category", []),
    ],
)
def test_mixed_units_are_named(cells, kind, notes):
    table = column(cells, encoding="utf-8")
    assert table.kinds["x"] == kind
    assert [(note.code, note.details["units"]) for note in table.notes] == notes


def test_labels_can_be_kept_apart():
    cells = ["AA", "Aa", "aa ", "aa", "bb"]
    merged, apart = column(cells), column(cells, kinds={"X": "category"})
    assert (set(merged.frame["x"]), merged.declared) == ({"aa", "bb"}, set())
    assert (set(apart.frame["x"]), apart.declared) == ({"AA", "Aa", "aa", "bb"}, {"x"})
    assert codes(apart) == ["labels-trimmed"]
    assert set(column(cells[:-1]).frame["x"]) == {"AA", "Aa", "aa"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_notice_names_a_control_or_a_flag_but_never_both(lang):
    t, notes = words(lang), column(["Yes", "yes", "no"]).notes
    (on_page,), (in_terminal,) = notices(notes, t), notices(notes, t, in_terminal=True)
    assert (t("file.adjust") in on_page, "--" in on_page) == (True, False)
    assert (t("file.adjust") in in_terminal, "--type x=category" in in_terminal) == (False, True)


def test_long_lists_are_cut_short():
    table = read(",".join(f"name {n}" for n in range(500)) + "\n1" + "," * 499 + "\n", header_row=1)
    (notice,) = notices(table.notes, words("en"))
    assert "name 1, name 2" in notice
    assert len(notice) < 300


@pytest.mark.parametrize("word", ["Infinity", "-INFINITY", "+infinity", "+Inf"])
def test_infinity_is_missing(word):
    table = column([1.5, word, word, 2])
    assert table.frame["x"].dropna().tolist() == [1.5, 2]


TEN = list(range(20, 30))  # their interquartile range is 4.5


@pytest.mark.parametrize(
    ("values", "code"),
    [
        (TEN + [-200] * 3, -200),
        (TEN + [-200] * 2, None),
        (TEN[1:] + [-200] * 3, None),
        (TEN + [-200.5] * 3, None),
        (TEN + [999] * 3 + [np.nan], 999),
        (TEN + [998] * 3, None),
        ([x + 56 for x in TEN] + [99] * 3, 99),
        ([x + 57 for x in TEN] + [99] * 3, None),
        ([*range(0, 1000, 100), -9, -9, -9], -9),
        ([*range(0, 1000, 100), -8, -8, -8], None),
        ([*range(-1, 1000, 100), -9, -9, -9], None),
        ([np.nan], None),
        (["a"], None),
    ],
)
def test_a_far_out_repeated_code(values, code):
    assert missing_code(pd.Series(values)) == code


def test_a_far_code_is_named_once_and_left_in_place():
    text = "a,b,c\n" + "".join(f"{x},{x},{x}\n" for x in TEN) + "-200,-200,999\n" * 3
    table = read(text)
    assert table.frame["a"].min() == -200
    assert table.notes == (
        Note("far-code", {"columns": "a, b", "value": "-200"}),
        Note("far-code", {"columns": "c", "value": "999"}),
    )
    assert [note.details["columns"] for note in read(text, {"a": "number"}).notes] == ["b", "c"]
