"""Reads dates as people write them. Times with a zone become UTC."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from .numbers import read_numbers
from .steps import Cleaned, literal, trimmed

SERIAL = r"[2-5]\d{4}(?:\.\d+)?"  # a spreadsheet's count of days, from 1954 to 2064
_YEAR_FIRST = r"(\d{4}) ?[-/.年] ?(\d\d?) ?(?:[-/.月] ?(\d\d?)日?|月|$)"
_YEAR_LAST = r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(?:{_YEAR_FIRST}|{_YEAR_LAST})"  # 1.2.10 is a version
    rf"|(?:[a-z]+,? )?(?:\d\d?\w*[- ./]+{_MONTH}|{_MONTH} \d\d?\w*)[- ,/]+\d\d|{_MONTH} \d{{4}}$",
    re.IGNORECASE,
)
_ENOUGH_DIGITS = r"\d{4}|\d\D+\d"  # pandas would take "today" or "May" for a date


def read_dates(column: Cleaned) -> dict[str, Cleaned]:
    """The column under each order of day and month that may apply."""
    if column.values.dtype.kind == "M":
        return {"ymd": _naive(column)}
    text = trimmed(column)
    if re.fullmatch(SERIAL, text.values.dropna().iloc[0]):
        return {"serial": _from_serial(column)}
    rule = f'.where(lambda cells: cells.str.contains(r"{_ENOUGH_DIGITS}"))'
    text = text.keeping(text.values.str.contains(_ENOUGH_DIGITS), rule)
    year_last = text.values[text.values.str.match(_YEAR_LAST)]
    if year_last.empty:
        return {"ymd": _parsed(text, "ISO8601", "ymd")}
    example = year_last.iloc[0]
    return {order: _parsed(text, _format(example, order), order) for order in ("dmy", "mdy")}


def _from_serial(column: Cleaned) -> Cleaned:
    days = min(read_numbers(column).values(), key=lambda way: way.values.isna().sum())
    days = days.if_needed(".where(lambda days: days.between(0, 100_000))")
    dates = days.then('.pipe(pd.to_datetime, unit="D", origin="1899-12-30")')
    return _naive(dates.if_needed('.dt.round("s")'))


def _format(example: str, order: str) -> str:
    match = re.match(_YEAR_LAST, example)
    assert match
    parts = ["%d", "%m"] if order == "dmy" else ["%m", "%d"]
    date = match[2].join([*parts, "%Y" if len(match[4]) == 4 else "%y"])
    return date + {1: " %H:%M", 2: " %H:%M:%S"}.get(example.count(":"), "")


def _parsed(text: Cleaned, form: str, order: str) -> Cleaned:
    """One format if it reads every cell, or else each cell by itself."""
    dates = _converted(text, form)
    if dates.values.count() == text.values.count():
        return dates
    each = _converted(_year_first(text, order), "mixed")
    return each if each.values.count() > dates.values.count() else dates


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
        *(f'.str.replace(r"{old}", r"{new}", regex=True)' for old, new in respellings.items()),
        # pandas would take a thirteenth month for the day.
        r'.mask(lambda cells: cells.str.match(r"\d{4}-(1[3-9]|[2-9]\d)"))',
    )


def _converted(text: Cleaned, form: str) -> Cleaned:
    call = f'.pipe(pd.to_datetime, format={literal(form)}, errors="coerce"'
    with suppress(ValueError):  # several zones
        return _naive(text.then(f"{call})"))
    return _naive(text.then(f"{call}, utc=True)"))


def _naive(dates: Cleaned) -> Cleaned:
    if not isinstance(dates.values.dtype, np.dtype | pd.DatetimeTZDtype):  # Arrow's own types
        dates = dates.then(".astype(object).pipe(pd.to_datetime)")
    if dates.values.dt.tz is not None:
        dates = dates.then(".dt.tz_convert(None)")
    if dates.values.dtype != "datetime64[us]":
        dates = dates.then('.astype("datetime64[us]")')
    return dates
