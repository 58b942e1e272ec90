"""One way to score a table: its columns, its model and its splits."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from ..from_core import Split
from .keys import Group, Key, Time

TREES = 60
LARGEST = 1e30  # trees work in 32-bit floats
FIRST_DAY = "2000-01-01"


class Sample(NamedTuple):
    """A seeded part of a large table, drawn in whole units."""

    units: tuple[Key, ...]  # without any, each row is a unit
    share: float  # of the units
    of_each_class: int  # a class with fewer rows in that share is drawn more often


class Procedure(NamedTuple):
    metric: str
    left_out: tuple[str, ...] = ()
    together: tuple[Key, ...] = ()  # rows that stay on one side of a split
    time: Time | None = None  # if given, each split trains on the past
    gap: int = 0
    shuffles_time: bool = False  # for splits of the same sizes that ignore the order
    sample: Sample | None = None

    @property
    def group(self) -> Group | None:
        return next((key for key in self.together if isinstance(key, Group)), None)

    @property
    def is_pooled(self) -> bool:
        """The R² of one block of time, or of a few groups, would ignore how the blocks differ."""
        return self.metric == "r2" and bool(self.time or self.group)

    def without(self, columns: Iterable[str]) -> "Procedure":
        return self._replace(left_out=tuple(dict.fromkeys([*self.left_out, *columns])))


def features(columns: pd.DataFrame, ids: list[str]) -> pd.DataFrame:
    """Dates become days, and an id its place in sorted order, so that P017 works as 17 does."""
    X = columns.copy() if columns.shape[1] else columns.assign(nothing=0.0)
    for name, values in columns.items():
        if values.dtype.kind == "M":
            X[name] = (values - pd.Timestamp(FIRST_DAY)) / pd.Timedelta(days=1)
        elif values.dtype.kind == "f":
            X[name] = values.clip(-LARGEST, LARGEST)
        elif name in ids:
            X[name] = values.rank(method="dense")
    return X


def make_model(has_classes: bool, columns: int) -> Pipeline:
    """Fully grown trees: a model that can memorise, or the leaks would not show."""
    encode = OrdinalEncoder(
        handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=-1
    )
    forest = ExtraTreesClassifier if has_classes else ExtraTreesRegressor
    trees = forest(TREES, max_features=tried(columns), random_state=0)
    return make_pipeline(_preparing(encode), trees)


def make_linear_model(has_classes: bool) -> Pipeline:
    """Unlike trees, it can follow a law beyond the values that it has seen."""
    encode = OneHotEncoder(handle_unknown="ignore", max_categories=20, sparse_output=False)
    linear = LogisticRegression(tol=0.01, max_iter=1000) if has_classes else Ridge()
    return make_pipeline(_preparing(encode), StandardScaler(), linear)


def _preparing(encode: OneHotEncoder | OrdinalEncoder) -> ColumnTransformer:
    fill = SimpleImputer(add_indicator=True, keep_empty_features=True)
    return make_column_transformer(
        (fill, make_column_selector(dtype_include="number")),
        (encode, make_column_selector(dtype_exclude="number")),
    )


def tried(columns: int) -> int:
    """How many columns a tree weighs at each node."""
    return int(max(round(columns**0.5), min(columns, 8)))


def scorer_name(metric: str, y: np.ndarray) -> str:
    """With more than two classes, AUC sets each against the rest."""
    return "roc_auc_ovr" if metric == "roc_auc" and y.max() > 1 else metric


def splitter(has_classes: bool, has_families: bool) -> type[KFold]:
    plain, grouped = (StratifiedKFold, StratifiedGroupKFold) if has_classes else (KFold, GroupKFold)
    kind: type[KFold] = grouped if has_families else plain
    return kind


def forward_splits(step: np.ndarray, family: np.ndarray, gap: int, folds: int) -> list[Split]:
    """Time is cut into blocks of about equal size, and each block but the first is tested."""
    block = np.searchsorted(np.sort(step), step) * (folds + 1) // len(step)
    splits = [past_and_future(block == b, step, family, gap, b) for b in np.unique(block)]
    return [(train, test) for train, test in splits if len(train) > 1 and len(test) > 1]


def past_and_future(
    test: np.ndarray, step: np.ndarray, family: np.ndarray, gap: int, turn: int
) -> Split:
    """Train on what came before the test rows, less the gap and the test rows' families."""
    past = step < step[test].min() - gap
    if np.isin(family[past], family[test]).sum() > past.sum() / 2:
        # The groups live long, so test a third of them and learn from the rest.
        test = test & (family % 3 == turn % 3)
    return np.flatnonzero(past & ~np.isin(family, family[test])), np.flatnonzero(test)
