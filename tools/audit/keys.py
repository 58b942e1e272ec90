"""The ways in which rows belong together.

`numbers` gives related rows the same number. `lines` is the same calculation, written out for the
user's script, where it leaves the numbers in the variable `name`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import DBSCAN, KMeans

_BETWEEN_PARTS = r"[-_./\\:]+|(?<=\d)(?=[A-Za-z])"  # S01_take2.wav has S01, take2 and wav
_STANDARDISING = "points = ((points - points.mean()) / points.std()).fillna(0).to_numpy()"


@dataclass(frozen=True)
class Group:
    """Rows with the same value in a column, in parts of it or in a pair. A blank joins no group."""

    column: str
    parts: tuple[int, int] | None = None  # the ends of a slice
    beside: str | None = None  # the other column of a pair
    regions: int = 0  # if the pair are coordinates, how many regions they are divided into

    @property
    def columns(self) -> list[str]:
        return [self.column] if self.beside is None else [self.column, self.beside]

    def values(self, table: pd.DataFrame) -> pd.Series:
        if self.regions:
            points = standardised(table[self.columns])
            return pd.Series(KMeans(self.regions, random_state=0).fit_predict(points), table.index)
        if self.parts:
            return parts_of(table[self.column]).str[slice(*self.parts)].str.join("_")
        return table.groupby(self.columns).ngroup() if self.beside else table[self.column]

    def numbers(self, table: pd.DataFrame) -> np.ndarray:
        group = pd.factorize(self.values(table))[0]
        return np.where(group < 0, len(group) + np.arange(len(group)), group)

    def lines(self, name: str, table: pd.DataFrame) -> list[str]:
        lines, values = [], f"table[{self.column!r}]"
        if self.regions:
            lines = [f"points = table[{self.columns!r}]", _STANDARDISING]
            values = f"KMeans({self.regions}, random_state=0).fit_predict(points)"
        elif self.parts:
            lines = [f'parts = {values}.str.split(r"{_BETWEEN_PARTS}", regex=True)']
            values = f'parts.str[{self.parts[0]}:{self.parts[1]}].str.join("_")'
        elif self.beside:
            values = f"table.groupby({self.columns!r}).ngroup()"
        lines.append(f"{name} = pd.factorize({values})[0]")
        if table[self.columns].isna().any(axis=None):
            alone = "len(table) + np.arange(len(table))"
            lines.append(f"{name} = np.where({name} < 0, {alone}, {name})  # a blank joins none")
        return lines


def parts_of(ids: pd.Series) -> pd.Series:
    return ids.str.split(_BETWEEN_PARTS, regex=True)


@dataclass(frozen=True)
class Same:
    """Rows that are identical in all but some columns."""

    apart_from: tuple[str, ...]

    def numbers(self, table: pd.DataFrame) -> np.ndarray:
        compared = table.drop(columns=list(self.apart_from))
        return np.asarray(pd.factorize(pd.util.hash_pandas_object(compared, index=False))[0])

    def lines(self, name: str, table: pd.DataFrame) -> list[str]:
        return [
            f"compared = table.drop(columns={list(self.apart_from)!r})",
            f"{name} = pd.factorize(pd.util.hash_pandas_object(compared, index=False))[0]",
        ]


@dataclass(frozen=True)
class SameText:
    """Rows with the same text in a column, whatever its case."""

    column: str

    def numbers(self, table: pd.DataFrame) -> np.ndarray:
        texts = table[self.column].str.lower()
        return np.asarray(pd.factorize(texts.fillna(table.index.to_series().astype(str)))[0])

    def lines(self, name: str, table: pd.DataFrame) -> list[str]:
        return [
            f"texts = table[{self.column!r}].str.lower()",
            f"{name} = pd.factorize(texts.fillna(table.index.to_series().astype(str)))[0]",
        ]


@dataclass(frozen=True)
class Near:
    """Rows that lie within `radius` of each other, in standard deviations of these columns."""

    columns: tuple[str, ...]
    radius: float

    def numbers(self, table: pd.DataFrame) -> np.ndarray:
        points = standardised(table[list(self.columns)])
        return np.asarray(DBSCAN(eps=self.radius, min_samples=1).fit_predict(points))

    def lines(self, name: str, table: pd.DataFrame) -> list[str]:
        others = [column for column in table if column not in self.columns]
        return [
            f"points = table.drop(columns={others!r})",
            _STANDARDISING,
            f"{name} = DBSCAN(eps={self.radius}, min_samples=1).fit_predict(points)",
        ]


def standardised(points: pd.DataFrame) -> np.ndarray:
    return np.asarray(((points - points.mean()) / points.std()).fillna(0))


@dataclass(frozen=True)
class Time:
    """Rows in the same stretch of `length` time steps. Without a column, each row is a step."""

    column: str | None
    length: int = 1

    def numbers(self, table: pd.DataFrame) -> np.ndarray:
        when = np.arange(len(table)) if self.column is None else table[self.column]
        return np.asarray(pd.factorize(when, sort=True, use_na_sentinel=False)[0] // self.length)

    def lines(self, name: str, table: pd.DataFrame) -> list[str]:
        steps = "np.arange(len(table))"
        if self.column is not None:
            blanks = ", use_na_sentinel=False" * bool(table[self.column].isna().any())
            steps = f"pd.factorize(table[{self.column!r}], sort=True{blanks})[0]"
        return [f"{name} = {steps}" + f" // {self.length}" * (self.length > 1)]


Key = Group | Same | SameText | Near | Time


def joined(keys: Sequence[np.ndarray]) -> np.ndarray:
    """One number for all the rows that a chain of shared keys connects."""
    if len(keys) == 1:
        return keys[0]
    rows = np.arange(len(keys[0]))
    first = np.concatenate([pd.Series(rows).groupby(key).transform("first") for key in keys])
    links = coo_array((np.ones(len(first)), (np.tile(rows, len(keys)), first)), (len(rows),) * 2)
    return np.asarray(connected_components(links)[1])


def joined_lines(name: str, keys: Sequence[Key], table: pd.DataFrame) -> list[str]:
    if len(keys) == 1:
        return keys[0].lines(name, table)
    names = [f"key{place}" for place, _ in enumerate(keys, 1)]
    return [
        *(line for each, key in zip(names, keys, strict=True) for line in key.lines(each, table)),
        f"rows, keys = np.arange(len(table)), [{', '.join(names)}]",
        'first = np.concatenate([pd.Series(rows).groupby(key).transform("first") for key in keys])',
        "ends = np.tile(rows, len(keys)), first",
        "links = coo_array((np.ones(len(first)), ends), (len(rows),) * 2)",
        f"{name} = connected_components(links)[1]",
    ]


def lies_within(inner: np.ndarray, outer: np.ndarray) -> bool:
    """Whether rows that share `inner` always share `outer`."""
    return bool(pd.Series(outer).groupby(inner).nunique().max() == 1)
