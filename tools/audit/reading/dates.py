"""Reads dates as people write them. Times with a zone become UTC."""

import re
from itertools import starmap

import numpy as np
import pandas as pd

from .numbers import read_numbers
from .steps import Cleaned, rewriting, step, trimmed

SAMPLE = 200  # cells
SERIAL = r"[2-5]\d{4}(?:\.\d+)?"  # a spreadsheet's count of days, from 1954 to 2064
_YEAR_FIRST = r"(\d{4}) ?[-/.年] ?(\d\d?) ?(?:[-/.月] ?(\d\d?)日?|月|$)"
_YEAR_LAST = r"\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)\b"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(?:{_YEAR_FIRST}|{_YEAR_LAST})"  # 1.2.10 is a version
    rf"|(?:[a-z]+,? )?(?:\d\d?\w*[- ./]+{_MONTH}|{_MONTH} \d\d?\w*)[- ,/]+\d\d|{_MONTH} \d{{4}}$"
    r"|(?:19|20)\d{6}T\d\d",
    re.IGNORECASE,
)
_ENOUGH_DIGITS = r"(?s).*(?:\d{4}|\d\D+\d).*"  # pandas would take "today" or "May" for a date
# Dates as digits alone. Other numbers fit the shorter forms by chance, so each form has the number
# of different values that it takes to settle it.
_DIGIT_FORMS = {"%Y%m%d": 3, "%d%m%Y": 3, "%m%d%Y": 3, "%Y%m": 3, "%m%Y": 6}
_DIGIT_FORMS |= {"%y%m%d": 20, "%d%m%y": 20, "%m%d%y": 20}
_ORDERS = {"%d%m": "dmy", "%m%d": "mdy"}
_FIELDS = {"%Y": r"(?:19|20)\d\d", "%y": r"\d\d", "%m": "(?:0[1-9]|1[0-2])", "%d": r"[0-3]\d"}
_LOST_ZERO = r"^(\d(?:\d\d)+(?:\D|$))", r"0\1"
_MOST, _MOST_WITHOUT_CENTURY = 0.5, 0.8  # half of the times in a morning pass for dates
_LONGEST_WITHOUT_CENTURY = pd.Timedelta(days=30 * 365)


def read_dates(column: Cleaned, near: pd.Series | None = None) -> dict[str, Cleaned]:
    """The column under each order of day and month that may apply. `near` are related dates."""
    if column.values.dtype.kind == "M":
        return {"ymd": _naive(column)}
    text = trimmed(column)
    if ways := _from_digits(text, near):
        return {_ORDERS.get(form[:4], form): dates for form, dates in ways.items()}
    text = text.keeping(_ENOUGH_DIGITS)
    orders = ("dmy", "mdy") if text.values.str.match(_YEAR_LAST).any() else ("ymd",)
    return {order: _parsed(text, order) for order in orders}


def looks_like_dates(values: pd.Series) -> bool:
    """Whether most of the numbers are dates with the day or month first, which sort wrongly."""
    return settled_form(Cleaned(values)).startswith(("%d", "%m"))


def digit_forms(cells: list[str]) -> list[str]:
    """The forms that most of the cells have."""
    padded = [re.sub(*_LOST_ZERO, cell.removesuffix(".0")) for cell in cells if cell[:5].isdigit()]
    return [
        form
        for form in _DIGIT_FORMS
        if sum(map(bool, map(re.compile(_pattern(form)).fullmatch, padded)))
        > len(cells) * (_MOST_WITHOUT_CENTURY if "%y" in form else _MOST)
    ]


def settled_form(column: Cleaned) -> str:
    """The form of dates in digits, if the values could hardly be ids, prices or times of day."""
    ways = _from_digits(trimmed(column), None)
    form = next(iter(ways), "serial")
    if form == "serial":
        return ""
    dates = ways[form].values.dropna()
    numbers = pd.to_numeric(column.values, errors="coerce").dropna()
    is_counter = numbers.is_unique and numbers.max() - numbers.min() == len(numbers) - 1
    is_odd = "%y" in form and (
        dates.dt.month.nunique() < 2 or _span(dates) > _LONGEST_WITHOUT_CENTURY
    )
    return "" if is_counter or is_odd or dates.nunique() < _DIGIT_FORMS[form] else form


