"""Two columns that give a place, where rows that lie close together share their target."""

import re
from itertools import pairwise

import numpy as np
from sklearn.neighbors import NearestNeighbors

from ..keys import Group
from .usable_rows import UsableRows, agreement

_REGIONS = 10  # two for each fold, and few enough not to cut a site in two
_FEWEST_ROWS, _MOST_ROWS = 50, 2000
_SAME_TARGET = 0.2  # the agreement of nearest neighbours
_CLUMPED = 0.4  # the distance to the nearest neighbour, as a share of that among shuffled points
_COORDINATE = re.compile(r"(?i)(?<![a-z])(lat|lon|lng)|(east|north)ing|[经纬]度")


def likely_place(usable: UsableRows, *, only_by_name: bool) -> Group | None:
    """Coordinates stand side by side. Whatever their names, they show if they lie in clumps."""
    rng = np.random.default_rng(0)
    pairs = list(pairwise(usable.measurements))
    named = [pair for pair in pairs if all(map(_COORDINATE.search, pair))]
    for first, second in named if named or only_by_name else pairs:
        points = np.c_[usable.codes[first], usable.codes[second]]
        rows = rng.permutation(np.flatnonzero(points.min(axis=1) >= 0))[:_MOST_ROWS]
        if len(rows) < _FEWEST_ROWS:
            continue
        classes, (distance, nearest) = usable.classes[rows], _nearest(points[rows])
        if agreement(classes, classes[nearest]) > _SAME_TARGET and (
            named or distance < _CLUMPED * _nearest(rng.permuted(points[rows], axis=0))[0]
        ):
            return Group(first, beside=second, regions=_REGIONS)
    return None


def _nearest(points: np.ndarray) -> tuple[float, np.ndarray]:
    """The usual distance to the nearest point, and each one's nearest.

    The points are decorrelated first, or two columns that rise together would pass for a clump.
    """
    axes = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[0]
    distances, nearest = NearestNeighbors(n_neighbors=1).fit(axes).kneighbors()
    return float(np.mean(distances)), nearest[:, 0]
