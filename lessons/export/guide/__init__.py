"""The teacher's guide: run sheets, the misconceptions to expect, and a worksheet."""

from collections.abc import Sequence
from pathlib import Path

from core.runtime.fetch import Fetch
from lessons.courses.definition import WHOLE, Course
from lessons.courses.reading import SHIPPED, load
from lessons.kit.setups import scopes_of
from lessons.kit.text import Words
from lessons.practice.reference import lesson as reference

from .embedding import embedding
from .run_sheets import run_sheet
from .worksheet import Assignment, exercises_of

ADDRESS = "http://127.0.0.1:8501/"


def guide_markdown(lang: str, fetch: Fetch, course: Course = WHOLE) -> str:
    """The whole guide. Raises Pending until the worksheet's key has been computed.

    The whole course is too long for one sitting, so its guide has the run sheets of ours.
    """
    t, exercises = Words(Path(__file__).parent, lang), exercises_of(course)
    numbers = {each.lesson.path: number for number, each in enumerate(exercises, 1)}
    sittings = map(load, SHIPPED) if course is WHOLE else [course]
    parts = [
        f"# {t('title')}",
        t("preparing", address=ADDRESS),
        t("keys"),
        *(part for each in sittings for part in run_sheet(each, numbers, ADDRESS, t)),
        t("misconceptions"),
        reference.myths(reference.LESSON.words(lang), ADDRESS).markdown,
        *(_worksheet(exercises, t, fetch) if exercises else ()),
        *embedding(course, lang),
    ]
    return "\n\n".join(parts) + "\n"


def _worksheet(exercises: Sequence[Assignment], t: Words, fetch: Fetch) -> list[str]:
    questions, answers = [], []
    for number, exercise in enumerate(exercises, 1):
        key, facts = f"exercises.{exercise.lesson.path}", exercise.facts(fetch)
        title, own = exercise.lesson.words(t.lang)("title"), t.within(*scopes_of(exercise.setup))
        link = ADDRESS + exercise.lesson.link(exercise.settings, t.lang)
        questions.append(f"{number}. {own(f'{key}.question', **facts)} ([{title}]({link}))")
        answers.append(f"{number}. {own(f'{key}.answer', **facts)}")
    return [t("worksheet"), "\n".join(questions), t("key"), "\n".join(answers)]
