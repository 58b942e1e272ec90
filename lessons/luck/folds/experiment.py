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
from core.worlds import draw_rows, shuffled_folds

SHUFFLES = 30
# A world with as many rows as the breast cancer data, and about as easy.
TWIN_ROWS, TWIN_DELTA, TWIN_FOLDS, TWIN_SHUFFLES = 569, 4.0, 10, 4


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
class Twins:
    means: np.ndarray  # CV means, dataset by shuffle

    @property
    def reshuffled_sd(self) -> float:
        """Pooled over the datasets, since any one of them may be unusually calm."""
        return float(np.sqrt(self.means.var(axis=1, ddof=1).mean()))

    @property
    def new_data_sd(self) -> float:
        return float(np.sqrt(self.means.var(axis=0, ddof=1).mean()))


def twins(datasets: range = range(30)) -> Study[Twins]:
    """CV means in the twin world, as the shuffle or the whole dataset is drawn again."""
    return study(
        _twin_means, [(seed,) for seed in datasets], lambda results: Twins(np.array(results))
    )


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


def _twin_means(seed: int) -> list[float]:
    X, y = draw_rows(np.random.default_rng(seed), TWIN_ROWS, delta=TWIN_DELTA)
    return [
        cross_val_score(Setup().pipeline(), X, y, cv=shuffled_folds(TWIN_FOLDS, shuffle)).mean()
        for shuffle in range(TWIN_SHUFFLES)
    ]


def _in_one_line(results: list[np.ndarray]) -> np.ndarray:
    return np.concatenate(results)


def _join(results: list[FoldScores]) -> FoldScores:
    return FoldScores(
        np.concatenate([each.scores for each in results]),
        np.concatenate([each.train_scores for each in results]),
        [split for each in results for split in each.splits],
    )
