"""Many splits are tried, and the luckiest is reported."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from ..worlds import FRESH_ROWS, draw_rows
from .definition import Dial, Drawn, Leak
from .pictures import Tries


def draw(rng: np.random.Generator, tries: int) -> Drawn:
    return (*draw_rows(rng, 200), tries), draw_rows(rng, FRESH_ROWS)


def split_score(X: np.ndarray, y: np.ndarray, seed: int) -> float:
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.2, stratify=y, random_state=seed
    )
    return LogisticRegression().fit(X_train, y_train).score(X_test, y_test)


def leaky(X: np.ndarray, y: np.ndarray, tries: int) -> float:
    scores = [split_score(X, y, seed) for seed in range(tries)]
    return float(np.max(scores))


def honest(X: np.ndarray, y: np.ndarray, tries: int) -> float:
    scores = [split_score(X, y, seed) for seed in range(tries)]
    return float(np.mean(scores))


def truth(X: np.ndarray, y: np.ndarray, tries: int, X_new: np.ndarray, y_new: np.ndarray) -> float:
    return LogisticRegression().fit(X, y).score(X_new, y_new)


def picture(is_leaky: bool, X: np.ndarray, y: np.ndarray, tries: int) -> Tries:
    scores = np.array([split_score(X, y, seed) for seed in range(tries)])
    return Tries(scores, scores.max() if is_leaky else scores.mean(), are_test_scores=True)


LEAK = Leak(
    name="seed-picking",
    kind="reuse",
    dial=Dial("tries", (1, 3, 10, 30, 100), default=100, harmless=1),
    draw=draw,
    leaky=leaky,
    honest=honest,
    truth=truth,
    picture=picture,
)
