"""A search's own best score against the nested one, and both on the breast cancer data."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.datasets import Setup
from core.nested import NestedScores, nested_cv
from core.runtime.tasks import Study, single, study
from core.stats import ROUNDING
from core.worlds import shuffled_folds

from .penalty import penalty_grid

SHUFFLES = range(20)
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


def cancer_search() -> Study[NestedScores]:
    """The textbook call: `cv=5` inside and outside."""
    return single(_search_cancer, None)


def cancer_searches(shuffles: range = SHUFFLES) -> Study[Searches]:
    calls = [(seed,) for seed in shuffles]
    return study(_search_cancer, calls, lambda runs: Searches(runs, np.array([])))


def _search_cancer(shuffle: int | None) -> NestedScores:
    folds = OUTER_FOLDS if shuffle is None else shuffled_folds(OUTER_FOLDS, shuffle)
    return nested_cv(
        Setup().pipeline(), penalty_grid("clf__"), *Setup().rows(), inner_cv=folds, outer_cv=folds
    )
