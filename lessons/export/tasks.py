"""What a student writes in a lesson's notebook, with the solution for the teacher's guide."""

from dataclasses import dataclass

from lessons.kit.blocks import Recipe, Text
from lessons.kit.lesson import Lesson
from lessons.practice.cases import lesson as cases
from lessons.practice.cases import repairs

from . import words

_CELL = "# %%\n"


@dataclass(frozen=True)
class Task:
    title: str
    cells: list[Text | Recipe]
    remark: str  # on the solution
    solution: str


def tasks_of(lesson: Lesson, lang: str) -> list[Task]:
    """A lesson's `notebook.py` has three cells: a plot, the start of its task, and the solution."""
    if lesson.path == cases.LESSON.path:
        return [_repair(lesson, name, lang) for name in repairs.FLAWED]
    if not (file := lesson.folder / "notebook.py").exists():
        return []
    plot, start, solution = map(str.strip, file.read_text(encoding="utf-8").split(_CELL))
    t, own = words(lang), lesson.words(lang)
    cells: list[Text | Recipe] = [
        Text(t("notebook.plot", text=own("notebook.plot"))),
        Recipe(plot),
        Text(t("notebook.task", text=own("notebook.task"))),
        Recipe(f"{start}\n\n# {t('notebook.your_turn')}\n"),
    ]
    return [Task(own("title"), cells, own("notebook.solution"), solution)]


def _repair(lesson: Lesson, name: str, lang: str) -> Task:
    case, t = repairs.FLAWED[name], lesson.words(lang).within(name)
    cells: list[Text | Recipe] = [
        Text(f"## {t('title')}\n\n{t('story', **case.facts)}"),
        Recipe(f'example("{name}")'),
        Recipe(repairs.to_edit(case)),
    ]
    remark = t(f"repair.replies.{case.right_repair}", **case.facts)
    return Task(t("title"), cells, remark, repairs.to_edit(case, case.right_repair))
