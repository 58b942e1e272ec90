"""Dates that are written as digits alone, and the numbers that resemble them."""

import numpy as np
import pandas as pd
import pytest

from tests.tools.audit.reading.checked import codes, column, read, workbook
from tools.audit.reading.dates import looks_like_dates
from tools.audit.reading.read import from_frame

DAYS = pd.date_range("2022-01-01", periods=400)
TIMES = pd.date_range("2022-01-01", periods=400, freq="1501min")
MONTHS = pd.date_range("2010-01-01", periods=36, freq="MS")
RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("form", "dates"),
    [
        *[(form, DAYS) for form in ("%Y%m%d", "%d%m%Y", "%m%d%Y", "%y%m%d", "%d%m%y", "%m%d%y")],
        *[(form, MONTHS) for form in ("%Y%m", "%m%Y")],
        *[(form, TIMES) for form in ("%Y%m%d%H%M%S", "%d%m%Y%H%M")],
        ("%Y%m%d%H", TIMES.floor("h")),
        ("%m%d%y", DAYS[40:140]),  # these could be a spreadsheet's count of days
    ],
)
def test_digits_are_dates_in_any_file_with_or_without_a_leading_zero(form, dates):
    text = pd.DataFrame({"x": dates.strftime(form), "y": "a"})
    numbers = text.astype({"x": "int64"})
    for table in [
        read(text.to_csv(index=False)),
        read(numbers.astype({"x": float}).to_csv(index=False)),
        read(workbook(a=[["x", "y"], *numbers.to_numpy().tolist()])),
        read(numbers.to_parquet()),
        from_frame(numbers),
    ]:
        assert (table.kinds["x"], codes(table)) == ("date", ["digit-dates"])
        assert table.frame["x"].tolist() == dates.tolist()


@pytest.mark.parametrize(
    "form",
    [
        *("%Y%m%dT%H%M%S", "%Y%m%dT%H%M%SZ", "%Y%m%dT%H%M%S.000+0000", "%Y%m%dT%H%M"),
        *("%Y%m%d %H:%M", "%d%m%Y %H:%M:%S", "%Y%m%d_%H%M%S", "%d%m%y %H%M"),
    ],
)
def test_a_time_may_follow(form):
    assert column(TIMES.strftime(form)).frame["x"].tolist() == TIMES.tolist()


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("x", range(10100, 13100)),
        ("x", range(20240001, 20240400)),
        ("x", range(20240101, 20240129)),
        ("x", range(202401, 202500)),
        ("student_id", [20240000 + 100 * room + seat for room in (1, 2) for seat in range(1, 29)]),
        ("x", RNG.integers(101, 131, 300) * 100),
        ("x", RNG.integers(100, 1200, 300) * 100),
        ("x", RNG.integers(20_000, 60_000, 300)),
        ("x", RNG.integers(1_500_000_000, 1_600_000_000, 300)),
        ("x", TIMES.strftime("%H%M%S")),
        ("时间", pd.date_range("2022-01-01 08:00", periods=300, freq="min").strftime("%H%M%S")),
        ("x", [f"{hour}0500" for hour in range(1, 24)]),
    ],
)
def test_ids_counters_prices_and_times_of_day_stay_numbers(name, numbers):
    values = column(numbers, name).frame[name]
    assert values.dtype == float
    assert not looks_like_dates(values)


@pytest.mark.parametrize(
    ("form", "fewest"), [("%d%m%Y", 3), ("%Y%m", 3), ("%m%Y", 6), ("%d%m%y", 20)]
)
def test_fewer_digits_need_more_values_or_a_name(form, fewest):
    cells = pd.date_range("2022-01-25", periods=fewest, freq="35D").strftime(form).tolist()
    assert column(cells * 2).kinds["x"] == "date"
    assert column(cells[1:] * 2).kinds["x"] == "number"
    assert column(cells[1:] * 2, "date").kinds["date"] == "date"


@pytest.mark.parametrize(("last", "kind"), [("2029", "date"), ("2031", "number")])
def test_two_digit_years_must_lie_close_together(last, kind):
    assert column(pd.date_range("2000", last, periods=50).strftime("%d%m%y")).kinds["x"] == kind


def test_day_or_month_first_is_named_unless_it_is_settled():
    cells = ["05112025", "06112025", "01122025"]
    assert column(cells).frame["x"][0] == pd.Timestamp("2025-11-05")
    assert codes(column(cells)) == ["day-first", "digit-dates"]
    assert column(cells, date_order="mdy").frame["x"][0] == pd.Timestamp("2025-05-11")


@pytest.mark.parametrize(
    ("form", "slips", "kind", "looks"),
    [
        ("%d%m%Y", 5, "date", None),
        ("%d%m%Y", 6, "number", True),
        ("%m%d%Y", 49, "number", True),
        ("%m%d%Y", 50, "number", False),
        ("%d%m%y", 19, "number", True),
        ("%d%m%y", 20, "number", False),
        ("%Y%m%d", 6, "number", False),
    ],
)
def test_too_many_slips_leave_numbers_that_look_like_dates(form, slips, kind, looks):
    table = column([*DAYS[: 100 - slips].strftime(form), *[0] * slips])
    assert table.kinds["x"] == kind
    if kind == "number":
        assert (looks_like_dates(table.frame["x"]), table.notes) == (looks, ())
