"""A procedure applied to a table: the rows, columns and splits that a model is then given."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..from_core import Split
from .checks.usable_rows import UsableRows
from .procedure import Procedure, features, forward_splits, scorer_name, splitter
from .refusals import refusal
from .sampling import drawn

FOLDS = 5
_REPEAT_UP_TO_CELLS = 10_000


@dataclass(frozen=True, eq=False)
class Trial:
    procedure: Procedure
    has_classes: bool
    rows: pd.DataFrame  # without the target
    ids: list[str]
    y: np.ndarray
    family: np.ndarray  # shared by the rows that stay on one side of a split
    step: np.ndarray | None  # each row's time step in the whole table
    folds: int = 0
    repeats: int = 1
    splits: tuple[Split, ...] = ()

    @property
    def X(self) -> pd.DataFrame:
        return features(self.rows.drop(columns=list(self.procedure.left_out)), self.ids)

    @property
    def scoring(self) -> str:
        return scorer_name(self.procedure.metric, self.y)

    def can_score(self, split: Split) -> bool:
        if self.has_classes and self.procedure.metric != "accuracy":
            return all(len(np.unique(self.y[side])) > self.y.max() for side in split)
        return all(len(side) >= (1 if self.has_classes else 2) for side in split)


def with_time(usable: UsableRows, procedure: Procedure) -> UsableRows:
    """A row whose time is blank is neither past nor future."""
    if procedure.time is None or procedure.time.column is None:
        return usable
    return usable.only(usable.codes[procedure.time.column] >= 0)


def make_trial(usable: UsableRows, procedure: Procedure) -> Trial:
    """With the most folds, up to the usual number, on which the score is defined."""
    usable = with_time(usable, procedure)
    kept = (
        drawn(usable, procedure.sample) if procedure.sample else np.ones(len(usable.y), dtype=bool)
    )
    step = usable.numbers(procedure.time)[kept] if procedure.time else None
    if step is not None and procedure.shuffles_time:
        step = np.random.default_rng(0).permutation(step)
    trial = Trial(
        procedure,
        usable.has_classes,
        usable.frame[kept].drop(columns=usable.target),
        usable.of_kind("id"),
        usable.y[kept],
        usable.numbers(*procedure.together)[kept],
        step,
        repeats=1 if procedure.time or usable.frame[kept].size > _REPEAT_UP_TO_CELLS else 2,
    )
    most = min(FOLDS, len(np.unique(trial.family)))
    if most < 2:
        raise refusal(
            "one_group", name=procedure.group.column if procedure.group else usable.target
        )
    if usable.has_classes:
        most = max(2, min(most, int(np.bincount(trial.y).min())))
    for folds in range(most, 1, -1):
        splits = _splits(trial, folds)
        if len(splits) > 1 and all(map(trial.can_score, splits)):
            return replace(trial, folds=folds, splits=tuple(splits))
    if procedure.time and len(_splits(trial, most)) < 2:
        raise refusal("bad_time", name=procedure.time.column or usable.target)
    raise refusal("undefined_metric", metric=procedure.metric)


def _splits(trial: Trial, folds: int) -> list[Split]:
    if trial.step is not None:
        return forward_splits(trial.step, trial.family, trial.procedure.gap, folds)
    kind = splitter(trial.has_classes, bool(trial.procedure.together))
    groups = trial.family if trial.procedure.together else None
    return [
        split
        for seed in range(trial.repeats)
        for split in kind(folds, shuffle=True, random_state=seed).split(trial.y, trial.y, groups)
    ]
