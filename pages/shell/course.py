"""The one course that this process serves. The command names it before the server starts."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lessons.courses.definition import Course

_named: "Course | None" = None


def serve(course: "Course | None") -> None:
    global _named
    _named = course


def is_named() -> bool:
    return _named is not None


def current() -> "Course":
    from lessons.courses.definition import WHOLE  # slow, and the server asks `is_named` before it

    return _named or WHOLE
