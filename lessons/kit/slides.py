"""The order in which a clicker shows a page: overview, question, steps and takeaway."""

from typing import Any

from .controls import Control, Settings, Values
from .lesson import Lesson
from .steps import TAKEAWAY, TRY


def beginning(root: Lesson) -> Values:
    """The changes that open a page's first slide."""
    start = root.start()
    chosen: Values = {root.branches.chooser: start[root.branches.chooser]} if root.branches else {}
    return {**chosen, **_first(root.branch(start))}


def forward(root: Lesson, s: Settings) -> Values | None:
    """The changes that lead to the next slide, or None on the page's last."""
    lesson = root.branch(s)
    if root.branches and lesson is root:
        name, first = next(iter(root.branches.lessons.items()))
        return {root.branches.chooser: name, **_first(first)}
    if guess := lesson.open_question(s):
        return guess.setting | lesson.slide.to(_told(lesson)[0])
    told, now = _told(lesson), s[lesson.slide]
    if now == TAKEAWAY:
        return None
    return lesson.slide.to(told[told.index(now) + 1] if now in told[:-1] else TAKEAWAY)


def back(root: Lesson, s: Settings) -> Values | None:
    """The changes that lead to the slide before, or None on the page's first."""
    lesson = root.branch(s)
    told, now = _told(lesson), s[lesson.slide]
    if not lesson.open_question(s):
        if now != told[0]:
            return lesson.slide.to(told[told.index(now) - 1 if now in told else -1])
        if lesson.open_question(lesson.start()):
            return reset(lesson)
    if root.branches and lesson is not root and root.branch(root.start()) is root:
        return {root.branches.chooser: root.branches.chooser.default, root.slide: TRY}
    return None


def reset(lesson: Lesson) -> dict[Control[Any], Any]:
    """The changes that return a lesson to its opening. A branch stays chosen."""
    start = lesson.start()
    return {each: start[each] for each in lesson.all_controls if each is not lesson.chooser}


def _first(lesson: Lesson) -> Values:
    if lesson.open_question(lesson.start()):
        return reset(lesson)
    return reset(lesson) | lesson.slide.to(_told(lesson)[0])


def _told(lesson: Lesson) -> list[str]:
    """A clicker cannot work the controls, so it skips "Try it yourself" if there are steps."""
    return list(lesson.numbered_steps) or [TRY]
