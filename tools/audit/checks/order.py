"""Time, and the order of the rows."""

import re

import numpy as np
import pandas as pd
from scipy import stats

from .. import evidence
from ..keys import Group
from ..results import AuditAnswers, Finding
from .groups import panel_unit
from .usable_rows import UsableRows

_FILLED = 0.9  # a date that is often blank records an event, such as cancelling
_FEWEST_YEARS = 5
_EPOCH_SECONDS = 6e8, 2.3e9  # from 1989 to 2042
_FAR_APART = 20  # rows are far apart if this part of the table lies between them
_NEIGHBOURS_DIFFER = 0.5  # their squared difference, as a share of that of rows far apart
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
    if not _TIME_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)):
        return is_epoch and is_in_order and usable.kinds[name] != "id"
    is_year = _YEAR_NAME.fullmatch(name) and usable.levels(name) >= _FEWEST_YEARS and low > 1000
    is_counter = usable.kinds[name] == "id"
    return bool(is_epoch or is_in_order or is_year or is_counter or panel_unit(usable, name))


def rows_drift(usable: UsableRows, group: Group | None) -> bool:
    """Whether neighbouring rows are far more alike than others, beyond their class or group."""
    by = usable.numbers(group) if group else usable.classes * usable.has_classes
    far = max(len(by) // _FAR_APART, 2)
    most = min(_NEIGHBOURS_DIFFER, 1 - 5 / len(by) ** 0.5)  # few rows are often alike by luck

    def drifts(values: pd.Series) -> bool:
        ranks = values.rank().reset_index(drop=True)
        own = ranks - ranks.groupby(by).transform("mean")
        is_sorted = ranks.is_monotonic_increasing or ranks.is_monotonic_decreasing
        return not is_sorted and (own.diff() ** 2).mean() < most * (own.diff(far) ** 2).mean()

    drifting = sum(drifts(usable.frame[name]) for name in usable.measurements)
    target_drifts = not usable.has_classes and drifts(usable.frame[usable.target])
    is_enough = target_drifts or drifting >= np.clip(len(usable.measurements), 1, 2)
    return bool(is_enough) and not _follows_target(usable)


def time_order(
    usable: UsableRows, name: str | None, answers: AuditAnswers, *, drifts: bool
) -> Finding[evidence.Order]:
    code = "time-order"
    if answers.order_is_time:
        return Finding(code, "found", [], evidence.Order(out_of_order=0, ties=0))
    if name is None and not drifts:
        return Finding(code, "clear" if answers.time is False else "not-checked", [], {})
    columns, seen = [], evidence.Order(out_of_order=0, ties=0)
    if name is not None:
        columns, step = [name], usable.codes[name][usable.codes[name] >= 0]
        ties = int(pd.Series(step).duplicated(keep=False).sum())
        seen = evidence.Order(
            out_of_order=_out_of_order(step), ties=ties, steps=usable.levels(name)
        )
    if answers.time is False:
        return Finding(code, "clear", columns, seen, overruled=True)
    return Finding(code, "found" if answers.time else "ask", columns, seen)


def _out_of_order(steps: np.ndarray) -> int:
    """A file with the newest row first is in order too."""
    changes = np.diff(steps[steps >= 0])
    return int(min(np.sum(changes < 0), np.sum(changes > 0)))


def _follows_target(usable: UsableRows) -> bool:
    if not usable.has_classes:
        steps = np.sign(np.diff(usable.y))
        is_sorted_in_parts = abs(steps.sum()) > 0.9 * np.abs(steps).sum()
        follows = abs(stats.spearmanr(np.arange(len(usable.y)), usable.y).statistic) > 0.98
        return bool(follows or is_sorted_in_parts)
    # In a random order, the label changes this often; sorted, once for each class.
    expected = len(usable.y) * (1 - np.sum((np.bincount(usable.y) / len(usable.y)) ** 2))
    return bool(np.count_nonzero(np.diff(usable.y)) <= min(2 * usable.y.max(), expected / 3))


def sorted_rows(
    usable: UsableRows, time: str | None, answers: AuditAnswers
) -> Finding[evidence.Sorted]:
    if not _follows_target(usable):
        return Finding("sorted-rows", "clear", [], {})
    if answers.time or answers.order_is_time or (time and not _out_of_order(usable.codes[time])):
        return Finding("sorted-rows", "clear", [], evidence.Sorted(by_time=True))
    if answers.time is False:
        return Finding("sorted-rows", "clear", [], {}, overruled=True)
    return Finding("sorted-rows", "ask", [], {})
