"""An ordinary grid search on small, generated datasets: what it claims, and what it gains.

Every candidate is scored once on each split, and each smaller grid looks its scores up. The results
are those of `GridSearchCV`, which the lesson's script runs.
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import ParameterGrid
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline

from core.nested import NestedScores, Params
from core.runtime.tasks import Study, chunks, study
from core.worlds import Rows, draw_rows, shuffled_folds

from .tuning import INNER_FOLDS, OUTER_FOLDS, Searches

DATASET_SEEDS = range(40)
ROWS, NEW_ROWS, COLUMNS, USEFUL_COLUMNS = 60, 2000, 50, 2
# By the number of candidates. The first is the untuned model: all features, and five neighbours.
GRIDS = {
    1: {"select__k": [50], "knn__n_neighbors": [5]},
    3: {"select__k": [50, 20, 5], "knn__n_neighbors": [5]},
    6: {"select__k": [50, 20, 5], "knn__n_neighbors": [5, 15]},
    12: {"select__k": [50, 20, 5, 2], "knn__n_neighbors": [1, 5, 15]},
    24: {"select__k": [50, 20, 5, 2], "knn__n_neighbors": [1, 3, 5, 9, 15, 25]},
}
_WHOLE = GRIDS[max(GRIDS)]
_EVERY: list[Params] = list(ParameterGrid(_WHOLE))
_DATASETS_PER_TASK = 5


def draw(rng: np.random.Generator, rows: int) -> Rows:
    return draw_rows(rng, rows, delta=1.2, columns=COLUMNS, useful=USEFUL_COLUMNS)


def select_then_vote() -> Pipeline:
    return Pipeline([("select", SelectKBest()), ("knn", KNeighborsClassifier())])


@dataclass(frozen=True, eq=False)
class Scored:
    """Every candidate's scores on one dataset. The candidates are the first axis of each."""

    inner: np.ndarray  # then the outer fold, and the inner one
    outer: np.ndarray  # then the outer fold
    new: np.ndarray
    one_split: np.ndarray  # then validation and test, after learning from the first inner fold

    def search(self, count: int) -> tuple[NestedScores, float]:
        """With this many candidates: the nested run, and the plain search's winner on new data."""
        tried = np.array([_EVERY.index(each) for each in ParameterGrid(GRIDS[count])])
        winners = tried[self.inner[tried].mean(axis=2).argmax(axis=0)]
        flat = self.outer[tried].mean(axis=1)
        scores = self.outer[winners, np.arange(OUTER_FOLDS)]
        run = NestedScores(scores, [_EVERY[each] for each in winners], float(flat.max()))
        return run, float(self.new[tried[flat.argmax()]])

    @property
    def winner(self) -> int:
        """Of the three-way split."""
        return int(self.one_split[:, 0].argmax())


@dataclass(frozen=True, eq=False)
class Datasets:
    each: list[Scored]

    def searches(self, count: int) -> Searches:
        runs, truth = zip(*(dataset.search(count) for dataset in self.each), strict=True)
        return Searches(list(runs), np.array(truth))

    @property
    def untuned(self) -> float:
        return float(self.searches(1).truth.mean())

    @property
    def typical(self) -> int:
        """The dataset whose three-way split gives its winner the two scores nearest the means."""
        pairs = np.array([dataset.one_split[dataset.winner] for dataset in self.each])
        return int(np.linalg.norm(pairs - pairs.mean(axis=0), axis=1).argmin())

    def race(self) -> pd.DataFrame:
        """Each candidate in the typical dataset's three-way split."""
        dataset = self.each[self.typical]
        scores = pd.DataFrame(dataset.one_split, columns=["validation", "test"])
        return scores.assign(is_winner=scores.index == dataset.winner)


def datasets(seeds: range = DATASET_SEEDS) -> Study[Datasets]:
    calls = [(each,) for each in chunks(seeds, _DATASETS_PER_TASK)]
    return study(_score_many, calls, lambda results: Datasets(list(chain(*results))))


def _score_many(seeds: tuple[int, ...]) -> list[Scored]:
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return [_score(np.random.default_rng(seed)) for seed in seeds]


def _score(rng: np.random.Generator) -> Scored:
    (X, y), new = draw(rng, ROWS), draw(rng, NEW_ROWS)

    def on(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        return _accuracies((X[train], y[train]), (X[test], y[test]))

    outer = list(shuffled_folds(OUTER_FOLDS).split(X, y))
    inner = [
        [(rows[a], rows[b]) for a, b in shuffled_folds(INNER_FOLDS).split(rows, y[rows])]
        for rows, _ in outer
    ]
    (train, validation), test = inner[0][0], outer[0][1]
    return Scored(
        np.stack([np.column_stack([on(*split) for split in each]) for each in inner], axis=1),
        np.column_stack([on(*split) for split in outer]),
        _accuracies((X, y), new),
        np.column_stack([on(train, validation), on(train, test)]),
    )


def _accuracies(train: Rows, test: Rows) -> np.ndarray:
    """Of every candidate. Those that keep the same features share one search for neighbours."""
    (X, y), (X_test, y_test) = train, test
    selector, votes = SelectKBest().fit(X, y), {}
    for k in _WHOLE["select__k"]:
        kept = selector.set_params(k=k).get_support()
        model = KNeighborsClassifier(max(_WHOLE["knn__n_neighbors"])).fit(X[:, kept], y)
        votes[k] = y[model.kneighbors(X_test[:, kept], return_distance=False)]
    shares = (votes[each["select__k"]][:, : each["knn__n_neighbors"]].mean(1) for each in _EVERY)
    return np.array([np.mean((share > 0.5) == y_test) for share in shares])
