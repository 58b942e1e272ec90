"""The usable rows of a table, in the form that the checks read."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ..keys import Key, joined
from ..reading.table import Kind

FINE_LEVELS = 20  # a column with this many values is not coarse
ENOUGH_COLUMNS = 30  # for a check that compares columns in pairs


@dataclass(frozen=True, eq=False)
class UsableRows:
    frame: pd.DataFrame  # its index is still the table's
    kinds: dict[str, Kind]
    target: str
    has_classes: bool
    _numbers: dict[Key, np.ndarray] = field(default_factory=dict)

    @cached_property
    def y(self) -> np.ndarray:
        target = self.frame[self.target]
        return np.asarray(pd.factorize(target)[0] if self.has_classes else target)

    @cached_property
    def classes(self) -> np.ndarray:
        """The class of each row. For a continuous target, its quarter of the values."""
        return self.y if self.has_classes else quantile_bins(self.y, 4)

    @cached_property
    def codes(self) -> dict[str, np.ndarray]:
        """Each column but the target as whole numbers in sorted order, with -1 for a blank."""
        others = self.frame.drop(columns=self.target)
        return {str(name): pd.factorize(values, sort=True)[0] for name, values in others.items()}

    def numbers(self, *keys: Key) -> np.ndarray:
        """A number for each row, shared by the rows that these keys connect."""
        for key in set(keys) - self._numbers.keys():
            self._numbers[key] = key.numbers(self.frame)
        return joined([self._numbers[key] for key in keys]) if keys else np.arange(len(self.y))

    def of_kind(self, *kinds: Kind) -> list[str]:
        return [name for name in self.codes if self.kinds[name] in kinds]

    def levels(self, name: str) -> int:
        return int(self.codes[name].max()) + 1

    @cached_property
    def measurements(self) -> list[str]:
        """The first columns of numbers that are not coarse."""
        fine = [name for name in self.of_kind("number") if self.levels(name) >= FINE_LEVELS]
        return fine[:ENOUGH_COLUMNS]

    def is_number(self, name: str) -> bool:
        return bool(self.frame[name].dtype.kind == "f")

    def is_whole(self, name: str) -> bool:
        return self.is_number(name) and not (self.frame[name].dropna() % 1).any()

    def only(self, rows: np.ndarray) -> "UsableRows":
        if rows.all():
            return self
        return UsableRows(self.frame[rows], self.kinds, self.target, self.has_classes)


def quantile_bins(values: np.ndarray, count: int) -> np.ndarray:
    bins = np.searchsorted(np.sort(values), values) * count // len(values)
    return np.unique(bins, return_inverse=True)[1]


def explained(values: np.ndarray, by: np.ndarray) -> float:
    """The share of variance that lies between the levels of `by`, beyond what chance gives."""
    known = np.isfinite(values) & (by >= 0)
    values, by = values[known], pd.factorize(by[known])[0]
    if len(values) < 3 or len(values) <= by.max() + 1 or values.min() == values.max():
        return 0.0
    values = values / np.abs(values).max()
    means = np.bincount(by, values) / np.bincount(by)
    within = np.sum((values - means[by]) ** 2) / (len(values) - len(means))
    return max(0.0, float(1 - within / values.var(ddof=1)))


def agreement(classes: np.ndarray, neighbours: np.ndarray) -> float:
    """How often rows have the class of their neighbours: 0 by chance, 1 if always."""
    differ_by_chance = 1 - np.sum((np.bincount(classes) / len(classes)) ** 2)
    differ = np.mean(classes != neighbours)
    return max(0.0, float(1 - differ / differ_by_chance)) if differ_by_chance else 0.0


def repeats(numbers: np.ndarray) -> int:
    """How many rows have the number of an earlier one."""
    return len(numbers) - len(pd.unique(numbers))


def label_text(label: object) -> str:
    return f"{label:.15g}" if isinstance(label, float) else str(label)
