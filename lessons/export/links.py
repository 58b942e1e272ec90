"""The links from one lesson to another, which the texts write relative to the app's address."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import parse_qsl

from lessons.kit.controls import Settings
from lessons.kit.lesson import Lesson

from . import words

_LINK = re.compile(r"\[(?P<label>[^\]]+)\]\((?P<path>[a-z-]+)(?P<query>\?[^)\s]*)?\)")


def targets(markdown: str, course: Sequence[Lesson]) -> Iterator[tuple[Lesson, Settings]]:
    """The lesson or branch that each link opens, and its settings."""
    roots = {lesson.path: lesson for lesson in course}
    for link in _LINK.finditer(markdown):
        if root := roots.get(link["path"]):
            given = dict(parse_qsl((link["query"] or "?")[1:]))
            lesson = root.branch(_settings(root, given))
            yield lesson, _settings(lesson, given)


def relink(markdown: str, course: Sequence[Lesson], lang: str, page: str = "") -> str:
    """Point the links into the exported page. One to a page that it lacks becomes plain text."""
    paths = {lesson.path for lesson in course}

    def inside(link: re.Match[str]) -> str:
        if link["path"] not in paths:
            return words(lang)("in_the_app", label=link["label"])
        return f"[{link['label']}]({page}#{link['path']}{link['query'] or ''})"

    return _LINK.sub(inside, markdown)


def into_the_app(markdown: str, address: str) -> str:
    return _LINK.sub(rf"[\g<label>]({address}\g<path>\g<query>)", markdown)


def _settings(lesson: Lesson, given: dict[str, str]) -> Settings:
    parsed = {each: each.parse(given[each.id]) for each in lesson.controls if each.id in given}
    named = {control: value for control, value in parsed.items() if value is not None}
    return Settings(lesson.slide.from_link(given) | named).over(lesson.opening)
