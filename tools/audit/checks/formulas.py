"""Targets that were calculated from other columns: cut from one, or added up from several."""

import math

import numpy as np
import pandas as pd

from ..procedure import LARGEST
from .usable_rows import UsableRows

_TOUCHING = 0.1, 0.4  # standard deviations between the ranges of two classes
_USUAL_STEPS = 3  # or this many of the steps between the values nearby
_MOST_ON_THE_CUT = 0.1  # the share of rows that rounding may put on the cut itself
_MOST_PARTS, _MOST_ROWS = 100, 5000
_FITTING_ROWS = 0.9  # a sum may be mistyped in a few rows
_EXACT = 0.02  # the largest error, as a share of the target's interquartile range


def is_cut(values: np.ndarray, classes: np.ndarray, by_chance: float) -> bool:
    """Whether the classes are ranges of the values that touch.

    Classes that lie far apart, as two species may, were not made by cutting.
    """
    ranges = pd.Series(values.clip(-LARGEST, LARGEST)).groupby(classes).agg(["min", "max", "size"])
    ranges, distinct = ranges.sort_values(["min", "max"]), np.unique(values)
    ends, starts = ranges["max"].to_numpy()[:-1], ranges["min"].to_numpy()[1:]
    if not 1 < len(ranges) < len(distinct) or np.any(starts < ends):
        return False
    if np.isin(values, ends[starts == ends]).mean() > _MOST_ON_THE_CUT:
        return False
    # The log of the number of ways to deal the classes out, of which few are in order.
    ways = math.lgamma(len(values) + 1) - sum(math.lgamma(size + 1) for size in ranges["size"])
    if math.lgamma(len(ranges) + 1) - ways > math.log(by_chance):
        return False
    # Few rows leave wider gaps, wherever the cut falls.
    touching = np.clip(15 / len(values), *_TOUCHING) * values.clip(-LARGEST, LARGEST).std()
    for end, start in zip(ends, starts, strict=True):
        below, above = distinct[distinct <= end][-6:], distinct[distinct >= start][:6]
        steps = np.r_[np.diff(below), np.diff(above)]
        if start - end > max(touching, _USUAL_STEPS * steps.mean() if len(steps) else 0):
            return False
    return True


def formula(usable: UsableRows, names: list[str]) -> tuple[str, list[str]]:
    """How the target follows from columns, as a "sum" or a "product", and from which, if any."""
    rows = usable.frame.iloc[:: len(usable.y) // _MOST_ROWS + 1]
    y = rows[usable.target]
    X = rows[names].clip(-LARGEST, LARGEST)
    X = X.loc[:, X.notna().mean() >= _FITTING_ROWS]
    if parts := _linear_parts(X, y):
        return "sum", parts
    X = X.loc[:, (X > 0).mean() >= _FITTING_ROWS]
    return "product", _linear_parts(np.log(X.where(X > 0)), np.log(y.where(y > 0)))


def _linear_parts(X: pd.DataFrame, y: pd.Series) -> list[str]:
    known = X.notna().all(axis=1) & y.notna()
    X, y = X[known], y[known]
    tolerance = _EXACT * (y.quantile(0.75) - y.quantile(0.25))
    X = X.loc[:, X.std() > 0]
    if not tolerance > 0 or X.shape[1] < 2:
        return []
    # With many columns for its rows, least squares fits anything.
    X = X[X.corrwith(y).abs().nlargest(min(_MOST_PARTS, len(y) // 5)).index]
    X = (X - X.mean()) / X.std()

    def weights(names: list[str]) -> pd.Series | None:
        """Those of a fit to these columns, if it is all but exact."""
        design, fits = np.c_[X[names], np.ones(len(y))], np.ones(len(y), dtype=bool)
        for _ in range(4):
            found = np.linalg.lstsq(design[fits], y[fits])[0]
            errors = np.abs(design @ found - y.to_numpy())
            fits = errors <= np.quantile(errors, _FITTING_ROWS)
        return pd.Series(found[:-1], names) if errors[fits].max() <= tolerance else None

    if (every := weights(list(X))) is None:
        return []
    parts = list(every.abs().sort_values().index)
    for name in parts[:]:
        if weights([other for other in parts if other != name]) is not None:
            parts.remove(name)
    return parts if len(parts) > 1 else []
