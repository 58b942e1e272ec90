"""A trial's cross-validated score, its baseline, and its luck on single splits."""

import math
from dataclasses import dataclass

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
from .procedure import make_model, past_and_future
from .results import Effect, Estimate, Luck
from .trial import Trial
from .uncertainty import errs_more, is_drop, rows_allow

LOTTERY_SEEDS = range(20)


@dataclass(frozen=True, eq=False)
class Scored:
    estimate: Estimate
    tested: pd.DataFrame  # for each test row: y, family, loss and right


def score(trial: Trial) -> Scored:
    """The interval is the corrected t, widened to what the number of rows allows."""
    X, y, metric = trial.X, trial.y, trial.procedure.metric
    scores, parts = [], []
    for train, test in trial.splits:
        model = make_model(trial.has_classes, X.shape[1]).fit(X.iloc[train], y[train])
        scores.append(get_scorer(trial.scoring)(model, X.iloc[test], y[test]))
        parts.append(outcomes(model, X.iloc[test], y[test]).assign(family=trial.family[test]))
    tested = pd.concat(parts).groupby(level=0).mean().astype({"family": int})

    mean = float(np.mean(scores))
    error = corrected_error(np.array(scores), tested_per_trained(trial.splits))
    low, high = (mean + side * t_quantile(len(scores)) * error for side in (-1, 1))
    if trial.has_classes:
        lowest, highest = rows_allow(mean, metric, tested)
        low, high = max(min(low, lowest), 0.0), max(high, highest)
    return Scored(
        Estimate(mean, (low, min(high, 0.0 if metric.startswith("neg_") else 1.0))), tested
    )


def outcomes(model: Pipeline, X: pd.DataFrame, y: np.ndarray) -> pd.DataFrame:
    """A row's loss is the size of its error, or the probability given to the wrong classes."""
    if not hasattr(model, "classes_"):
        loss, right = np.abs(model.predict(X) - y), np.full(len(y), math.nan)
    else:
        chances = model.predict_proba(X)
        loss = 1 - (chances * (model.classes_ == y[:, None])).sum(axis=1)
        right = (model.classes_[chances.argmax(axis=1)] == y).astype(float)
    return pd.DataFrame({"y": y, "loss": loss, "right": right}, index=X.index)


def effect(metric: str, without: Scored, fixed: Scored) -> Effect:
    before, after = without.estimate.mean, fixed.estimate.mean
    is_clear = is_drop(metric, before, after)
    return Effect(
        before, after, is_clear and errs_more(metric, without.tested, fixed.tested, paired=True)
    )


def baseline(trial: Trial) -> float:
    dummy = DummyClassifier() if trial.has_classes else DummyRegressor()
    run = score_splits(dummy, trial.y, trial.y, trial.splits, scoring=trial.scoring)
    return float(run["test_score"].mean())


def luck(trial: Trial) -> Luck:
    """Single splits that keep to the procedure. One whose score is undefined is passed over."""
    X, worth, scores = trial.X, sample_worth(len(trial.y), TEST_SIZE), np.array([])
    if splits := list(filter(trial.can_score, _single_splits(trial, worth.n_test))):
        model = make_model(trial.has_classes, X.shape[1])
        scores = score_splits(model, X, trial.y, splits, scoring=trial.scoring)["test_score"]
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
