"""How much a fitted model leans on each column: the loss that shuffling that column adds."""

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from .uncertainty import outcomes

_CANDIDATES = 12  # the columns that the trees split on most
_MOST_NAMED = 3
_LEAST_SHARE = 0.1  # of the strongest column's loss


def reliance(model: Pipeline, X: pd.DataFrame, y: np.ndarray, weights: np.ndarray) -> pd.Series:
    """On test rows. Shuffling a column also breaks what it tells only together with others."""
    prepare, forest = model[0], model[-1]
    matrix = prepare.transform(X).astype(np.float32)
    origin = pd.Index(prepare.get_feature_names_out()).str.replace(
        r"^[a-z]+__(missingindicator_)?", "", regex=True
    )
    splits = np.sum([tree.feature_importances_ for tree in forest], axis=0)
    used = pd.Series(splits, origin).groupby(level=0).sum()
    names = used.nlargest(_CANDIDATES).index
    shuffled = np.random.default_rng(0).permutation(matrix)
    stacked = np.concatenate(
        [matrix, *(np.where(origin == name, shuffled, matrix) for name in names)]
    )
    losses = outcomes(forest, stacked, np.tile(y, 1 + len(names)))["loss"].to_numpy()
    intact, *broken = losses.reshape(-1, len(y)) @ weights
    return pd.Series(np.subtract(broken, intact), names)


def strongest(folds: list[pd.Series], columns: pd.Index) -> list[str]:
    added = pd.concat(folds, axis=1).sum(axis=1)
    added = added[added.index.isin(columns) & (added > 0)].nlargest(_MOST_NAMED)
    return list(added.index[added >= _LEAST_SHARE * added.max()])
