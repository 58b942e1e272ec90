"""The clinic's pipeline with any of five leaks on: what it reports, and what it is worth.

Only two of the switches move rows, so the other three share each fold and its ranking of the
features. Scaling cannot change that ranking. `code_wall.py` has the same steps as plain lines.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.feature_selection import f_classif
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from core.runtime.tasks import Study, chunks, study, together
from core.scoring import Split

from . import clinic

DATASETS_PER_BATCH = 20
_DATASETS_PER_TASK = 5


class Switches(NamedTuple):
    """Which leaks are on. The first three each run the step of that name before the split."""

    scale: bool = False
    select: bool = False
    oversample: bool = False
    visits: bool = False
    followup: bool = False

    def flip(self, name: str) -> "Switches":
        return self._replace(**{name: not getattr(self, name)})


@dataclass(frozen=True, eq=False)
class ClinicScores:
    """Balanced accuracy, one of each for every dataset."""

    reported: np.ndarray
    fresh: np.ndarray


class Table:
    """One clinic's rows as they stand at the split. The follow-up is their last column."""

    def __init__(self, rng: np.random.Generator, *, copies_first: bool) -> None:
        df, self.y, self.patient = clinic.draw_visits(rng)
        self.X = self.original = df.to_numpy()
        self.strength = f_classif(self.X, self.y)[0]  # of each feature, before any copy is made
        self.has_copies = copies_first
        if copies_first:
            self.X, self.y, self.patient = clinic.oversample_all(self.X, self.y, self.patient)

    def folds(self, *, by_visit: bool) -> list[Split]:
        if by_visit:
            shuffled = StratifiedKFold(clinic.FOLDS, shuffle=True, random_state=0)
            return list(shuffled.split(self.X, self.y))
        return list(StratifiedGroupKFold(clinic.FOLDS).split(self.X, self.y, self.patient))

    def scores(self, train: np.ndarray, X_test: np.ndarray, y_test: np.ndarray) -> np.ndarray:
        """Of the model that learns from these rows, by `scale`, `select` and `followup`."""
        strengths = f_classif(self.X[train], self.y[train])[0], self.strength
        fitted = train if self.has_copies else clinic.oversample(train, self.y)
        scores = np.empty((2, 2, 2))
        for scale, select, followup in product(range(2), repeat=3):
            kept = strongest(strengths[select][: clinic.COLUMNS + followup])
            X = self.X[:, kept]
            scaler = StandardScaler().fit(self.original[:, kept] if scale else X[train])
            model = KNeighborsClassifier().fit(scaler.transform(X[fitted]), self.y[fitted])
            is_right = model.predict(scaler.transform(X_test[:, kept])) == y_test
            recalls = [is_right[y_test == label].mean() for label in (0, 1)]
            scores[scale, select, followup] = np.mean(recalls)
        return scores


def strongest(strength: np.ndarray) -> np.ndarray:
    """The features that `SelectKBest` keeps."""
    return np.sort(np.argsort(strength, kind="stable")[-clinic.KEPT_COLUMNS :])


def seeds_of(batch: int) -> range:
    return range(batch * DATASETS_PER_BATCH, (batch + 1) * DATASETS_PER_BATCH)


def switchboard(leaks: Switches, batch: int = 0) -> Study[ClinicScores]:
    def chosen(results: list[np.ndarray]) -> np.ndarray:
        return np.concatenate(results)[:, int(leaks.scale), int(leaks.select), int(leaks.followup)]

    groups = chunks(seeds_of(batch), _DATASETS_PER_TASK)
    reported = study(_reported, [(leaks.oversample, leaks.visits, each) for each in groups], chosen)
    fresh = study(_on_new_data, [(leaks.oversample, each) for each in groups], chosen)
    return together({"reported": reported, "fresh": fresh}, ClinicScores)


def _reported(copies_first: bool, by_visit: bool, seeds: tuple[int, ...]) -> np.ndarray:
    means = []
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for seed in seeds:
            table = Table(np.random.default_rng(seed), copies_first=copies_first)
            folds = table.folds(by_visit=by_visit)
            scores = [table.scores(train, table.X[test], table.y[test]) for train, test in folds]
            means.append(np.mean(scores, axis=0))
    return np.array(means)


def _on_new_data(copies_first: bool, seeds: tuple[int, ...]) -> np.ndarray:
    scores = []
    for rng in map(np.random.default_rng, seeds):
        table, (new, y_new, _) = Table(rng, copies_first=copies_first), clinic.draw_new(rng)
        scores.append(table.scores(np.arange(len(table.y)), new.to_numpy(), y_new))
    return np.array(scores)
