"""A course as a table of what is on the projector, for how long, and what to do and say there."""

import re
from collections.abc import Mapping

from lessons.courses.definition import Course
from lessons.kit.blocks import table
from lessons.kit.lesson import Lesson
from lessons.kit.setups import DATASET, scopes_of, setup_of
from lessons.kit.text import Words


def run_sheet(course: Course, exercises: Mapping[str, int], t: Words) -> list[str]:
    """`exercises` has the worksheet's numbers, by path. A course of ours may have its own texts."""
    t = t.within(course.name) if course.name else t
    title, total = _as_text(course.title(t.lang)), course.total_minutes
    heading = t("sheet.timed_heading" if total else "sheet.heading", title=title, minutes=total)
    start = t("sheet.start", course=course.name or t("sheet.own_file"))
    header = [t(f"sheet.{column}") for column in ("minutes", "page", "do", "say")]
    rows = [
        [minutes, *_step(course, path, exercises.get(path), t)]
        for path, minutes in zip(course.order, _times(course), strict=True)
    ]
    first = 0 if course.minutes else 1
    sheet = table(header[first:], (row[first:] for row in rows))
    return [heading, t.join([start, t("sheet.intro")]), sheet.markdown]


def _times(course: Course) -> list[str]:
    """By the clock if every page has its minutes, and otherwise as lengths."""
    if not course.total_minutes:
        return [str(course.minutes.get(path, "")) for path in course.order]
    times, start = [], 0
    for path in course.order:
        end = start + course.minutes[path]
        times.append(f"{start}–{end}")
        start = end
    return times


def _step(course: Course, path: str, exercise: int | None, t: Words) -> list[str]:
    title, link = course.page_words(path, t.lang)("title"), f"{path}?lang={t.lang}&present=1"
    guess = takeaway = ""
    if root := course.lessons.get(path):
        start = root.start()
        lesson, link = root.branch(start), root.link(start, t.lang, present=True)
        title, t = lesson.words(t.lang)("title"), t.within(*_scopes(root))
        guess = t("sheet.guess") if lesson.open_question(start) else ""
        takeaway = lesson.takeaway(t.lang)
    # A new lesson is on the sheet before anyone has written advice for it.
    do, say = (
        t(key, guess=guess).strip() if key in t else ""
        for key in (f"pages.{path}.do", f"pages.{path}.say")
    )
    steps = [do, t("sheet.exercise", number=exercise)] if exercise else [do]
    if note := course.note(path, t.lang):
        steps.append(t("sheet.note", note=_as_text(note)))
    return [f"[{title}]({link})", t.join(steps), say or takeaway]


def _scopes(root: Lesson) -> tuple[str, ...]:
    start = root.start()
    if DATASET in root.controls:
        return scopes_of(setup_of(start))
    return () if root.branch(start) is root else ("branch",)


def _as_text(teachers: str) -> str:
    """On one line, with every sign that Markdown or HTML could act on written as its number."""
    return re.sub(
        r"[\\`*_\[\]<>&|#!~]", lambda sign: f"&#{ord(sign[0])};", " ".join(teachers.split())
    )
