"""The HTML that puts one lesson of the exported page, or its figure, on a course website."""

from markupsafe import Markup

from lessons.courses.definition import Course
from lessons.export import words
from lessons.kit.blocks import table

_FRAME = Markup(
    '`<iframe src="{index}#{link}" title="{title}" width="100%" height="{height}" loading="lazy">'
    "</iframe>`"
)
_LESSON_HEIGHT, _FIGURE_HEIGHT = 720, 640


def embedding(course: Course, lang: str, page: str) -> list[str]:
    t, rows = words(lang), []
    for root in course.taught:
        lesson = root.branch(root.start())
        title, figure = lesson.words(lang)("title"), ""
        if lesson.guess:  # the others are overviews and lists, with no figure to show
            figure = _frame(page, f"{root.path}?present=1&reveal=1", title, _FIGURE_HEIGHT)
        rows.append((title, _frame(page, root.path, title, _LESSON_HEIGHT), figure))
    header = [t(f"embedding.{column}") for column in ("page", "lesson", "figure")]
    return [t("embedding.intro"), table(header, rows).markdown]


def _frame(page: str, link: str, title: str, height: int) -> str:
    return _FRAME.format(index=page, link=link, title=title, height=height)
