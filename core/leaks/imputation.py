"""Gaps are filled with the mean of the row's own class."""

import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from ..worlds import FRESH_ROWS, draw_rows, shuffled_folds, small_forest
from .definition import Dial, Drawn, Leak
from .pictures import Column, first_fold


def draw(rng: np.random.Generator, missing: float) -> Drawn:
    sample, fresh = draw_rows(rng, 200), draw_rows(rng, FRESH_ROWS)
    for X, _ in sample, fresh:
        X[rng.random(X.shape) < missing] = np.nan
    return sample, fresh


def leaky(X: np.ndarray, y: np.ndarray) -> float:
    X = X.copy()
    for label in 0, 1:
        X[y == label] = SimpleImputer().fit_transform(X[y == label])
    model = small_forest()
    return cross_val_score(model, X, y, cv=shuffled_folds()).mean()


def honest(X: np.ndarray, y: np.ndarray) -> float:
    model = make_pipeline(SimpleImputer(), small_forest())
    return cross_val_score(model, X, y, cv=shuffled_folds()).mean()


def truth(X: np.ndarray, y: np.ndarray, X_new: np.ndarray, y_new: np.ndarray) -> float:
    model = make_pipeline(SimpleImputer(), small_forest())
    return model.fit(X, y).score(X_new, y_new)


def shipped(X: np.ndarray, y: np.ndarray, X_new: np.ndarray, y_new: np.ndarray) -> float:
    X_new = SimpleImputer().fit(X).transform(X_new)  # a new row's class is not known
    X = X.copy()
    for label in 0, 1:
        X[y == label] = SimpleImputer().fit_transform(X[y == label])
    return small_forest().fit(X, y).score(X_new, y_new)


def picture(is_leaky: bool, X: np.ndarray, y: np.ndarray) -> Column:
    train, test = first_fold(y)
    filled = SimpleImputer().fit(X[train]).transform(X)
    if not is_leaky:
        return Column((train, test), filled[:, 0], y, leaked=test[:0], is_filled=True)
    for label in 0, 1:
        filled[y == label] = SimpleImputer().fit_transform(X[y == label])
    return Column((train, test), filled[:, 0], y, test[np.isnan(X[test, 0])], is_filled=True)


LEAK = Leak(
    name="imputation",
    kind="preprocessing",
    dial=Dial("missing", (0.0, 0.1, 0.2, 0.4, 0.6), default=0.4, harmless=0.0),
    draw=draw,
    leaky=leaky,
    honest=honest,
    truth=truth,
    picture=picture,
    shipped=shipped,
)
