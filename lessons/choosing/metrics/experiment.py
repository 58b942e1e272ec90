"""Rare positives: what each metric rewards, and what happens to folds with too few of them."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, get_scorer
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    ShuffleSplit,
    StratifiedKFold,
    StratifiedShuffleSplit,
    cross_val_score,
)
from sklearn.svm import SVC

from core.runtime.tasks import Study, single
from core.scoring import Estimator
from core.worlds import Rows, draw_rows, shuffled_folds

ROWS = 5000
FRESH_ROWS = 50_000
SHARE = 0.0142
WEIGHTS = (1, 2, 5, 10, 20, 50, 100, 200)
SCORERS = {
    "accuracy": "accuracy",
    "balanced-accuracy": "balanced_accuracy",
    "recall": "recall",
    "f1": "f1",
    "auc": "roc_auc",
}
FEW_ROWS = 100
FEW_POSITIVES = 3
FOLDS = 5
SHUFFLES = 200


@dataclass(frozen=True)
class Performance:
    """How one model does on fresh rows."""

    scores: dict[str, float]
    cleared: int
    false_alarms: int
    missed: int
    caught: int

    @property
    def positives(self) -> int:
        return self.caught + self.missed


@dataclass(frozen=True)
class Tunings:
    """The class weight that each metric chooses, and the model that it leads to."""

    weights: dict[str, int]
    tuned: dict[str, Performance]
    always_no: Performance
    always_yes: Performance


def tunings(seed: int = 0) -> Study[Tunings]:
    return single(_tune, seed)


def svm_auc(seed: int = 0) -> Study[float]:
    return single(_svm_auc, seed)


def empty_test_sets() -> Study[dict[str, float]]:
    return single(share_without_positives)


def rare_world(seed: int) -> tuple[Rows, Rows]:
    """Rows to learn from, and fresh ones to judge by."""
    rng = np.random.default_rng(seed)
    rows = draw_rows(rng, ROWS, delta=2, share=SHARE)
    return rows, draw_rows(rng, FRESH_ROWS, delta=2, share=SHARE)


def share_without_positives() -> dict[str, float]:
    """For each splitter, the share of its test sets that hold no positive row."""
    y = np.arange(FEW_ROWS) < FEW_POSITIVES
    empty: dict[str, list[bool]] = {}
    for seed in range(SHUFFLES):
        splitters = {
            "plain": KFold(FOLDS, shuffle=True, random_state=seed),
            "stratified": StratifiedKFold(FOLDS, shuffle=True, random_state=seed),
            "shuffle": ShuffleSplit(FOLDS, test_size=1 / FOLDS, random_state=seed),
            "stratified-shuffle": StratifiedShuffleSplit(
                FOLDS, test_size=1 / FOLDS, random_state=seed
            ),
            "fewer": StratifiedKFold(FEW_POSITIVES, shuffle=True, random_state=seed),
        }
        for name, splitter in splitters.items():
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "The least populated class")
                tests = [test for _, test in splitter.split(y, y)]
            empty.setdefault(name, []).extend(not y[test].any() for test in tests)
    return {name: float(np.mean(flags)) for name, flags in empty.items()}


def _tune(seed: int) -> Tunings:
    (X, y), fresh = rare_world(seed)
    grid = {"class_weight": [{0: 1, 1: weight} for weight in WEIGHTS]}
    search = GridSearchCV(
        LogisticRegression(), grid, scoring=SCORERS, cv=shuffled_folds(FOLDS), refit=False
    )
    results = search.fit(X, y).cv_results_
    weights = {metric: WEIGHTS[results[f"rank_test_{metric}"].argmin()] for metric in SCORERS}
    tuned = {
        metric: _report(LogisticRegression(class_weight={0: 1, 1: weight}).fit(X, y), *fresh)
        for metric, weight in weights.items()
    }
    no, yes = (DummyClassifier(strategy="constant", constant=answer) for answer in (0, 1))
    return Tunings(weights, tuned, _report(no.fit(X, y), *fresh), _report(yes.fit(X, y), *fresh))


def _report(model: Estimator, X: np.ndarray, y: np.ndarray) -> Performance:
    scores = {metric: float(get_scorer(name)(model, X, y)) for metric, name in SCORERS.items()}
    return Performance(scores, *confusion_matrix(y, model.predict(X)).ravel().tolist())


def _svm_auc(seed: int) -> float:
    (X, y), _ = rare_world(seed)
    return float(cross_val_score(SVC(), X, y, cv=shuffled_folds(FOLDS), scoring="roc_auc").mean())