def _from_digits(text: Cleaned, near: pd.Series | None) -> dict[str, Cleaned]:
    """The reading with the shortest span, and its twin if day and month can change places."""
    cells = text.values.dropna()
    sample = cells.iloc[:: len(cells) // SAMPLE + 1].tolist()
    ways = {"serial": _from_serial(text)} if cells.str.fullmatch(SERIAL).mean() > _MOST else {}
    for form in digit_forms(sample):
        padded = text.if_needed(step("str.removesuffix", ".0"), rewriting(*_LOST_ZERO))
        padded = padded.keeping(_pattern(form))
        time = padded.values.dropna().iloc[0][len(pd.Timestamp(0).strftime(form)) :]
        for field in "%H", "%M", "%S":
            time = re.sub(r"\d\d?", field, time, count=1)
        ways[form] = _converted(padded, form + time)
    most = max((dates.values.count() for dates in ways.values()), default=0)
    forms = [form for form, dates in ways.items() if dates.values.count() == most > 0]
    if near is None and any("%Y" in form for form in forms):  # 201112 is a month, not a day of 2020
        forms = [form for form in forms if "%y" not in form]
    forms.sort(key=lambda form: _span(pd.concat([ways[form].values, near])))
    twins = [{"%d%m%Y", "%m%d%Y"}, {"%d%m%y", "%m%d%y"}]
    return {form: ways[form] for form in forms if form == forms[0] or {form, forms[0]} in twins}


def _pattern(form: str) -> str:
    date = re.sub("%.", lambda field: _FIELDS[field[0]], form)
    gap = "[ _]?" if "%Y" in form else "[ _]"
    return date + rf"(?:(?:{gap}\d\d| \d)(?::?\d\d){{0,2}})?" * ("%d" in form)


def _span(dates: pd.Series) -> pd.Timedelta:
    return dates.max() - dates.min()


def _from_serial(column: Cleaned) -> Cleaned:
    days = min(read_numbers(column).values(), key=lambda way: way.values.isna().sum())
    days = days.if_needed(step("where", step("between", 0, 100_000)))
    dates = days.then("pipe", pd.to_datetime, unit="D", origin="1899-12-30")
    return _naive(dates.if_needed(step("dt.round", "s")))


def _parsed(text: Cleaned, order: str) -> Cleaned:
    """As ISO dates if that reads every cell, or else each cell by itself, which is slow."""
    text = _year_first(text, order)
    dates = _converted(text, "ISO8601")
    return dates if dates.values.count() == text.values.count() else _converted(text, "mixed")


def _year_first(text: Cleaned, order: str) -> Cleaned:
    day_and_month = r"^(\d\d?[-/.] ?\d\d?[-/.] ?)"
    respellings = {
        day_and_month + r"(69|[7-9]\d)\b": r"\1 19\2",
        day_and_month + r"(\d\d)\b": r"\1 20\2",
        r"^(\d\d?)[-/.] ?(\d\d?)[-/.] *(\d{4}),?": r"\3-\2-\1" if order == "dmy" else r"\3-\1-\2",
        r"^(\d{4}) ?[-/.年] ?(\d\d?) ?(?:月$|$)": r"\1-\2-1",
        r"^(\d{4}) ?[/.年] ?(\d\d?) ?[/.月] ?(\d\d?)[日,]?": r"\1-\2-\3 ",
        r"(\.\d{6})\d+": r"\1",  # with nanoseconds, pandas cannot hold the year 9999
        r"- ?(\d\d?) T": r"-\1 ",
    }
    return text.if_needed(
        *starmap(rewriting, respellings.items()),
        # pandas would take a thirteenth month for the day.
        step("mask", step("str.match", r"\d{4}-(1[3-9]|[2-9]\d)", na=False)),
    )


def _converted(text: Cleaned, form: str) -> Cleaned:
    return _naive(text.then("pipe", pd.to_datetime, format=form, errors="coerce", utc=True))


def _naive(dates: Cleaned) -> Cleaned:
    if not isinstance(dates.values.dtype, np.dtype | pd.DatetimeTZDtype):  # Arrow's own types
        dates = dates.then("astype", object).then("pipe", pd.to_datetime)
    if dates.values.dt.tz is not None:
        dates = dates.then("dt.tz_convert", None)
    return dates.then("astype", "datetime64[us]")  # pandas 2 would give nanoseconds
