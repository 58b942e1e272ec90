"""Advice on how many rows there are: in all, and of each class."""

import pandas as pd

from ...from_core import TEST_SIZE, sample_worth
from .. import evidence
from ..results import Finding
from .usable_rows import UsableRows, label_text

_RARE_BELOW = 5  # rows: too few for the usual five folds
_IMBALANCED_RATIO = 3
_SMALL_BELOW = 200  # test rows


def rare_class(usable: UsableRows, alone: pd.Series) -> Finding[evidence.Rare]:
    """`alone` holds the labels that were dropped because they have one row."""
    if not usable.has_classes:
        return Finding("rare-class", "not-checked", [], {})
    counts = pd.concat([usable.frame[usable.target], alone]).value_counts()
    rare = {label_text(label): int(count) for label, count in counts.items() if count < _RARE_BELOW}
    if not rare:
        return Finding("rare-class", "clear", [], {})
    seen = evidence.Rare(rare=rare, dropped=list(map(label_text, alone)))
    return Finding("rare-class", "found", [usable.target], seen)


def imbalance(usable: UsableRows) -> Finding[evidence.Majority]:
    if not usable.has_classes:
        return Finding("imbalance", "not-checked", [], {})
    counts = usable.frame[usable.target].value_counts()
    share = float(counts.iloc[0] / counts.sum())
    seen = evidence.Majority(majority=label_text(counts.index[0]), share=share)
    if counts.iloc[0] > _IMBALANCED_RATIO * counts.iloc[-1]:
        return Finding("imbalance", "found", [usable.target], seen)
    return Finding("imbalance", "clear", [], seen)


def small_test_set(rows: int, *, is_given: bool = False) -> Finding[evidence.TestSet]:
    """`rows` are those of a test file if one is given, or else of a table that is yet to split."""
    n_test = rows if is_given else sample_worth(rows, TEST_SIZE).n_test
    seen = evidence.TestSet(n_test=n_test, points=100 / n_test, is_given=is_given)
    return Finding("small-test-set", "found" if n_test < _SMALL_BELOW else "clear", [], seen)
