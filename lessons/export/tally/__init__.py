"""The teacher's page that adds up a class's hand-in codes."""

import json
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from core.runtime.fetch import Fetch
from lessons.courses.definition import Course
from lessons.export import INDEX
from lessons.export.packing import Json, for_script
from lessons.export.variants import with_branches
from lessons.kit import hand_in
from lessons.kit.answers import EDITIONS
from lessons.kit.blocks import Problem
from lessons.kit.lesson import Lesson
from lessons.kit.markup import render
from lessons.kit.report import without_markdown
from lessons.kit.text import Words, templates

FOLDER = Path(__file__).parent


def class_html(course: Course, lang: str, fetch: Fetch, page: str = "") -> str:
    """Raises Pending until the right answer to every guess has been computed."""
    questions = [
        each | {"link": f"{page or INDEX}#{root.path}?{each['link']}"}
        for root in course.taught
        for lesson in with_branches(root)
        for each in _questions(lesson, lang, fetch)
    ]
    data = {
        "questions": questions,
        "form": {"questions": hand_in.QUESTIONS, "editions": EDITIONS},
        "words": templates(FOLDER, lang),
    }
    scripts = Path(hand_in.__file__).with_suffix(".js"), FOLDER / "tally.js"
    return render(
        "lessons/export/tally/class.html",
        t=(t := Words(FOLDER, lang)),
        title=t("title"),
        course=course.title(lang),
        data=Markup(for_script(json.dumps(data, ensure_ascii=False))),
        script=Markup("\n".join(each.read_text(encoding="utf-8") for each in scripts)),
    )


def _questions(lesson: Lesson, lang: str, fetch: Fetch) -> Iterator[Json]:
    t, guess = lesson.words(lang), lesson.guess
    if guess:
        asked, facts, own = guess.question(t), guess.judge(fetch)[1], t.within(*guess.scopes)
        settling = next(name for name, step in lesson.numbered_steps.items() if step.settles)
        problem = Problem(
            guess.key or lesson.name + hand_in.GUESS,
            "",
            asked.text,
            asked.options,
            guess.rights(fetch),
            {each: guess.reply(each, own, facts) for each in asked.options},
            f"slide={settling}",
        )
        yield _question(lesson, problem, t) | {"isGuess": not guess.key}
    # An overview lists its branches' problems too, but they are taken from the branches.
    practice = [] if lesson.branches else [p for each in lesson.practice(t) for p in each.problems]
    for problem in *practice, *(each.problem for each in lesson.exercises(0, lang)):
        if not guess or problem.key != guess.key:
            yield _question(lesson, problem, t)


def _question(lesson: Lesson, problem: Problem, t: Words) -> Json:
    branch = f"{lesson.chooser.id}={lesson.scope}&" if lesson.chooser else ""
    options = [
        {
            "id": option,
            "label": without_markdown(label),
            "isRight": option in problem.right,
            "reply": without_markdown(problem.reasons[option]),
        }
        for option, label in problem.options.items()
    ]
    return {
        "key": problem.key,
        "lesson": t("title"),
        "text": without_markdown(problem.text),
        "options": options,
        "link": branch + problem.cure,
    }
