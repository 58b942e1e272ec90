"""What is to be predicted, from which rows, and whether the user's answers can work."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from .checks.usable_rows import UsableRows, label_text
from .reading.columns import MISSING_WORDS
from .reading.dates import looks_like_dates
from .reading.numbers import missing_code
from .reading.table import Note, Table
from .refusals import refusal
from .results import METRICS, AuditAnswers, Goal

FEWEST_ROWS = 10
MOST_CLASSES = 200
_MOST_CODED_CLASSES, _SHORTEST_SCALE = 10, 5  # different numbers
_THIN = 10  # rows
LARGEST_TARGET = 1e100  # its squares, and their sums, must fit into a float
_TARGET_NAMES = ("target", "label", "class", "y", "outcome", "diagnosis", "标签", "类别", "结果")


def default_target(table: Table) -> str:
    usable = [name for name, kind in table.kinds.items() if kind in ("number", "category")]
    named = [name for name in usable if name.casefold() in _TARGET_NAMES]
    return (named or usable or list(table.kinds))[-1]


def checked(table: Table, answers: AuditAnswers) -> AuditAnswers:
    """The answers with their columns spelled as in the table, and the task filled in."""
    if len(table.kinds) == 1:
        raise refusal("one_column")
    target = table.column(answers.target)
    group, time = (
        each if each is None or each is False else table.column(each)
        for each in (answers.group, answers.time)
    )
    unknown, keep = (tuple(map(table.column, each)) for each in (answers.unknown, answers.keep))
    if target in (group, time):
        raise refusal("same_column", name=target)
    if time and not _can_order(table, time):
        raise refusal("bad_time", name=time)
    task = _task(table, target, answers.task)
    if answers.metric and answers.metric not in METRICS[task]:
        allowed = ", ".join(METRICS[task])
        raise refusal("bad_metric", metric=answers.metric, allowed=allowed)
    unknown = tuple(name for name in unknown if name != target)
    keep = tuple(name for name in keep if name not in unknown)
    return replace(
        answers, target=target, group=group, time=time, unknown=unknown, keep=keep, task=task
    )


def missing_labels(table: Table, target: str) -> list[str] | list[float]:
    """Labels such as "NA" or codes such as -200, which most likely mean "not known"."""
    if table.frame[target].dtype.kind == "M" or target in table.declared:
        return []
    if table.frame[target].dtype.kind == "f":
        return [] if (code := missing_code(table.frame[target])) is None else [code]
    labels = table.frame[target].dropna().unique().tolist()
    # "None" is a usual answer, and "-" is one beside "+".
    meaningful = {"none", "-", "--"} if "+" in labels else {"none"}
    missing = [label for label in labels if label.casefold() in MISSING_WORDS - meaningful]
    others = [label for label in labels if label not in missing]
    are_regions = len(others) > 2 and all(len(label) == 2 and label.isupper() for label in others)
    return [] if len(others) < 2 or are_regions else missing


def target_notes(table: Table, usable: UsableRows, *, is_guessed: bool) -> Iterator[Note]:
    """What was assumed about the target. `is_guessed` is for its task."""
    name, values = usable.target, table.frame[usable.target]
    if labels := missing_labels(table, name):
        details = {"label": label_text(labels[0]), "rows": int(values.isin(labels).sum())}
        yield Note("missing-labels", {"column": name, "kind": table.kinds[name], **details})
    if is_guessed and not usable.has_classes and values.nunique() <= 2 * _MOST_CODED_CLASSES:
        yield Note("task-guessed", {"column": name, "values": values.nunique()})


def unusable_rows(table: Table, answers: AuditAnswers) -> dict[str, pd.Series]:
    """The rows that cannot be scored, by the reason."""
    target = table.frame[answers.target]
    blank, missing = target.isna(), target.isin(missing_labels(table, answers.target))
    alone = ~blank & ~missing & ~target.duplicated(keep=False) & (answers.task == "classification")
    return {"blank-target": blank, "missing-label": missing, "rare-class": alone}


def usable_rows(table: Table, answers: AuditAnswers, unusable: dict[str, pd.Series]) -> UsableRows:
    rows = table.frame[~np.any(list(unusable.values()), axis=0)]
    if len(rows) < FEWEST_ROWS:
        raise refusal("too_few_rows", rows=len(rows), least=FEWEST_ROWS)
    if rows[answers.target].nunique() < 2:
        raise refusal("target_unusable", name=answers.target, most=MOST_CLASSES)
    if answers.time:
        dated = rows[answers.target][rows[answers.time].notna()]
        if len(dated) < FEWEST_ROWS or dated.nunique() < 2:
            raise refusal("bad_time", name=answers.time)
    return UsableRows(rows, table.kinds, answers.target, answers.task == "classification")


def _can_order(table: Table, time: str) -> bool:
    """Digits that are meant as dates, but could not be read so, would sort by the day."""
    values = table.frame[time]
    if values.dtype.kind == "f":
        return time in table.declared or not looks_like_dates(values)
    return bool(values.dtype.kind == "M")


def _task(table: Table, target: str, wanted: Goal | None) -> Goal:
    values = table.frame[target].dropna()
    distinct, is_number = values.nunique(), values.dtype.kind == "f"
    repeats = distinct <= min(len(values) / 2, MOST_CLASSES)
    if is_number and not wanted:
        is_named = table.kinds[target] == "category"
        wanted = "classification" if repeats and (is_named or _are_codes(values)) else "regression"
    task = wanted or "classification"
    works = is_number if task == "regression" else repeats and values.dtype.kind != "M"
    if distinct < 2 or (not works and len(values) >= FEWEST_ROWS):
        raise refusal("target_unusable", name=target, most=MOST_CLASSES)
    if task == "regression" and is_number:
        check_size(values)
    return task


def _are_codes(values: pd.Series) -> bool:
    """Whether numbers name classes. Marks on a scale are many, or thin out towards its ends."""
    counts = values.value_counts().sort_index().to_numpy()
    thins_out = len(counts) >= _SHORTEST_SCALE and any(
        last < min(_THIN, counts.max() / 5) and next_to_it < counts.max() / 2
        for last, next_to_it in (counts[:2], counts[::-1][:2])
    )
    return len(counts) <= _MOST_CODED_CLASSES and not thins_out


def check_size(target: pd.Series) -> None:
    if (largest := target.abs().max()) > LARGEST_TARGET:
        raise refusal("target_too_large", name=target.name, largest=f"{largest:.3g}")
