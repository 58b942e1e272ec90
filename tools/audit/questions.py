"""What is to be predicted, from which rows, and whether the user's answers can work."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..from_core import InputError
from .checks.usable_rows import UsableRows
from .reading.columns import MISSING_WORDS
from .reading.table import Table
from .results import METRICS, AuditAnswers, Goal

FEWEST_ROWS = 10
MOST_CLASSES = 200
LARGEST_TARGET = 1e100  # its squares, and their sums, must fit into a float
_TARGET_NAMES = ("target", "label", "class", "y", "outcome", "diagnosis", "标签", "类别", "结果")


def default_target(table: Table) -> str:
    usable = [name for name, kind in table.kinds.items() if kind in ("number", "category")]
    named = [name for name in usable if name.casefold() in _TARGET_NAMES]
    return (named or usable or list(table.kinds))[-1]


def checked(table: Table, answers: AuditAnswers) -> AuditAnswers:
    """The answers with their columns spelled as in the table, and the task filled in."""
    if len(table.kinds) == 1:
        raise InputError(
            "Only one column was read, so there is nothing to predict from. If the file has more, "
            "choose another separator.",
            "one_column",
        )
    target = table.column(answers.target)
    group, time = (
        each if each is None or each is False else table.column(each)
        for each in (answers.group, answers.time)
    )
    unknown, keep = (tuple(map(table.column, each)) for each in (answers.unknown, answers.keep))
    if target in (group, time):
        raise InputError(
            f"{target!r} is the target, so it cannot also be the group or the time. Name another.",
            "same_column",
            name=target,
        )
    if time and table.frame[time].dtype.kind not in "fM":
        raise bad_time(time)
    task = _task(table, target, answers.task)
    if answers.metric and answers.metric not in METRICS[task]:
        allowed = ", ".join(METRICS[task])
        raise InputError(
            f"The metric {answers.metric!r} does not suit {task}. Choose from: {allowed}.",
            "bad_metric",
            metric=answers.metric,
            allowed=allowed,
        )
    unknown = tuple(name for name in unknown if name != target)
    keep = tuple(name for name in keep if name not in unknown)
    return replace(
        answers, target=target, group=group, time=time, unknown=unknown, keep=keep, task=task
    )


def missing_labels(table: Table, target: str) -> list[str]:
    """Labels such as "NA" or "?", which more likely mean "not known" than name a class."""
    if table.frame[target].dtype.kind in "fM" or target in table.declared:
        return []
    labels = table.frame[target].dropna().unique().tolist()
    # "None" is a usual answer, and "-" is one beside "+".
    meaningful = {"none", "-", "--"} if "+" in labels else {"none"}
    missing = [label for label in labels if label.casefold() in MISSING_WORDS - meaningful]
    others = [label for label in labels if label not in missing]
    are_regions = len(others) > 2 and all(len(label) == 2 and label.isupper() for label in others)
    return [] if len(others) < 2 or are_regions else missing


def unusable_rows(table: Table, answers: AuditAnswers) -> dict[str, pd.Series]:
    """The rows that cannot be scored, by the reason."""
    target = table.frame[answers.target]
    blank, missing = target.isna(), target.isin(missing_labels(table, answers.target))
    alone = ~blank & ~missing & ~target.duplicated(keep=False) & (answers.task == "classification")
    return {"blank-target": blank, "missing-label": missing, "rare-class": alone}


def usable_rows(table: Table, answers: AuditAnswers, unusable: dict[str, pd.Series]) -> UsableRows:
    rows = table.frame[~np.any(list(unusable.values()), axis=0)]
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"Only {len(rows)} rows can be used, and an audit needs {FEWEST_ROWS}. "
            "Add rows, or check the target.",
            "too_few_rows",
            rows=len(rows),
            least=FEWEST_ROWS,
        )
    if rows[answers.target].nunique() < 2:
        raise _unusable(answers.target)
    if answers.time:
        dated = rows[answers.target][rows[answers.time].notna()]
        if len(dated) < FEWEST_ROWS or dated.nunique() < 2:
            raise bad_time(answers.time)
    return UsableRows(rows, table.kinds, answers.target, answers.task == "classification")


def bad_time(name: str) -> InputError:
    return InputError(
        f"{name!r} cannot order the rows into a past and a future. It needs dates or numbers with "
        "several different values and few blanks. Name another column, or use a smaller gap.",
        "bad_time",
        name=name,
    )


def _task(table: Table, target: str, wanted: Goal | None) -> Goal:
    values = table.frame[target].dropna()
    distinct, is_number = values.nunique(), values.dtype.kind == "f"
    repeats = distinct <= min(len(values) / 2, MOST_CLASSES)
    if is_number and not wanted:
        is_whole = not (values % 1).any()
        few = distinct <= (20 if is_whole and len(values) >= 10 * distinct else 10)
        is_named = table.kinds[target] == "category"
        wanted = "classification" if repeats and (few or is_named) else "regression"
    task = wanted or "classification"
    works = is_number if task == "regression" else repeats and values.dtype.kind != "M"
    if distinct < 2 or (not works and len(values) >= FEWEST_ROWS):
        raise _unusable(target)
    if task == "regression" and is_number:
        check_size(values)
    return task


def check_size(target: pd.Series) -> None:
    if (largest := target.abs().max()) > LARGEST_TARGET:
        raise InputError(
            f"The target {target.name!r} holds values as large as {largest:.3g}, whose errors "
            "cannot be squared. Correct those values, or predict their logarithm.",
            "target_too_large",
            name=target.name,
            largest=f"{largest:.3g}",
        )


def _unusable(target: str) -> InputError:
    return InputError(
        f"{target!r} cannot be the target: it needs numbers that vary, or from 2 to {MOST_CLASSES} "
        "labels that repeat. Pick another column.",
        "target_unusable",
        name=target,
        most=MOST_CLASSES,
    )
