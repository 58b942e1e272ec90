"""The teacher's guide: run sheets, the misconceptions to expect, a worksheet and solutions."""

from collections.abc import Sequence
from pathlib import Path

import segno

from core.runtime.fetch import Fetch
from lessons.courses.definition import WHOLE, Course
from lessons.courses.reading import SHIPPED, load
from lessons.export import INDEX
from lessons.export.links import into_the_app, relink
from lessons.export.tasks import tasks_of
from lessons.kit.setups import scopes_of
from lessons.kit.text import Words
from lessons.practice.reference import lesson as reference

from .embedding import embedding
from .run_sheets import run_sheet
from .worksheet import Assignment, exercises_of

ADDRESS = "http://127.0.0.1:8501/"


def guide_markdown(lang: str, fetch: Fetch, course: Course = WHOLE, page: str = "") -> str:
    """Its links lead into the published `page`, or else into the app on the teacher's computer."""
    text = draft(lang, fetch, course, page)
    return relink(text, course.taught, lang, page) if page else into_the_app(text, ADDRESS)


def draft(lang: str, fetch: Fetch, course: Course, page: str) -> str:
    """The whole guide, with relative links. Raises Pending until its key has been computed.

    The whole course is too long for one sitting, so its guide has the run sheets of ours.
    """
    t, exercises = Words(Path(__file__).parent, lang), exercises_of(course)
    numbers = {each.lesson.path: number for number, each in enumerate(exercises, 1)}
    sittings = map(load, SHIPPED) if course is WHOLE else [course]
    way_in = [_qr_code(page, t)] if page else []
    parts = [
        f"# {t('title')}",
        t("preparing", links=t("links.site") if page else t("links.app", address=ADDRESS)),
        t("homework"),
        *way_in,
        t("keys"),
        *(part for each in sittings for part in run_sheet(each, numbers, t)),
        t("misconceptions"),
        reference.myths(reference.LESSON.words(lang)).markdown,
        *(_worksheet(exercises, way_in, t, fetch) if exercises else ()),
        *_solutions(course, t),
        *embedding(course, lang, page or INDEX),
    ]
    return "\n\n".join(parts) + "\n"


def _qr_code(page: str, t: Words) -> str:
    image = segno.make_qr(page).png_data_uri(scale=8, border=3)
    return f"![{t('qr')}]({image})\n\n<{page}>"


def _solutions(course: Course, t: Words) -> list[str]:
    solved = [task for lesson in course.taught for task in tasks_of(lesson, t.lang)]
    parts = (
        f"### {each.title}\n\n{each.remark}\n\n```python\n{each.solution}\n```" for each in solved
    )
    return [t("solutions"), *parts] if solved else []


def _worksheet(
    exercises: Sequence[Assignment], way_in: list[str], t: Words, fetch: Fetch
) -> list[str]:
    questions, answers = [], []
    for number, exercise in enumerate(exercises, 1):
        key, facts = f"exercises.{exercise.lesson.path}", exercise.facts(fetch)
        title, own = exercise.lesson.words(t.lang)("title"), t.within(*scopes_of(exercise.setup))
        link = exercise.lesson.link(exercise.settings, t.lang)
        questions.append(f"{number}. {own(f'{key}.question', **facts)} ([{title}]({link}))")
        answers.append(f"{number}. {own(f'{key}.answer', **facts)}")
    return [t("worksheet"), *way_in, "\n".join(questions), t("key"), "\n".join(answers)]
