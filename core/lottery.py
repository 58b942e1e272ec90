"""Many random splits of one dataset, with every test row's fate kept."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.metrics import r2_score

from .datasets import Setup
from .runtime.tasks import Study, Task, as_one_task, chunks, study
from .scoring import Data
from .splits import TEST_SIZE, random_splits
from .stats import Summary, summarise

SEEDS = range(200)
_SEEDS_PER_BATCH = 10
_BY_SEED = ("seeds", "tested", "misses", "scores")


@dataclass(frozen=True, eq=False)
class Lottery:
    n_rows: int
    seeds: np.ndarray
    tested: np.ndarray  # seed by test row: its position in the dataset
    misses: np.ndarray  # the same shape: whether its class was wrong, or how far off its number
    scores: np.ndarray  # accuracy or R²

    @property
    def has_classes(self) -> bool:
        return bool(self.misses.dtype == bool)

    @property
    def n_test(self) -> int:
        return int(self.tested.shape[1])

    @property
    def losses(self) -> np.ndarray:
        """Seed by test row: 1 for a wrong class, or the squared error of a number."""
        return self.misses.astype(int) if self.has_classes else self.misses**2

    @property
    def errors(self) -> np.ndarray:
        return np.asarray(self.losses.sum(axis=1))

    @property
    def summary(self) -> Summary:
        return summarise(self.scores)

    @property
    def range_in_rows(self) -> int:
        """For classes only."""
        return int(np.ptp(self.errors))

    @property
    def worst(self) -> int:
        """The position of the first seed with the lowest score."""
        return int(self.scores.argmin())

    @property
    def best(self) -> int:
        return int(self.scores.argmax())

    def first(self, count: int) -> "Lottery":
        return self.only(slice(count))

    def only(self, which: slice) -> "Lottery":
        return Lottery(self.n_rows, *(getattr(self, name)[which] for name in _BY_SEED))

    def frame(self) -> pd.DataFrame:
        errors = {"errors": self.errors} if self.has_classes else {}
        return pd.DataFrame({"seed": self.seeds, **errors, "score": self.scores})

    def rows_by_errors(self) -> pd.DataFrame:
        """Every row with how often it was tested and the sum of its losses, the hardest first."""
        errors = np.bincount(self.tested.ravel(), self.losses.ravel(), self.n_rows)
        rows = pd.DataFrame(
            {
                "row": np.arange(self.n_rows),
                "tested": np.bincount(self.tested.ravel(), minlength=self.n_rows),
                "errors": errors.astype(self.losses.dtype),
            }
        )
        return rows.sort_values("errors", ascending=False, kind="stable", ignore_index=True)


def lottery(setup: Setup, test_size: float = TEST_SIZE, seeds: range = SEEDS) -> Study[Lottery]:
    def task(batch: tuple[int, ...]) -> Task:
        calls = [(setup, test_size, piece) for piece in chunks(batch, setup.fits_per_task)]
        return as_one_task(study(_draw, calls, _join))

    return Study(tuple(map(task, chunks(seeds, _SEEDS_PER_BATCH))), _join)


def neighbours(seed: int) -> range:
    """The seeds that are computed together with this one."""
    start = seed - seed % _SEEDS_PER_BATCH
    return range(start, start + _SEEDS_PER_BATCH)


def _draw(setup: Setup, test_size: float, seeds: tuple[int, ...]) -> Lottery:
    X, y = setup.rows()
    splits = random_splits(y, test_size, seeds, stratify=setup.has_classes)
    # Our own data and models need no checking, which on data this small is much of a fit.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        predicted = np.array([_predict(setup, X, y, *split) for split in splits])
    tested = np.array([test for _, test in splits], dtype=np.int16)
    if setup.has_classes:
        misses = predicted != y[tested]
        scores = (~misses).mean(axis=1)
    else:
        misses = predicted - y[tested]
        scores = np.array(list(map(r2_score, y[tested], predicted)))
    return Lottery(len(y), np.array(seeds), tested, misses, scores)


def _predict(setup: Setup, X: Data, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> Data:
    return setup.pipeline().fit(X.take(train, axis=0), y[train]).predict(X.take(test, axis=0))


def _join(results: list[Lottery]) -> Lottery:
    joined = (np.concatenate([getattr(each, name) for each in results]) for name in _BY_SEED)
    return Lottery(results[0].n_rows, *joined)
