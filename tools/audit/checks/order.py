"""Time, and the order of the rows."""

import re

import numpy as np
import pandas as pd
from scipy import stats

from .. import evidence
from ..results import AuditAnswers, Finding
from .groups import panel_unit
from .usable_rows import ENOUGH_COLUMNS, UsableRows

_FILLED = 0.9  # a date that is often blank records an event, such as cancelling
_FEWEST_YEARS = 5
_EPOCH_SECONDS = 6e8, 2.3e9  # from 1989 to 2042
_SMOOTH = 0.9  # the correlation of a column with its value in the next row
_TIME_NAME = re.compile(
    r"(?i)(?<![a-z])(year|yr|quarter|month|week|day|date|period|wave|time|timestamp|datetime|ts|t"
    r"|epoch|unix|at)(?![a-z])|[年月周期]|时间"
)
_YEAR_NAME = re.compile(r"(?i)year|yr|年份?|年度")
_BIRTH_NAME = re.compile(r"(?i)birth|born|dob|出生|生日|年龄")


def likely_time(usable: UsableRows) -> str | None:
    columns = [
        name
        for name in usable.of_kind("date") + usable.of_kind("number", "id")
        if usable.levels(name) > 2
        and np.mean(usable.codes[name] >= 0) > _FILLED
        and not _BIRTH_NAME.search(name)
    ]
    return next((name for name in columns if _is_time(usable, name)), None)


def _is_time(usable: UsableRows, name: str) -> bool:
    if not usable.is_number(name):
        return usable.kinds[name] == "date"
    values = usable.frame[name].dropna()
    low, high = values.min(), values.max()
    is_in_order = bool(values.is_monotonic_increasing or values.is_monotonic_decreasing)
    is_epoch = any(
        _EPOCH_SECONDS[0] < low / unit and high / unit < _EPOCH_SECONDS[1]
        for unit in (1, 1e3, 1e6, 1e9)
    )
    if _are_dates_in_digits(values):
        return True
    if not _TIME_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)):
        return is_epoch and is_in_order and usable.kinds[name] != "id"
    is_year = _YEAR_NAME.fullmatch(name) and usable.levels(name) >= _FEWEST_YEARS and low > 1000
    is_counter = usable.kinds[name] == "id"
    return bool(is_epoch or is_in_order or is_year or is_counter or panel_unit(usable, name))


def _are_dates_in_digits(values: pd.Series) -> bool:
    """As in 20240131 or 202401, over more than one month."""
    for digits, form in (8, "%Y%m%d"), (6, "%Y%m"):
        if values.between(19 * 10 ** (digits - 2), 21 * 10 ** (digits - 2)).all():
            texts = values.drop_duplicates().map("{:.15g}".format)
            return bool(pd.to_datetime(texts, format=form, errors="coerce").notna().all())
    return False


def rows_drift(usable: UsableRows) -> bool:
    """Whether each row resembles the next, as in a series that has no column of times."""
    columns = [usable.codes[name] for name in usable.of_kind("number")[:ENOUGH_COLUMNS]]
    unsorted = [each for each in columns if np.diff(each).min() < 0 < np.diff(each).max()]
    smooth = sum(pd.Series(each).autocorr() > _SMOOTH for each in unsorted if np.ptp(each[1:-1]))
    return bool(smooth) and smooth >= min(2, len(unsorted))


def time_order(
    usable: UsableRows, name: str | None, answers: AuditAnswers
) -> Finding[evidence.Order]:
    code = "time-order"
    if answers.order_is_time:
        return Finding(code, "found", [], evidence.Order(out_of_order=0, ties=0))
    if name is None:
        return Finding(code, "clear" if answers.time is False else "not-checked", [], {})
    step = usable.codes[name][usable.codes[name] >= 0]
    seen = evidence.Order(
        out_of_order=_out_of_order(step),
        ties=int(pd.Series(step).duplicated(keep=False).sum()),
        steps=usable.levels(name),
    )
    if answers.time is False:
        return Finding(code, "clear", [name], seen, overruled=True)
    return Finding(code, "found" if answers.time else "ask", [name], seen)


def _out_of_order(steps: np.ndarray) -> int:
    """A file with the newest row first is in order too."""
    changes = np.diff(steps[steps >= 0])
    return int(min(np.sum(changes < 0), np.sum(changes > 0)))


def sorted_rows(
    usable: UsableRows, time: str | None, answers: AuditAnswers
) -> Finding[evidence.Sorted]:
    if usable.has_classes:
        # In a random order, the label changes this often; sorted, once for each class.
        expected = len(usable.y) * (1 - np.sum((np.bincount(usable.y) / len(usable.y)) ** 2))
        is_sorted = np.count_nonzero(np.diff(usable.y)) <= min(2 * usable.y.max(), expected / 3)
    else:
        is_sorted = abs(stats.spearmanr(np.arange(len(usable.y)), usable.y).statistic) > 0.98
    if not is_sorted:
        return Finding("sorted-rows", "clear", [], {})
    if answers.time or answers.order_is_time or (time and not _out_of_order(usable.codes[time])):
        return Finding("sorted-rows", "clear", [], evidence.Sorted(by_time=True))
    if answers.time is False:
        return Finding("sorted-rows", "clear", [], {}, overruled=True)
    return Finding("sorted-rows", "ask", [], {})
