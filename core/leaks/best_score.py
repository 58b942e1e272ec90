"""A search's best cross-validation score is reported as the result."""

import numpy as np
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.tree import DecisionTreeClassifier

from ..worlds import FRESH_ROWS, candidate_trees, draw_rows, shuffled_folds
from .definition import Dial, Drawn, Leak
from .pictures import Tries

ROWS = 80
COLUMNS = 20
DELTA = 0.5


def draw(rng: np.random.Generator, candidates: int) -> Drawn:
    sample, fresh = (draw_rows(rng, n, delta=DELTA, columns=COLUMNS) for n in (ROWS, FRESH_ROWS))
    return (*sample, candidates), fresh


def leaky(X: np.ndarray, y: np.ndarray, candidates: int) -> float:
    tree, grid = DecisionTreeClassifier(), candidate_trees(candidates)
    search = GridSearchCV(tree, grid, cv=shuffled_folds(5))
    return search.fit(X, y).best_score_


def honest(X: np.ndarray, y: np.ndarray, candidates: int) -> float:
    tree, grid = DecisionTreeClassifier(), candidate_trees(candidates)
    search = GridSearchCV(tree, grid, cv=shuffled_folds(3))
    return cross_val_score(search, X, y, cv=shuffled_folds(5)).mean()


def truth(
    X: np.ndarray, y: np.ndarray, candidates: int, X_new: np.ndarray, y_new: np.ndarray
) -> float:
    tree, grid = DecisionTreeClassifier(), candidate_trees(candidates)
    return GridSearchCV(tree, grid, cv=shuffled_folds(3)).fit(X, y).score(X_new, y_new)


def picture(is_leaky: bool, X: np.ndarray, y: np.ndarray, candidates: int) -> Tries:
    tree, grid = DecisionTreeClassifier(), candidate_trees(candidates)
    search = GridSearchCV(tree, grid, cv=shuffled_folds(5)).fit(X, y)
    reported = search.best_score_ if is_leaky else honest(X, y, candidates)
    return Tries(search.cv_results_["mean_test_score"], reported, are_test_scores=False)


LEAK = Leak(
    name="best-score",
    kind="reuse",
    dial=Dial("candidates", (1, 3, 6, 12, 24), default=24, harmless=1),
    draw=draw,
    leaky=leaky,
    honest=honest,
    truth=truth,
    picture=picture,
)
