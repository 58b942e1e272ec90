"""Turns the table that a course file names into a dataset for the lessons."""

import hashlib
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
from sklearn.utils import resample

from core.errors import InputError
from core.own_table import Origin, OwnTable
from tools.audit.checks.usable_rows import UsableRows, label_text
from tools.audit.questions import LARGEST_TARGET, checked, missing_labels
from tools.audit.reading.table import Table, shortened
from tools.audit.results import AuditAnswers

from .definition import TableReview
from .doubts import doubts

# The lessons fit several thousand models, so these keep the warm-up to minutes.
MOST_ROWS = 2000
MOST_FEATURES = 100
MOST_CLASSES = 10
FEWEST_ROWS = 50
FEWEST_OF_A_CLASS = 10  # one for each of ten folds
ROWS_PER_CLASS = 20  # so that a test set of 5% has a row for every class


def dataset_from(
    table: Table, target: str, drop: Collection[str], file: str
) -> tuple[OwnTable, TableReview]:
    """Numbers and categories become features. Dates, ids and free text do not."""
    usable = _usable_rows(table, target)
    kept = [name for name in usable.codes if name not in drop]
    features = [name for name in usable.of_kind("number", "category") if name in kept]
    dataset = _own_table(table, usable, features, file)
    unused = [name for name in kept if name not in features]
    without_target = len(table.frame) - len(usable.frame)
    return dataset, TableReview(without_target, unused, table.notes, doubts(usable, features))


def _usable_rows(table: Table, target: str) -> UsableRows:
    """The rows that have a target."""
    values = table.frame[target]
    rows = table.frame[values.notna() & ~values.isin(missing_labels(table, target))]
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"Only {len(rows)} rows have a value of {target!r}, and the lessons need "
            f"{FEWEST_ROWS}. Use a larger table, or check the target."
        )
    has_classes = checked(table, AuditAnswers(target)).task == "classification"
    # The lessons cannot use so rare a class, but they can use the numbers.
    counts = rows[target].value_counts()
    is_too_thin = (
        table.kinds[target] == "number" and len(counts) > 2 and counts.min() < FEWEST_OF_A_CLASS
    )
    return UsableRows(rows, table.kinds, target, has_classes and not is_too_thin)


def _own_table(table: Table, usable: UsableRows, features: list[str], file: str) -> OwnTable:
    target = usable.frame[usable.target]
    X, y, labels = usable.frame[features], target.to_numpy(), np.array([])
    _check_features(X)
    if usable.has_classes:
        y, labels = pd.factorize(target, sort=True)
    names = tuple(map(label_text, labels))
    if usable.has_classes:
        _check_classes(y, names, is_sample=False)  # first, since a class of one cannot be sampled
    if len(y) > MOST_ROWS:
        stratify = y if usable.has_classes else None
        X, y = resample(X, y, n_samples=MOST_ROWS, replace=False, stratify=stratify, random_state=0)
        if usable.has_classes:
            _check_classes(y, names, is_sample=True)
    origin = Origin(file, usable.target, names, len(target), _code(table, usable, features, file))
    return OwnTable(_digest(X, y), usable.has_classes, X, y, origin)


def _check_features(X: pd.DataFrame) -> None:
    if X.columns.empty:
        raise InputError(
            "No column of numbers or categories is left to predict from. Dates, ids and free text "
            "are not used, so drop fewer columns or use another table."
        )
    if X.shape[1] > MOST_FEATURES:
        raise InputError(
            f"The table has {X.shape[1]} features, and the lessons take {MOST_FEATURES}. "
            "List some under drop."
        )
    sizes = X.select_dtypes("number").abs().max()
    if too_large := list(sizes.index[sizes > LARGEST_TARGET]):
        raise InputError(
            f"The column {too_large[0]!r} holds numbers that are too large to be scaled. "
            "Correct them, or list the column under drop."
        )


def _check_classes(y: np.ndarray, labels: Sequence[str], *, is_sample: bool) -> None:
    if len(labels) > MOST_CLASSES:
        raise InputError(
            f"The target has {len(labels)} classes, and the lessons take {MOST_CLASSES}. "
            "Merge some, or choose another target."
        )
    counts = np.bincount(y, minlength=len(labels))
    if counts.min() < FEWEST_OF_A_CLASS:
        where = f" in the sample of {MOST_ROWS:,}" if is_sample else ""
        raise InputError(
            f"The lessons need {FEWEST_OF_A_CLASS} rows of every class, and "
            f"{shortened(labels[int(counts.argmin())])!r} has {counts.min()}{where}. "
            "Merge that class with another, or remove its rows."
        )
    if len(y) < ROWS_PER_CLASS * len(labels):
        raise InputError(
            f"{len(labels)} classes need {ROWS_PER_CLASS * len(labels)} rows, so that the smallest "
            f"test set can hold them all, and the table has {len(y)}. Merge some, or add rows."
        )


def _code(table: Table, usable: UsableRows, features: list[str], file: str) -> str:
    """The teacher's names appear only inside `repr`, so they stay text."""
    target = f"table[{usable.target!r}]"
    lines = [f"path = {file!r}", table.code]
    if table.packages:
        lines.insert(0, f"# To run this, first: pip install {' '.join(table.packages)}")
    if table.frame[usable.target].isna().any():
        lines.append(f"table = table[{target}.notna()]")
    if labels := missing_labels(table, usable.target):
        lines.append(f"table = table[~{target}.isin({labels!r})]")
    y = f"pd.factorize({target}, sort=True)[0]" if usable.has_classes else f"{target}.to_numpy()"
    lines += [f"X = table[{features!r}]", f"y = {y}"]
    if len(usable.frame) > MOST_ROWS:
        options = f"n_samples={MOST_ROWS}, replace=False{', stratify=y' * usable.has_classes}"
        lines.append(f"X, y = resample(X, y, {options}, random_state=0)")
    return "\n".join(lines)


def _digest(X: pd.DataFrame, y: np.ndarray) -> str:
    cells = pd.util.hash_pandas_object(X, index=False).to_numpy()
    return hashlib.sha256(repr(list(X.dtypes)).encode() + cells.tobytes() + y.tobytes()).hexdigest()
