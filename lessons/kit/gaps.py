"""Differences that a reader can check: each is that of the two scores as they are printed."""

from dataclasses import dataclass

import numpy as np

from core.stats import paired_gap


@dataclass(frozen=True)
class ShownGap:
    points: float  # without its sign
    direction: str  # as a Gap's


def as_printed(score: float, decimals: int = 1) -> float:
    """In percent, and rounded as the pages and the scripts print it."""
    return round(100 * float(score), decimals)


def points_above(first: float, second: float, decimals: int = 1) -> float:
    return round(as_printed(first, decimals) - as_printed(second, decimals), decimals)


def shown_gap(first: np.ndarray, second: np.ndarray) -> ShownGap:
    """Between two means over the same datasets. Means that print alike have no clear gap."""
    points = abs(points_above(first.mean(), second.mean()))
    return ShownGap(points, paired_gap(first, second).direction if points else "unclear")
