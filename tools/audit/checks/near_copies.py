"""Rows that repeat others but for a little noise.

Among ordinary rows, a circle of twice the radius holds at least twice the neighbours. Near copies
leave an empty ring instead: each has a few very close neighbours, and then none for a long way.
"""

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from ..keys import Near, standardised
from ..procedure import LARGEST
from .usable_rows import UsableRows

MOST_ROWS = 150_000  # joining the copies compares every pair of rows
_FEWEST_COLUMNS, _FEWEST_LEVELS = 3, 10
_PROBES, _MOST_NEIGHBOURS = 1000, 60
_FEWEST_WITNESSES = 8  # probes with a close neighbour and an empty ring
_IN_THE_RING = 0.15  # neighbours, for each one inside it
_SAME_ELSEWHERE = 0.7  # the share of near copies that agree in each other column


def find_near(distinct: UsableRows) -> Near | None:
    """`distinct` holds no exact copies."""
    names = [
        name
        for name in distinct.of_kind("number")
        if distinct.levels(name) >= _FEWEST_LEVELS and distinct.frame[name].abs().max() < LARGEST
    ]
    if len(names) < _FEWEST_COLUMNS or len(distinct.y) > MOST_ROWS:
        return None
    measured = distinct.frame[names]
    rows = measured[measured.notna().mean(axis=1) > 0.5]
    unique = rows.drop_duplicates()
    # Coarse values coincide by chance, so there a distance of zero says nothing.
    is_continuous = np.median([distinct.levels(name) for name in names]) > len(unique) / 2
    chosen = measured.index.isin((rows if is_continuous else unique).index)
    points = standardised(measured)[chosen]
    # Coarse values also leave empty rings between them, and do so in shuffled columns too.
    if not (radius := _ring(points)) or _ring(np.random.default_rng(0).permuted(points, axis=0)):
        return None
    near = Near(tuple(names), float(f"{1.5 * radius:.2g}"))
    labels = [name for name in distinct.of_kind("category", "number") if name not in names]
    rest = pd.DataFrame(np.column_stack([distinct.classes, *(distinct.codes[n] for n in labels)]))
    twins = rest.groupby(distinct.numbers(near)).shift().dropna()
    return near if (twins == rest.loc[twins.index]).mean().min() >= _SAME_ELSEWHERE else None


def _ring(points: np.ndarray) -> float | None:
    """The inner radius of the empty ring, if there is one."""
    if len(points) < 20:
        return None
    neighbours = min(_MOST_NEIGHBOURS, len(points) // 10)
    probes = np.random.default_rng(0).permutation(len(points))[:_PROBES]
    search = NearestNeighbors(n_neighbors=neighbours + 1).fit(points)
    distances = search.kneighbors(points[probes])[0][:, 1:]

    rings = {}  # by the inner radius, how many more neighbours lie inside than in the ring
    for radius in np.median(distances[:, -1]) / 2 * 0.85 ** np.arange(60):
        inside = distances < radius
        in_the_ring = ~inside & (distances < 2 * radius)
        witnesses = inside[:, 0] & (distances[:, -1] >= 2 * radius) & ~in_the_ring.any(axis=1)
        close, strays = inside[witnesses].sum(), in_the_ring.sum()
        if witnesses.sum() >= _FEWEST_WITNESSES and strays <= _IN_THE_RING * close:
            rings[radius] = close - 2 * strays
    best = (radius for radius, merit in rings.items() if merit >= 0.99 * max(rings.values()))
    return min(best, default=None)
