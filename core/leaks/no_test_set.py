"""The model is scored on the rows that it learned from."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score

from ..worlds import FRESH_ROWS, draw_rows, shuffled_folds
from .definition import Dial, Drawn, Leak
from .pictures import Predictions, first_fold


def draw(rng: np.random.Generator, depth: int) -> Drawn:
    return (*draw_rows(rng, 300), depth), draw_rows(rng, FRESH_ROWS)


def leaky(X: np.ndarray, y: np.ndarray, depth: int) -> float:
    model = RandomForestClassifier(30, max_depth=depth, random_state=0)
    return model.fit(X, y).score(X, y)


def honest(X: np.ndarray, y: np.ndarray, depth: int) -> float:
    model = RandomForestClassifier(30, max_depth=depth, random_state=0)
    return cross_val_score(model, X, y, cv=shuffled_folds()).mean()


def truth(X: np.ndarray, y: np.ndarray, depth: int, X_new: np.ndarray, y_new: np.ndarray) -> float:
    model = RandomForestClassifier(30, max_depth=depth, random_state=0)
    return model.fit(X, y).score(X_new, y_new)


def picture(is_leaky: bool, X: np.ndarray, y: np.ndarray, depth: int) -> Predictions:
    train, test = (np.arange(len(y)),) * 2 if is_leaky else first_fold(y)
    model = RandomForestClassifier(30, max_depth=depth, random_state=0).fit(X[train], y[train])
    return Predictions((train, test), np.flatnonzero(model.predict(X) != y))


LEAK = Leak(
    name="no-test-set",
    kind="no-test-set",
    dial=Dial("depth", (1, 2, 4, 8, 32), default=32, harmless=1),
    draw=draw,
    leaky=leaky,
    honest=honest,
    truth=truth,
    picture=picture,
)
