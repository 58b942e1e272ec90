"""A ticket in the seed lottery for each student, and the class's scores."""

from core.lottery import SEEDS, Lottery, lottery, neighbours
from core.runtime.tasks import Study
from lessons.kit.blocks import Block, Stat, Stats, Text, Waiting
from lessons.kit.lesson import Lesson
from lessons.kit.setups import scopes_of, setup_of
from lessons.kit.text import Words
from lessons.luck.seed_lottery import lesson as seed_lottery

from . import figures


def has_tickets(lesson: Lesson) -> bool:
    return lesson.path == seed_lottery.LESSON.path


def tickets(lesson: Lesson, students: int) -> Study[Lottery]:
    """The lesson's own seeds, and more for a larger class. A student's seed is their seat."""
    seeds = range(max(len(SEEDS), neighbours(students).stop))
    return lottery(setup_of(lesson.start()), seeds=seeds)


def tickets_near(lesson: Lesson, seed: int) -> Study[Lottery]:
    return lottery(setup_of(lesson.start()), seeds=neighbours(seed))


def ticket(lesson: Lesson, seed: int, near: Lottery | None, t: Words) -> list[Block]:
    """One student's seed, and their score if it is given. No other score is ever sent."""
    t = _scoped(lesson, t)
    mine = Stat(t("ticket.seed"), str(seed))
    if near is None:
        return [Stats([mine, Stat(t("ticket.score"), "?")]), Text(t("ticket.sealed"), "note")]
    score = t("stats.score", value=near.scores[seed - near.seeds[0]])
    return [
        Stats([mine, Stat(t("ticket.score"), score, tone="honest")]),
        Text(t("ticket.compare", rows=near.n_test), "note"),
    ]


def class_scores(
    lesson: Lesson, students: int, everything: Lottery | None, t: Words
) -> list[Block]:
    if not students:
        return [Text(t("pile.empty"), "sentence")]
    if everything is None:
        return [Waiting()]
    run, t = everything.only(slice(1, students + 1)), _scoped(lesson, t)
    case = "one" if students == 1 else "spread" if figures.has_spread(run) else "flat"
    return [
        Text(t(f"pile.{case}", all=run.summary), "sentence"),
        figures.class_pile(run, t),
    ]


def _scoped(lesson: Lesson, t: Words) -> Words:
    return t.within(*scopes_of(setup_of(lesson.start())))
