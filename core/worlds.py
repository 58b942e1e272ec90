"""Generated worlds. Fresh rows are free here, so the truth about a model can be measured."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold

Rows = tuple[np.ndarray, np.ndarray]

FRESH_ROWS = 10_000


def draw_rows(
    rng: np.random.Generator,
    n: int,
    *,
    delta: float = 1.5,
    columns: int = 10,
    share: float = 0.5,
    useful: int = 5,
) -> Rows:
    """Normal columns. The class means lie `delta` apart, spread over the first `useful`."""
    y = rng.permutation(np.arange(n) < round(n * share)).astype(int)
    X = rng.standard_normal((n, columns))
    X[:, :useful] += np.outer(y - 0.5, np.full(useful, delta / np.sqrt(useful)))
    return X, y


def shuffled_folds(k: int = 5, seed: int = 0) -> StratifiedKFold:
    return StratifiedKFold(k, shuffle=True, random_state=seed)


def small_forest() -> RandomForestClassifier:
    return RandomForestClassifier(30, random_state=0)


def oversample(y: np.ndarray) -> np.ndarray:
    """All rows, then copies of the positive ones until the classes are even."""
    positives = np.flatnonzero(y == 1)
    copies = np.resize(positives, max(len(y) - 2 * len(positives), 0))
    return np.concatenate([np.arange(len(y)), copies])


def candidate_trees(count: int) -> list[dict[str, list[int | None]]]:
    """A grid of decision trees. They differ in their seed too, as reruns of a search do."""
    return [
        {
            "max_depth": [[2, 3, 5, None][i % 4]],
            "max_features": [[1, 2, 4][i % 3]],
            "random_state": [i],
        }
        for i in range(count)
    ]
