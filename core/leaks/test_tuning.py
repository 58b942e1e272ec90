"""The test rows pick the model, and then score it."""

import numpy as np
from sklearn.model_selection import ParameterGrid
from sklearn.tree import DecisionTreeClassifier

from ..worlds import FRESH_ROWS, candidate_trees, draw_rows
from .definition import Dial, Drawn, Leak
from .pictures import Tries

TRAIN = np.arange(140)
HELD_OUT = np.arange(140, 200)
UNTOUCHED = np.arange(200, 260)


def draw(rng: np.random.Generator, candidates: int) -> Drawn:
    return (*draw_rows(rng, 260, delta=1), candidates), draw_rows(rng, FRESH_ROWS, delta=1)


def fitted_trees(X: np.ndarray, y: np.ndarray, count: int) -> list[DecisionTreeClassifier]:
    return [
        DecisionTreeClassifier(**each).fit(X, y) for each in ParameterGrid(candidate_trees(count))
    ]


def leaky(X: np.ndarray, y: np.ndarray, candidates: int) -> float:
    trees = fitted_trees(X[TRAIN], y[TRAIN], candidates)
    best = max(trees, key=lambda tree: tree.score(X[HELD_OUT], y[HELD_OUT]))
    return best.score(X[HELD_OUT], y[HELD_OUT])


def honest(X: np.ndarray, y: np.ndarray, candidates: int) -> float:
    trees = fitted_trees(X[TRAIN], y[TRAIN], candidates)
    best = max(trees, key=lambda tree: tree.score(X[HELD_OUT], y[HELD_OUT]))
    return best.score(X[UNTOUCHED], y[UNTOUCHED])


def truth(
    X: np.ndarray, y: np.ndarray, candidates: int, X_new: np.ndarray, y_new: np.ndarray
) -> float:
    trees = fitted_trees(X[TRAIN], y[TRAIN], candidates)
    best = max(trees, key=lambda tree: tree.score(X[HELD_OUT], y[HELD_OUT]))
    return best.score(X_new, y_new)


def picture(is_leaky: bool, X: np.ndarray, y: np.ndarray, candidates: int) -> Tries:
    trees = fitted_trees(X[TRAIN], y[TRAIN], candidates)
    scores = np.array([tree.score(X[HELD_OUT], y[HELD_OUT]) for tree in trees])
    return Tries(scores, (leaky if is_leaky else honest)(X, y, candidates), is_leaky)


LEAK = Leak(
    name="test-tuning",
    kind="reuse",
    dial=Dial("candidates", (1, 3, 10, 30, 100), default=100, harmless=1),
    draw=draw,
    leaky=leaky,
    honest=honest,
    truth=truth,
    picture=picture,
)
