"""The worksheet's numbers, from studies that the lessons run anyway."""

from collections.abc import Callable
from dataclasses import dataclass

from core.datasets import Setup
from core.lottery import lottery
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE, sample_worth
from core.stats import summarise
from lessons.choosing.metrics.experiment import SHARE, tunings
from lessons.choosing.nested_cv.controls import CANDIDATES
from lessons.choosing.nested_cv.experiments import search
from lessons.courses.definition import Course
from lessons.kit.controls import Settings
from lessons.kit.lesson import Lesson
from lessons.kit.sections import Facts
from lessons.kit.setups import DATASET, MODEL, setup_of
from lessons.kit.units import shown_summary
from lessons.leaks.leakage.experiment import Switches, switchboard
from lessons.luck.error_bars import lesson as error_bars
from lessons.luck.error_bars.experiment import cover, trials
from lessons.luck.folds import controls as folds
from lessons.luck.folds.experiment import reshuffles
from lessons.luck.one_sample import squared_errors


@dataclass(frozen=True)
class Assignment:
    """It is about the course's dataset and model. The other controls are at their defaults."""

    lesson: Lesson

    @property
    def setup(self) -> Setup:
        return setup_of(self.lesson.start())

    @property
    def settings(self) -> Settings:
        chosen = self.lesson.start().only([DATASET, MODEL])
        return chosen.over({self.lesson.reveal: True})

    def facts(self, fetch: Fetch) -> Facts:
        return _FACTS[self.lesson.path](self.setup, fetch)


def _splits(setup: Setup, fetch: Fetch) -> Facts:
    run = fetch(lottery(setup))
    worth = sample_worth(run.n_rows, TEST_SIZE)
    facts = {"run": run, "all": shown_summary(run), "worth": worth, "size": TEST_SIZE}
    return facts if setup.has_classes else facts | squared_errors.facts(run)


def _folds(setup: Setup, fetch: Fetch) -> Facts:
    k = folds.K.default
    shuffles = reshuffles(setup, k, setup.has_classes, folds.rerun_count(setup))
    means = summarise(fetch(shuffles).mean(axis=1))
    return {"k": k, "means": means, "splits": fetch(lottery(setup)).summary}


def _coverage(_: Setup, fetch: Fetch) -> Facts:
    runs, scheme = fetch(trials()), error_bars.SCHEME.default
    return {rule: cover(runs, rule, scheme) for rule in ("plain", "corrected")}


def _leaks(_: Setup, fetch: Fetch) -> Facts:
    boards = {name: Switches().flip(name) for name in ("scale", "select", "followup")}
    runs = {name: fetch(switchboard(each)) for name, each in (boards | {"off": Switches()}).items()}
    return {
        "reported": {name: run.reported.mean() for name, run in runs.items()},
        "fresh": {name: run.fresh.mean() for name, run in runs.items()},
    }


def _search(_: Setup, fetch: Fetch) -> Facts:
    count = CANDIDATES.default
    runs = fetch(search.datasets()).searches(count)
    scores = {"leaky": runs.leaky, "nested": runs.nested, "truth": runs.truth}
    return {"count": count} | {name: each.mean() for name, each in scores.items()}


def _rare_class(_: Setup, fetch: Fetch) -> Facts:
    run = fetch(tunings())
    return {
        "share": SHARE,
        "no": run.always_no.scores,
        "plain": run.tuned["accuracy"].scores,
        "balanced": run.tuned["balanced-accuracy"].scores,
    }


_FACTS: dict[str, Callable[[Setup, Fetch], Facts]] = {
    "seed-lottery": _splits,
    "one-sample": _splits,
    "folds": _folds,
    "leakage": _leaks,
    "nested-cv": _search,
    "error-bars": _coverage,
    "metrics": _rare_class,
}


def exercises_of(course: Course) -> list[Assignment]:
    return [Assignment(lesson) for lesson in course.taught if lesson.path in _FACTS]
