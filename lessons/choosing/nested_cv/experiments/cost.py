"""What a search costs in fits, and what the shortcuts lose on a grid of SVMs."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from core.datasets import breast_cancer
from core.runtime.tasks import Study, study
from core.worlds import shuffled_folds

SPLITS = range(10)
FOLDS = 3
PATIENCE = 10
SIDE = 7
Cell = tuple[int, ...]
CellScores = dict[Cell, float]


def search_fits(candidates: int, folds: int) -> int:
    """Every candidate in every fold, then the winner once more."""
    return candidates * folds + 1


def nested_fits(candidates: int, inner: int, outer: int) -> int:
    return outer * search_fits(candidates, inner)


def svm_at(cell: Cell) -> Pipeline:
    """C rises tenfold with each row of the grid, and gamma with each column."""
    row, column = cell
    return make_pipeline(StandardScaler(), SVC(C=10.0 ** (row - 3), gamma=10.0 ** (column - 5)))


def best_of(tried: list[Cell], scores: CellScores) -> Cell:
    return max(tried, key=lambda cell: scores[cell])


def coarse_to_fine(scores: CellScores) -> list[Cell]:
    """Every second value of each setting, then the neighbours of the best of those."""
    coarse = [cell for cell in scores if cell[0] % 2 and cell[1] % 2]
    centre = best_of(coarse, scores)
    return coarse + [cell for cell in scores if np.abs(np.subtract(cell, centre)).max() == 1]


def give_up(order: list[Cell], scores: CellScores) -> list[Cell]:
    """Candidates in order, until PATIENCE of them in a row have not beaten the best."""
    best = 0
    for position, cell in enumerate(order):
        if scores[cell] > scores[order[best]]:
            best = position
        if position - best == PATIENCE:
            return order[: position + 1]
    return order


def try_searches(seed: int) -> dict[str, tuple[float, float]]:
    """For each search: the fits that it needs, and its winner's score on the test rows."""
    X, y = breast_cancer()
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed)
    grid: list[Cell] = list(product(range(SIDE), repeat=2))
    # The grid is scored once. Each search looks up only the candidates that it would try.
    folds = shuffled_folds(FOLDS)
    scores = {cell: cross_val_score(svm_at(cell), X, y, cv=folds).mean() for cell in grid}
    shuffled = [grid[i] for i in np.random.default_rng(seed).permutation(len(grid))]
    searches = {
        "full": grid,
        "coarse_to_fine": coarse_to_fine(scores),
        "give_up_in_order": give_up(grid, scores),
        "give_up_shuffled": give_up(shuffled, scores),
    }
    return {
        name: (
            search_fits(len(tried), FOLDS),
            svm_at(best_of(tried, scores)).fit(X, y).score(X_test, y_test),
        )
        for name, tried in searches.items()
    }


@dataclass(frozen=True)
class SearchCost:
    """One search, as means over the splits. `saved` and `lost` are against the full grid."""

    splits: int
    fits: float
    score: float
    saved: float
    lost: float


def costs(splits: range = SPLITS) -> Study[dict[str, SearchCost]]:
    return study(try_searches, [(seed,) for seed in splits], _by_search)


def _by_search(runs: list[dict[str, tuple[float, float]]]) -> dict[str, SearchCost]:
    means = {name: np.mean([run[name] for run in runs], axis=0) for name in runs[0]}
    all_fits, full_score = means["full"]
    return {
        name: SearchCost(len(runs), fits, score, 1 - fits / all_fits, full_score - score)
        for name, (fits, score) in means.items()
    }
