"""A search's own best score against the nested one, in a generated world and on real data."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from core.datasets import Setup
from core.leaks import best_score
from core.nested import NestedScores, nested_cv
from core.runtime.tasks import Study, single, study
from core.stats import ROUNDING
from core.worlds import FRESH_ROWS as FRESH_ROWS  # for the lesson's texts
from core.worlds import candidate_trees, shuffled_folds

from .penalty import penalty_grid

DATASET_SEEDS = range(20)
ROWS, COLUMNS, DELTA = best_score.ROWS, best_score.COLUMNS, best_score.DELTA
OUTER_FOLDS, INNER_FOLDS = 5, 3


@dataclass(frozen=True, eq=False)
class Searches:
    """One nested run for each dataset or shuffle. Real data has no truth."""

    runs: list[NestedScores]
    truth: np.ndarray

    @property
    def leaky(self) -> np.ndarray:
        return np.array([run.flat_score for run in self.runs])

    @property
    def nested(self) -> np.ndarray:
        return np.array([run.scores.mean() for run in self.runs])

    @property
    def not_inflated(self) -> int:
        """In how many runs the search's own score was no higher than the nested one."""
        return int(np.sum(self.leaky - self.nested <= ROUNDING))

    def frame(self) -> pd.DataFrame:
        truth = {"truth": self.truth} if len(self.truth) else {}
        seeds = np.arange(len(self.runs))
        return pd.DataFrame({"seed": seeds, "leaky": self.leaky, "nested": self.nested, **truth})


def tree_searches(candidates: int, datasets: range = DATASET_SEEDS) -> Study[Searches]:
    return study(
        _search_trees,
        [(candidates, seed) for seed in datasets],
        lambda results: Searches(
            [run for run, _ in results], np.array([true for _, true in results])
        ),
    )


def cancer_search() -> Study[NestedScores]:
    """The textbook call: `cv=5` inside and outside."""
    return single(_search_cancer, None)


def cancer_searches(shuffles: range = DATASET_SEEDS) -> Study[Searches]:
    calls = [(seed,) for seed in shuffles]
    return study(_search_cancer, calls, lambda runs: Searches(runs, np.array([])))


def _search_trees(candidates: int, seed: int) -> tuple[NestedScores, float]:
    (X, y, _), fresh = best_score.draw(np.random.default_rng(seed), candidates)
    tree, grid = DecisionTreeClassifier(), candidate_trees(candidates)
    inner, outer = shuffled_folds(INNER_FOLDS), shuffled_folds(OUTER_FOLDS)
    run = nested_cv(tree, grid, X, y, inner_cv=inner, outer_cv=outer)
    return run, best_score.truth(X, y, candidates, *fresh)


def _search_cancer(shuffle: int | None) -> NestedScores:
    folds = OUTER_FOLDS if shuffle is None else shuffled_folds(OUTER_FOLDS, shuffle)
    return nested_cv(
        Setup().pipeline(), penalty_grid("clf__"), *Setup().rows(), inner_cv=folds, outer_cv=folds
    )
