"""Passes of k-fold cross-validation: repeated, reshuffled, and on new data."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import (
    KFold,
    RepeatedKFold,
    RepeatedStratifiedKFold,
    StratifiedKFold,
    cross_val_score,
)

from core.datasets import Setup
from core.errors import InputError
from core.folds import FoldScores, fold_scores
from core.runtime.tasks import Study, Task, as_one_task, chunks, study
from core.scoring import Split, Splitter, make_folds, score_splits
from core.splits import TEST_SIZE, random_splits
from core.worlds import FRESH_ROWS, draw_rows, shuffled_folds

SHUFFLES = 30
# A world with as many rows as the breast cancer data, and about as easy.
TWIN_ROWS, TWIN_DELTA, TWIN_FOLDS = 569, 4.0, 10
TWIN_SEEDS = range(150)
_TWINS_PER_TASK = 15


@dataclass(frozen=True)
class Scheme:
    k: int = 10
    repeats: int = 1
    stratified: bool = True
    shuffled: bool = True

    @property
    def passes(self) -> int:
        """Without shuffling every repeat would be the same, so there is one."""
        return self.repeats if self.shuffled else 1

    def splitter(self, seed: int = 0) -> Splitter:
        if self.passes > 1:
            repeated = RepeatedStratifiedKFold if self.stratified else RepeatedKFold
            return repeated(n_splits=self.k, n_repeats=self.passes, random_state=seed)
        plain = StratifiedKFold if self.stratified else KFold
        return plain(self.k, shuffle=True, random_state=seed) if self.shuffled else plain(self.k)

    def code(self) -> str:
        name = type(self.splitter()).__name__
        if self.passes > 1:
            return f"{name}(n_splits={self.k}, n_repeats={self.passes}, random_state=0)"
        shuffle = ", shuffle=True, random_state=0" if self.shuffled else ""
        return f"{name}(n_splits={self.k}{shuffle})"


def cross_validation(setup: Setup, scheme: Scheme) -> Study[FoldScores]:
    def one_pass(folds: tuple[int, ...]) -> Task:
        calls = [(setup, scheme, piece) for piece in chunks(folds, setup.fits_per_task)]
        return as_one_task(study(_with_training_scores, calls, _join))

    return Study(tuple(map(one_pass, chunks(range(scheme.passes * scheme.k), scheme.k))), _join)


def reshuffles(setup: Setup, k: int, stratified: bool, count: int = SHUFFLES) -> Study[np.ndarray]:
    """Fold scores, one line for each seed of the shuffle."""
    scheme, pieces = Scheme(k, stratified=stratified), chunks(range(k), setup.fits_per_task)

    def shuffle(seed: int) -> Task:
        calls = [(setup, scheme, seed, folds) for folds in pieces]
        return as_one_task(study(_reshuffle, calls, _in_one_line))

    return Study(tuple(map(shuffle, range(count))), np.array)


def rerun_means(setup: Setup, scheme: Scheme, count: int) -> Study[np.ndarray]:
    """The mean that the scheme reports, `count` times. Each repeat has a shuffle of its own."""
    shuffles = reshuffles(setup, scheme.k, scheme.stratified, count * scheme.passes)
    return Study(
        shuffles.tasks,
        lambda results: np.reshape(results, (-1, scheme.passes * scheme.k)).mean(axis=1),
        step=scheme.passes,
    )


@dataclass(frozen=True, eq=False)
class Misses:
    """For each dataset, how far an estimate lies above the final model's score on new data."""

    split: np.ndarray
    folds: np.ndarray


def misses(datasets: range = TWIN_SEEDS) -> Study[Misses]:
    """In the twin world, where new data is free."""
    calls = [(seeds,) for seeds in chunks(datasets, _TWINS_PER_TASK)]
    return study(_misses, calls, lambda results: Misses(*np.concatenate(results).T))


def folds_without_a_class(folds: FoldScores, y: np.ndarray) -> list[int]:
    """Positions of the folds whose test rows lack some class."""
    classes = len(np.unique(y))
    return [i for i, (_, test) in enumerate(folds.splits) if len(np.unique(y[test])) < classes]


def _folds(setup: Setup, splitter: Splitter, folds: tuple[int, ...]) -> list[Split]:
    X, y = setup.rows()
    splits = make_folds(splitter, X, y)
    if setup.has_classes and any(len(np.unique(y[train])) == 1 for train, _ in splits):
        raise InputError("One turn has a single class to learn from. Stratify.", "one_class")
    return [splits[fold] for fold in folds]


def _with_training_scores(setup: Setup, scheme: Scheme, folds: tuple[int, ...]) -> FoldScores:
    X, y = setup.rows()
    return fold_scores(setup.pipeline(), X, y, cv=_folds(setup, scheme.splitter(), folds))


def _reshuffle(setup: Setup, scheme: Scheme, seed: int, folds: tuple[int, ...]) -> np.ndarray:
    X, y = setup.rows()
    splits = _folds(setup, scheme.splitter(seed), folds)
    return score_splits(setup.pipeline(), X, y, splits)["test_score"]


def _misses(seeds: tuple[int, ...]) -> np.ndarray:
    found = []
    for rng in map(np.random.default_rng, seeds):
        (X, y), new = (draw_rows(rng, n, delta=TWIN_DELTA) for n in (TWIN_ROWS, FRESH_ROWS))
        model = Setup().pipeline()
        ways = random_splits(y, TEST_SIZE, [0], stratify=True), shuffled_folds(TWIN_FOLDS)
        truth = model.fit(X, y).score(*new)
        found.append([cross_val_score(model, X, y, cv=cv).mean() - truth for cv in ways])
    return np.array(found)


def _in_one_line(results: list[np.ndarray]) -> np.ndarray:
    return np.concatenate(results)


def _join(results: list[FoldScores]) -> FoldScores:
    return FoldScores(
        np.concatenate([each.scores for each in results]),
        np.concatenate([each.train_scores for each in results]),
        [split for each in results for split in each.splits],
    )
