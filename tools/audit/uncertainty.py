"""How sure a score is, and whether one is clearly lower than another."""

import math

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.pipeline import Pipeline

from ..from_core import ROUNDING, Interval, wilson
from .checks.usable_rows import explained

_CLEAR_Z = 3  # standard errors; more than usual, as rows that share a model are not independent
_LEAST_DROP = 0.01  # of a score out of 1, or as a share of an error


def outcomes(model: Pipeline, X: pd.DataFrame | np.ndarray, y: np.ndarray) -> pd.DataFrame:
    """A row's loss is the size of its error, or the probability given to the wrong classes."""
    if not hasattr(model, "classes_"):
        loss, right = np.abs(model.predict(X) - y), np.full(len(y), math.nan)
    else:
        chances = model.predict_proba(X)
        loss = 1 - (chances * (model.classes_ == y[:, None])).sum(axis=1)
        right = (model.classes_[chances.argmax(axis=1)] == y).astype(float)
    return pd.DataFrame({"y": y, "loss": loss, "right": right}, getattr(X, "index", None))


def rows_allow(score: float, metric: str, tested: pd.DataFrame) -> Interval:
    """Wilson's interval. `tested` has each test row's `y`, `family` and share of times `right`."""
    if metric == "accuracy":
        return _wilson(score, _independent_rows(tested))
    classes = [rows for _, rows in tested.groupby("y")]
    if metric == "balanced_accuracy":
        ends = [_wilson(rows["right"].mean(), _independent_rows(rows)) for rows in classes]
        low, high = np.mean(ends, axis=0)
        return float(low), float(high)
    # F1 and AUC are not shares of rows. They are taken to be no surer than the rarest class allows.
    return _wilson(score, min(map(_independent_rows, classes)))


def _wilson(share: float, rows: int) -> Interval:
    return wilson(round(share * rows), rows)


def _independent_rows(tested: pd.DataFrame) -> int:
    """Fewer than the rows, as far as a family's rows are right or wrong together (Kish)."""
    right, family = tested["right"].to_numpy(), tested["family"].to_numpy()
    alike = explained(right, family) if np.ptp(right) else 1.0
    usual_size = tested.groupby("family")["right"].transform("size").mean()
    return max(1, round(len(tested) / (1 + (usual_size - 1) * alike)))


def is_drop(metric: str, before: float, after: float) -> bool:
    """Whether the difference is large enough to matter."""
    unit = abs(before) if metric.startswith("neg_") else 1
    return before - after >= (_LEAST_DROP - ROUNDING) * unit


def errs_more(metric: str, before: pd.DataFrame, after: pd.DataFrame, *, paired: bool) -> bool:
    """Whether the rows' `loss` is higher after than before, beyond chance."""
    both = pd.concat({"before": before, "after": after})
    if metric == "r2" or metric.startswith("neg_"):
        both = both.assign(loss=stats.rankdata(both["loss"]), y=0)  # errors have long tails
    elif metric == "accuracy":
        both = both.assign(y=0)
    first, second = both.loc["before"], both.loc["after"]
    if paired:
        change = (second["loss"] - first["loss"]).dropna().groupby(second["y"])
        difference, variance = change.mean(), change.sem() ** 2
    else:
        one, other = (rows.groupby("y")["loss"] for rows in (first, second))
        difference, variance = other.mean() - one.mean(), other.sem() ** 2 + one.sem() ** 2
    known = variance.notna()
    return bool(difference[known].sum() > _CLEAR_Z * math.sqrt(variance[known].sum()))
