"""The clinic's pipeline with any of five leaks on: what it reports, and what it is worth."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.runtime.tasks import Study, chunks, study, together

from . import clinic

DATASETS_PER_BATCH = 20
STEPS = {"scale": clinic.scale, "select": clinic.select, "oversample": clinic.oversample}
_DATASETS_PER_TASK = 5


class Switches(NamedTuple):
    """Which leaks are on. The first three each run the step of that name before the split."""

    scale: bool = False
    select: bool = False
    oversample: bool = False
    visits: bool = False
    followup: bool = False

    @property
    def before_split(self) -> tuple[str, ...]:
        return tuple(step for step in STEPS if getattr(self, step))

    @property
    def after_split(self) -> tuple[str, ...]:
        return tuple(step for step in STEPS if not getattr(self, step))

    @property
    def order(self) -> tuple[str, ...]:
        return self.before_split + self.after_split

    def flip(self, name: str) -> "Switches":
        return self._replace(**{name: not getattr(self, name)})


@dataclass(frozen=True, eq=False)
class ClinicScores:
    """Balanced accuracy, one of each for every dataset."""

    reported: np.ndarray
    fresh: np.ndarray


def seeds_of(batch: int) -> range:
    return range(batch * DATASETS_PER_BATCH, (batch + 1) * DATASETS_PER_BATCH)


def switchboard(leaks: Switches, batch: int = 0) -> Study[ClinicScores]:
    groups = chunks(seeds_of(batch), _DATASETS_PER_TASK)
    reported = study(_reported_scores, [(leaks, seeds) for seeds in groups], _in_one_row)
    # The shipped model has no split, so it is given only what it needs, and combinations share it.
    shipping = [(leaks.order, leaks.followup, seeds) for seeds in groups]
    fresh = study(_fresh_scores, shipping, _in_one_row)
    return together({"reported": reported, "fresh": fresh}, ClinicScores)


def cross_validate(rows: clinic.Visits, leaks: Switches) -> float:
    if not leaks.followup:
        rows = clinic.without_followup(rows)
    for step in leaks.before_split:
        [rows] = STEPS[step](rows)
    split = clinic.split_by_visit if leaks.visits else clinic.split_by_patient
    scores = []
    for train, test in split(rows):
        for step in leaks.after_split:
            train, test = STEPS[step](train, test)
        scores.append(clinic.knn_score(train, test))
    return float(np.mean(scores))


def _reported_scores(leaks: Switches, seeds: tuple[int, ...]) -> list[float]:
    return [cross_validate(clinic.draw_visits(np.random.default_rng(s)), leaks) for s in seeds]


def _fresh_scores(order: tuple[str, ...], followup: bool, seeds: tuple[int, ...]) -> list[float]:
    scores = []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        rows, fresh = clinic.draw_visits(rng), clinic.draw_fresh(rng)
        if not followup:
            rows = clinic.without_followup(rows)
        for step in order:
            rows, fresh = STEPS[step](rows, fresh)
        scores.append(clinic.knn_score(rows, fresh))
    return scores


def _in_one_row(results: list[list[float]]) -> np.ndarray:
    return np.concatenate(results)
