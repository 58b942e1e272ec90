"""A trial's cross-validated score, its baseline, and its luck on single splits."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import get_scorer
from sklearn.model_selection import GroupShuffleSplit
from sklearn.pipeline import Pipeline

from ..from_core import (
    TEST_SIZE,
    Split,
    corrected_error,
    random_splits,
    sample_worth,
    score_splits,
    t_quantile,
    tested_per_trained,
)
from .procedure import make_linear_model, make_model, past_and_future
from .reliance import reliance, strongest
from .results import Effect, Estimate, Luck
from .trial import Trial
from .uncertainty import errs_more, is_drop, outcomes, rows_allow

LOTTERY_SEEDS = range(20)

Scorer = Callable[[Pipeline, pd.DataFrame, np.ndarray], float]


@dataclass(frozen=True, eq=False)
class Scored:
    estimate: Estimate
    tested: pd.DataFrame  # for each test row: y, family, loss and right
    baseline: float = math.nan
    leans_on: tuple[str, ...] = ()
    linear: float = math.nan  # of forward splits: what a linear model scores on them


def score(trial: Trial, finds_reliance: bool = True) -> Scored:
    """The interval is the corrected t, widened to what the number of rows allows."""
    X, y, procedure, scorer = trial.X, trial.y, trial.procedure, _scorer(trial)
    metric, scores, parts = procedure.metric, [], []
    leaning: list[pd.Series] = []
    is_by_class = trial.has_classes and metric != "accuracy"
    weights = 1 / np.bincount(y)[y] if is_by_class else np.ones(len(y))
    for train, test in trial.splits:
        model = make_model(trial.has_classes, X.shape[1]).fit(X.iloc[train], y[train])
        scores.append(scorer(model, X.iloc[test], y[test]))
        parts.append(outcomes(model, X.iloc[test], y[test]).assign(family=trial.family[test]))
        if finds_reliance and len(leaning) < trial.folds:
            leaning.append(reliance(model, X.iloc[test], y[test], weights[test]))
    tested = pd.concat(parts).groupby(level=0).mean().astype({"family": int})

    mean = _mean(trial, scores)
    error = corrected_error(np.array(scores), tested_per_trained(trial.splits))
    low, high = (mean + side * t_quantile(len(scores)) * error for side in (-1, 1))
    if trial.has_classes:
        lowest, highest = rows_allow(mean, metric, tested)
        low, high = max(min(low, lowest), 0.0), max(high, highest)
    baseline = _other_model(trial, DummyClassifier() if trial.has_classes else DummyRegressor())
    is_forward = procedure.time and not procedure.shuffles_time
    return Scored(
        Estimate(mean, (low, min(high, 0.0 if metric.startswith("neg_") else 1.0))),
        tested,
        baseline,
        tuple(strongest(leaning, trial.rows.columns)) if leaning and mean > baseline else (),
        _other_model(trial, make_linear_model(trial.has_classes)) if is_forward else math.nan,
    )


def _scorer(trial: Trial) -> Scorer:
    """A pooled R² measures each split's errors against the variance of all the tested rows."""
    if not trial.procedure.is_pooled:
        return cast(Scorer, get_scorer(trial.scoring))
    variance = np.concatenate([trial.y[test] for _, test in trial.splits]).var() or 1.0
    return lambda model, X, y: float(1 - np.mean((model.predict(X) - y) ** 2) / variance)


def _mean(trial: Trial, scores: Sequence[float]) -> float:
    sizes = [len(test) for _, test in trial.splits]
    return float(np.average(scores, weights=sizes if trial.procedure.is_pooled else None))


def _other_model(trial: Trial, model: Pipeline) -> float:
    X, y, scorer = trial.X, trial.y, _scorer(trial)
    try:
        fitted = ((model.fit(X.iloc[train], y[train]), test) for train, test in trial.splits)
        return _mean(trial, [scorer(each, X.iloc[test], y[test]) for each, test in fitted])
    except ValueError:  # a linear model cannot be fitted to an early block of one class
        return math.nan


def effect(metric: str, without: Scored, fixed: Scored) -> Effect:
    """Trees cannot extrapolate, so a fall that a linear model makes up by half is their own."""
    before, after = without.estimate.mean, fixed.estimate.mean
    falls = is_drop(metric, before, after)
    falls = falls and errs_more(metric, without.tested, fixed.tested, paired=True)
    if falls and fixed.linear > (before + max(after, fixed.baseline)) / 2:
        return Effect(before, after, is_clear=False, linear=fixed.linear)
    return Effect(before, after, falls)


def luck(trial: Trial) -> Luck:
    """Single splits that keep to the procedure. One whose score is undefined is passed over."""
    X, worth, scores = trial.X, sample_worth(len(trial.y), TEST_SIZE), np.array([])
    if splits := list(filter(trial.can_score, _single_splits(trial, worth.n_test))):
        model = make_model(trial.has_classes, X.shape[1])
        scores = score_splits(model, X, trial.y, splits, scoring=_scorer(trial))["test_score"]
    return Luck(scores, worth.n_test, worth.points)


def _single_splits(trial: Trial, n_test: int) -> list[Split]:
    y, family, step, gap = trial.y, trial.family, trial.step, trial.procedure.gap
    if step is not None:  # time cannot be shuffled, so the seed moves the cut
        shares = 1 - TEST_SIZE + np.random.default_rng(0).uniform(-0.1, 0.1, len(LOTTERY_SEEDS))
        cuts = np.quantile(step, shares, method="lower")
        return [past_and_future(step >= cut, step, family, gap, i) for i, cut in enumerate(cuts)]
    if trial.procedure.together:
        by_family = GroupShuffleSplit(len(LOTTERY_SEEDS), test_size=TEST_SIZE, random_state=0)
        return list(by_family.split(y, y, family))
    stratify = trial.has_classes and n_test > y.max() and np.bincount(y).min() > 1
    return random_splits(y, TEST_SIZE, LOTTERY_SEEDS, stratify=bool(stratify))
