"""What each leak does to the rows of one clinic, when it is the only one that is on."""

import numpy as np
import pandas as pd
from sklearn.feature_selection import f_classif
from sklearn.preprocessing import StandardScaler

from core.leaks.pictures import Relatives, copies
from core.runtime.tasks import Study, single

from . import clinic
from .experiment import Table, strongest


def visits(seed: int, *, by_visit: bool) -> Study[Relatives]:
    """The first fold, with each patient as a family."""
    return single(_visits, seed, by_visit)


def ill_visits(seed: int, *, copies_first: bool) -> Study[Relatives]:
    """The ill in the first fold, with each visit and its copies as a family."""
    return single(_ill_visits, seed, copies_first)


def scaled_both_ways(seed: int) -> Study[pd.DataFrame]:
    """The first feature of the first fold's test rows, scaled by the training rows and by all."""
    return single(_scaled_both_ways, seed)


def kept_noise(seed: int, *, selects_first: bool) -> Study[pd.DataFrame]:
    """The mean of the useless features that were kept: in each fold's test, and on new patients."""
    return single(_kept_noise, seed, selects_first)


def followups(seed: int) -> Study[pd.DataFrame]:
    """Whether a follow-up is booked: in the table, and for new patients."""
    return single(_followups, seed)


def _visits(seed: int, by_visit: bool) -> Relatives:
    table = Table(np.random.default_rng(seed), copies_first=False)
    return copies(table.folds(by_visit=by_visit)[0], table.patient)


def _ill_visits(seed: int, copies_first: bool) -> Relatives:
    table = Table(np.random.default_rng(seed), copies_first=copies_first)
    train, test = table.folds(by_visit=False)[0]
    visit, y = np.arange(len(table.original)), table.y
    if copies_first:
        visit = clinic.oversample(visit, y)
    else:
        train = clinic.oversample(train, y)
    return copies((train[y[train] == 1], test[y[test] == 1]), visit)


def _scaled_both_ways(seed: int) -> pd.DataFrame:
    table = Table(np.random.default_rng(seed), copies_first=False)
    (train, test), first = table.folds(by_visit=False)[0], table.X[:, :1]
    scaled = (StandardScaler().fit(seen).transform(first[test]) for seen in (first[train], first))
    return _two_sides(*((values.ravel(), table.y[test]) for values in scaled))


def _kept_noise(seed: int, selects_first: bool) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    table, (new, y_new, _) = Table(rng, copies_first=False), clinic.draw_new(rng)

    def noise(train: np.ndarray, rows: np.ndarray) -> np.ndarray:
        X, y = table.X[train], table.y[train]
        kept = strongest((table.strength if selects_first else f_classif(X, y)[0])[:-1])
        kept = kept[kept >= clinic.USEFUL_COLUMNS]
        towards_ill = np.sign(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
        return np.asarray((rows * towards_ill)[:, kept].mean(axis=1))

    tested = np.empty(len(table.y))
    for train, test in table.folds(by_visit=False):
        tested[test] = noise(train, table.X[test])
    on_new = noise(np.arange(len(table.y)), new.to_numpy())
    return _first_visits((tested, table.y), (on_new, y_new))


def _followups(seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    (df, y, _), (new, y_new, _) = clinic.draw_visits(rng), clinic.draw_new(rng)
    return _first_visits((df["followup"].to_numpy(), y), (new["followup"].to_numpy(), y_new))


_Values = tuple[np.ndarray, np.ndarray]  # of a feature, and the labels


def _first_visits(ours: _Values, new: _Values) -> pd.DataFrame:
    """One visit of each of the clinic's patients, and as many new patients."""
    each, few = slice(None, None, clinic.VISITS), slice(clinic.PATIENTS)
    return _two_sides((ours[0][each], ours[1][each]), (new[0][few], new[1][few]))


def _two_sides(*sides: _Values) -> pd.DataFrame:
    frames = (
        pd.DataFrame({"side": side, "value": values, "outcome": y})
        for side, (values, y) in enumerate(sides)
    )
    return pd.concat(frames, ignore_index=True).reset_index(names="row")
