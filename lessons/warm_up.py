"""Computes ahead of time what a course opens with, what the clicker shows, and the presets."""

import logging
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from core.runtime.fetch import Pending
from core.runtime.scheduler import Priority, Scheduler

from .courses.definition import WHOLE, Course
from .kit import slides
from .kit.controls import Settings
from .kit.lesson import Lesson

State = tuple[Lesson, Settings]

_AT_ONCE = 2  # so that no worker stands idle while a state waits for its last task
_LOG = logging.getLogger(__name__)


def states(course: Course = WHOLE) -> list[State]:
    """Those of `core_states` come first."""
    presets = [(root, preset) for root in course.taught for preset in root.presets]
    return _each_once([*core_states(course), *_taught(course.taught), *presets])


def core_states(course: Course = WHOLE) -> list[State]:
    """What the course's first part opens with, and what a clicker shows of it."""
    return _each_once(_taught(next(iter(course.taught_parts.values()))))


def warming(scheduler: Scheduler, wanted: Sequence[State]) -> Iterator[bool]:
    """Computes the states whenever no visitor is waiting, and yields whether each succeeded."""

    def compute(state: State) -> bool:
        lesson, settings = state
        try:
            scheduler.finish(partial(lesson.view, settings, "en"), Priority.BACKGROUND)
        except Pending:  # the scheduler was closed
            raise
        except Exception as failure:
            _LOG.warning("A setting of /%s could not be computed: %s", lesson.path, failure)
            return False
        return True

    threads = ThreadPoolExecutor(_AT_ONCE)
    try:
        yield from threads.map(compute, wanted)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)  # closing the scheduler ends the rest


def _taught(lessons: Sequence[Lesson]) -> list[State]:
    """In the order of teaching, so that a class that has begun finds each lesson ready."""
    states = []
    for root in lessons:
        s = root.start().changed(slides.beginning(root))
        states += [(root, root.start()), (root, s)]
        while changes := slides.forward(root, s):
            states.append((root, s := s.changed(changes)))
    return states


def _each_once(wanted: Sequence[State]) -> list[State]:
    found: dict[Hashable, State] = {}
    for root, settings in wanted:
        lesson = root.branch(settings)
        shown = (
            settings.only(lesson.controls).key(),
            lesson.step(settings) and settings[lesson.slide],
        )
        found.setdefault((lesson, shown), (lesson, settings))
    return list(found.values())
