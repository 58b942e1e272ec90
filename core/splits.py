"""Random train/test splits: how far the score moves, and what one test row is worth."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupShuffleSplit, train_test_split

from .errors import InputError
from .inputs import check_inputs
from .scoring import Data, Estimator, Scoring, Split, has_classes, score_splits
from .stats import summarise

TEST_SIZE = 0.3  # the usual share of test rows


@dataclass(frozen=True)
class SampleWorth:
    n_rows: int
    n_test: int
    points: float

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame([vars(self)])


@dataclass(frozen=True, eq=False, repr=False)
class SplitSpread:
    scores: np.ndarray
    seeds: np.ndarray
    n_test: int

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"seed": self.seeds, "score": self.scores})

    def __repr__(self) -> str:
        return (
            f"SplitSpread({len(self.scores)} splits of {self.n_test} test rows: "
            f"{summarise(self.scores)})"
        )


def sample_worth(n_rows: int, test_size: float) -> SampleWorth:
    """Count the test rows of a split, and the points of accuracy that each is worth.

    Parameters
    ----------
    n_rows : int
        The number of rows before the split.
    test_size : float or int
        A share or a number of rows, as in `train_test_split`.

    Returns
    -------
    SampleWorth
        `n_rows`, `n_test`, and the percentage `points` that one test row moves accuracy by.

    Raises
    ------
    ValueError
        If the input cannot work. The message names the cause and the way out.

    Examples
    --------
    >>> sample_worth(500, 0.1)
    SampleWorth(n_rows=500, n_test=50, points=2.0)
    """
    if not _is_whole(n_rows) or n_rows < 2:
        raise InputError(f"n_rows must be a whole number of at least 2, not {n_rows!r}.")
    if _is_whole(test_size):
        n_test = int(test_size)
    elif isinstance(test_size, Real) and 0 < float(test_size) < 1:
        n_test = math.ceil(test_size * n_rows)  # as scikit-learn rounds
    else:
        raise InputError(
            f"test_size must be a share between 0 and 1 or a number of rows, not {test_size!r}."
        )
    if not 0 < n_test < n_rows:
        raise InputError(
            f"test_size={test_size!r} tests {n_test} of {n_rows} rows. "
            "Leave at least one row on each side."
        )
    return SampleWorth(int(n_rows), n_test, 100 / n_test)


def split_spread(
    estimator: Estimator,
    X: Data,
    y: Data,
    *,
    test_size: float = TEST_SIZE,
    seeds: Iterable[int] = range(200),
    groups: Data = None,
    scoring: Scoring = None,
    n_jobs: int | None = None,
) -> SplitSpread:
    """Score a model on many random splits, to show how far the seed alone moves the score.

    Each split is `train_test_split(random_state=seed)`, stratified for a classifier.

    Parameters
    ----------
    estimator : estimator
        A scikit-learn model or pipeline. It is cloned, never fitted itself.
    X, y : array-like or DataFrame
        The features and the target.
    test_size : float or int, default 0.3
        A share or a number of rows to test on.
    seeds : iterable of int, default range(200)
        One seed for each split.
    groups : array-like, optional
        A label for each row, such as a patient's id. Rows with one label stay on one side. Each
        split is then a `GroupShuffleSplit`, which is not stratified, and `test_size` counts groups.
    scoring : str or callable, optional
        One scikit-learn metric. The default is the estimator's own `score`.
    n_jobs : int, optional
        How many fits to run at once, as in scikit-learn.

    Returns
    -------
    SplitSpread
        The `scores` and their `seeds`, and `n_test`, the number of test rows. With `groups` it
        is their mean number, rounded.

    Raises
    ------
    ValueError
        If the input cannot work. The message names the cause and the way out.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = load_wine(return_X_y=True)
    >>> split_spread(GaussianNB(), X, y, seeds=range(20))
    SplitSpread(20 splits of 54 test rows: mean 0.9741, SD 0.0126, from 0.9444 to 1.0000)
    """
    chosen = list(seeds) if isinstance(seeds, Iterable) else []
    if not chosen or not all(_is_whole(seed) for seed in chosen):
        raise InputError("seeds must hold at least one whole number, for example range(200).")
    check_inputs(y, groups, scoring)
    if groups is None:
        splits = random_splits(y, test_size, chosen, stratify=has_classes(estimator, y))
    else:
        splits = _group_splits(y, groups, test_size, chosen)
    run = score_splits(estimator, X, y, splits, groups=groups, scoring=scoring, n_jobs=n_jobs)
    n_test = round(float(np.mean([len(test) for _, test in splits])))
    return SplitSpread(run["test_score"], np.array(chosen), n_test)


def _group_splits(y: Data, groups: Data, test_size: float, seeds: Iterable[int]) -> list[Split]:
    count = len(pd.unique(np.ravel(groups)))
    if count < 2 or (_is_whole(test_size) and test_size >= count):
        raise InputError(
            f"With groups, test_size={test_size!r} leaves none of the {count} to train on. "
            "Lower test_size, or collect more groups."
        )
    splitters = (GroupShuffleSplit(1, test_size=test_size, random_state=seed) for seed in seeds)
    return [next(splitter.split(y, y, groups)) for splitter in splitters]


def random_splits(
    y: Data, test_size: float, seeds: Iterable[int], *, stratify: bool
) -> list[Split]:
    n_test = sample_worth(len(y), test_size).n_test
    if stratify:
        _check_room_for_classes(y, n_test)
    rows, labels = np.arange(len(y)), y if stratify else None
    return [
        tuple(train_test_split(rows, test_size=n_test, stratify=labels, random_state=seed))
        for seed in seeds
    ]


def _check_room_for_classes(y: Data, n_test: int) -> None:
    labels, counts = np.unique(np.asarray(y), return_counts=True)
    if counts.min() < 2:
        raise InputError(
            f"Class {labels.tolist()[counts.argmin()]!r} has one row, which cannot be on both "
            "sides of a split. Merge or drop that class, or collect more rows of it."
        )
    for side, rows, remedy in ("test", n_test, "Raise"), ("training", len(y) - n_test, "Lower"):
        if rows < len(labels):
            raise InputError(
                f"A {side} set of {rows} rows cannot hold all {len(labels)} classes. "
                f"{remedy} test_size, or collect more rows."
            )


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)
