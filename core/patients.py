"""Eighty real patients on two features, few enough to draw, split at random and scored by k-NN."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from .runtime.tasks import Study, chunks, single, study
from .splits import TEST_SIZE
from .worlds import Rows

PATIENTS = 80
# Of these samples, ours is the one whose test score and score on new data, with one neighbour, lie
# nearest to the means over them all. That rule does not look at any leak.
SAMPLES, SAMPLE = range(101), 24
SEEDS = range(50)
MALIGNANT = 0  # as scikit-learn labels it
RADIUS, TEXTURE = (7.0, 26.0), (12.0, 33.0)  # the part of the plane that is drawn
_MAP_CELLS = 120  # along each feature
_SEEDS_PER_TASK = 10


@cache
def patients() -> tuple[Rows, Rows]:
    """The patients that we have, and all the others as the new ones."""
    X, y = load_breast_cancer(return_X_y=True)
    X = X[:, :2]  # mean radius and mean texture
    X, X_new, y, y_new = train_test_split(
        X, y, train_size=PATIENTS, stratify=y, random_state=SAMPLE
    )
    return (X, y), (X_new, y_new)


@dataclass(frozen=True, eq=False)
class PatientSplit:
    """One split of a table that has each patient's row `copies` times in succession."""

    seed: int
    copies: int
    train: np.ndarray
    test: np.ndarray
    wrong: np.ndarray  # the rows, on either side, that the model gets wrong
    new_score: float
    says_malignant: np.ndarray  # over the drawn plane, by texture and then radius

    def right_among(self, rows: np.ndarray) -> int:
        return int(np.sum(~np.isin(rows, self.wrong)))

    @cached_property
    def train_score(self) -> float:
        return self.right_among(self.train) / len(self.train)

    @cached_property
    def test_score(self) -> float:
        return self.right_among(self.test) / len(self.test)

    @property
    def with_twins(self) -> np.ndarray:
        """The test rows whose patient is among the training rows too."""
        return np.asarray(self.test[np.isin(self.test // self.copies, self.train // self.copies)])


def mean_scores(splits: list[PatientSplit]) -> dict[str, float]:
    """On the training rows, the test rows and the new patients."""
    return {
        "train": float(np.mean([each.train_score for each in splits])),
        "test": float(np.mean([each.test_score for each in splits])),
        "new": float(np.mean([each.new_score for each in splits])),
    }


def patient_splits(neighbours: int, copies: int = 1) -> Study[list[PatientSplit]]:
    calls = [(neighbours, copies, seeds) for seeds in chunks(SEEDS, _SEEDS_PER_TASK)]
    return study(_split_many, calls, lambda results: list(chain(*results)))


def unsplit(neighbours: int) -> Study[PatientSplit]:
    """The model that learns from every patient, and is tested on none."""
    return single(_unsplit, neighbours)


def _unsplit(neighbours: int) -> PatientSplit:
    return _fitted(neighbours, 1, -1, np.arange(PATIENTS), np.arange(0))


def _split_many(neighbours: int, copies: int, seeds: tuple[int, ...]) -> list[PatientSplit]:
    y, splits = patients()[0][1].repeat(copies), []
    for seed in seeds:
        rows = np.arange(len(y))
        train, test = train_test_split(rows, test_size=TEST_SIZE, stratify=y, random_state=seed)
        splits.append(_fitted(neighbours, copies, seed, train, test))
    return splits


def _fitted(
    neighbours: int, copies: int, seed: int, train: np.ndarray, test: np.ndarray
) -> PatientSplit:
    (X, y), new = patients()
    X, y = X.repeat(copies, axis=0), y.repeat(copies)
    middles = (np.arange(_MAP_CELLS) + 0.5) / _MAP_CELLS
    axes = (low + middles * (high - low) for low, high in (RADIUS, TEXTURE))
    plane = np.column_stack([each.ravel() for each in np.meshgrid(*axes)])
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(neighbours)).fit(
        X[train], y[train]
    )
    wrong = np.flatnonzero(model.predict(X) != y)
    regions = (model.predict(plane) == MALIGNANT).reshape(_MAP_CELLS, _MAP_CELLS)
    return PatientSplit(seed, copies, train, test, wrong, float(model.score(*new)), regions)
