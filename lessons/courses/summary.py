"""What the terminal tells a teacher about their course, and about its table."""

from collections.abc import Iterator

from core.own_table import OwnTable
from lessons.kit.setups import DATASET
from lessons.kit.text import Words, printable
from lessons.practice import audit
from lessons.practice.audit.wording import quoted

from .definition import Course, TableReview, words


def summary(course: Course, lang: str = "en") -> str:
    t, order = words(lang), course.order
    lines = [
        t("summary.course", title=course.title(lang), count=len(order), pages=t.listing(order))
    ]
    if course.table:
        lines += _about_table(course.table, course.review, t)
        if not any(lesson.opening.get(DATASET) is course.table for lesson in course.taught):
            able = (path for path, each in course.lessons.items() if DATASET in each.controls)
            lines.append(t("summary.warning", text=t("summary.untaught", pages=t.listing(able))))
        lines += _warnings(course.review, t)
    return "\n".join(map(printable, lines))


def _about_table(table: OwnTable, review: TableReview, t: Words) -> Iterator[str]:
    origin, (rows, features) = table.origin, table.X.shape
    yield t(
        "summary.classes" if table.has_classes else "summary.number",
        file=origin.file,
        target=origin.target,
        rows=rows,
        features=features,
        classes=len(origin.labels),
    )
    if rows < origin.usable_rows:
        yield t("summary.sample", rows=rows, of=origin.usable_rows)
    if review.rows_without_target:
        yield t("summary.no-target", rows=review.rows_without_target)
    if review.unused:
        yield t("summary.unused", names=quoted(review.unused, audit.words(t.lang)))
    for note in review.assumptions:
        yield audit.words(t.lang)(f"notes.{note.code}", **note.details)


def _warnings(review: TableReview, t: Words) -> Iterator[str]:
    for code, names in review.doubts.items():
        text = t(f"warnings.{code}", names=quoted(names, audit.words(t.lang)))
        yield t("summary.warning", text=text)
    if review.doubts:
        yield t("summary.audit")
