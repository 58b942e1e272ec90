"""The files of an export, by name. `page` is the address of the published index, if it has one."""

from collections.abc import Callable

from core.runtime.scheduler import Scheduler
from lessons.courses.definition import Course
from lessons.kit.lesson import Lesson

from . import CLASS, GUIDE, INDEX, STUDENTS
from .guide import draft, guide_markdown
from .notebooks import notebook
from .site import guide_html, index_html
from .tally import class_html
from .variants import ExportResults


def file_names(course: Course) -> list[str]:
    return [INDEX, GUIDE, CLASS, STUDENTS, *_notebook_names(course).values()]


def course_files(
    course: Course, lang: str, scheduler: Scheduler, tell: Callable[[str], None], page: str = ""
) -> dict[str, str]:
    """The text of each file for students. `tell` hears of each lesson before it is computed."""
    names = _notebook_names(course)
    export = ExportResults(course, lang, scheduler)
    for number, lesson in enumerate(names, 1):
        tell(f"[{number}/{len(names)}] {lesson.words(lang)('title')}")
        export.compute(lesson)
    if page:
        export.follow(scheduler.finish(lambda fetch: draft(lang, fetch, course, page)))
    notebooks = {lesson: (name, notebook(lesson, export, page)) for lesson, name in names.items()}
    return dict(notebooks.values()) | {INDEX: index_html(export, notebooks)}


def teacher_files(
    course: Course, lang: str, scheduler: Scheduler, page: str = ""
) -> dict[str, str]:
    """Both hold the right answers."""
    markdown = scheduler.finish(lambda fetch: guide_markdown(lang, fetch, course, page))
    tally = scheduler.finish(lambda fetch: class_html(course, lang, fetch, page))
    return {GUIDE: guide_html(markdown, lang), CLASS: tally}


def _notebook_names(course: Course) -> dict[Lesson, str]:
    return {each: f"notebooks/{n:02}-{each.path}.ipynb" for n, each in enumerate(course.taught, 1)}
