"""Page Down and Page Up, which are all that a clicker sends. They walk the whole course.

The place is in the settings, and so in the address, where it outlasts a reload and a restart.
"""

from collections.abc import Callable

from lessons.kit import slides
from lessons.kit.controls import Settings, Values
from lessons.kit.lesson import Lesson
from lessons.kit.steps import END, TAKEAWAY, TRY, Slide
from pages.room import board, leading
from pages.shell import course, tab, visitor

PLAIN_SLIDE = Slide.of((), {})  # of a page that is not a lesson


def forward() -> None:
    if leading.interrupted_room():
        leading.lead()
    elif not is_closing() and not _turn(slides.forward, 1):
        if following := course.current().next_slide(_path()):
            _enter(following, slides.beginning)
        elif _path() in course.current().order:
            close()


def back() -> None:
    before, _ = course.current().neighbours(_path())
    if is_closing():
        leave_closing()
    elif not _turn(slides.back, -1) and before:
        _enter(before, _ending)


def close() -> None:
    visitor.current().change({_slide(): END})


def leave_closing() -> None:
    lesson = _lesson()
    visitor.current().change(_slide().to(TAKEAWAY if lesson and not lesson.branches else TRY))


def is_closing() -> bool:
    return _is_at(END)


def is_at_takeaway() -> bool:
    return _is_at(TAKEAWAY)


def to_lesson() -> Values:
    """The changes that lead back from the takeaway or the closing slide, and from no other."""
    return _slide().to(TRY) if is_closing() or is_at_takeaway() else {}


def _turn(changes_of: Callable[[Lesson, Settings], Values | None], by: int) -> bool:
    """Whether the page had a slide to go to."""
    who, root = visitor.current(), course.current().lessons.get(_path())
    if root is None:
        return False
    if board.step(root.branch(who.settings), by):
        return True
    changes = changes_of(root, who.settings)
    who.change(changes or {})
    return changes is not None


def _enter(path: str, changes_of: Callable[[Lesson], Values]) -> None:
    root = course.current().lessons.get(path)
    visitor.current().change(changes_of(root) if root else {PLAIN_SLIDE: TRY}, on=path)
    tab.current().turn_to(path)


def _ending(root: Lesson) -> Values:
    """Going back never reveals an answer: a lesson that was passed over opens as it was left."""
    left_at = visitor.current().settings_of(root.path)
    lesson = root.branch(left_at)
    return {} if lesson.branches or lesson.open_question(left_at) else lesson.slide.to(TAKEAWAY)


def _is_at(name: str) -> bool:
    who = visitor.current()
    return who.is_presenting and who[_slide()] == name


def _slide() -> Slide:
    lesson = _lesson()
    return lesson.slide if lesson else PLAIN_SLIDE


def _lesson() -> Lesson | None:
    root = course.current().lessons.get(_path())
    return root and root.branch(visitor.current().settings)


def _path() -> str:
    return visitor.current().path or ""
