"""What a course is, and the whole one that is served when no other is named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from core.own_table import OwnTable
from lessons.course import COURSE, PARTS
from lessons.kit.controls import Settings
from lessons.kit.lesson import Lesson
from lessons.kit.text import Words
from lessons.practice import audit, check
from tools.audit.reading.table import Note

Translated = Mapping[str, str]  # plain text, by language

FOLDER = Path(__file__).parent
_TOOLS = {check.PATH: check.words, audit.PATH: audit.words}  # the pages that are no lessons
CHOSEN = "lessons"  # the one part of a course file


@dataclass(frozen=True)
class TableReview:
    """What a teacher should know of their table before the class."""

    rows_without_target: int = 0
    unused: Sequence[str] = ()  # columns that are neither dropped nor features
    assumptions: Sequence[Note] = ()  # the reader's
    doubts: Mapping[str, Sequence[str]] = field(default_factory=dict)  # columns, by check


@dataclass(frozen=True, eq=False)
class Course:
    """Pages are named by their paths. The title and the notes are a teacher's text, not markup."""

    parts: Mapping[str, tuple[str, ...]]  # the pages that are taught, in order
    lessons: Mapping[str, Lesson]  # every lesson as this course opens it, taught or not
    titles: Translated = field(default_factory=dict)
    notes: Mapping[str, Translated] = field(default_factory=dict)
    minutes: Mapping[str, int] = field(default_factory=dict)
    table: OwnTable | None = None
    name: str = ""  # if it is one of ours
    review: TableReview = field(default_factory=TableReview)

    @property
    def order(self) -> list[str]:
        return [path for part in self.parts.values() for path in part]

    @property
    def taught(self) -> list[Lesson]:
        """The lessons in `order`. The tools for a user's own work are not lessons."""
        return [self.lessons[path] for path in self.order if path in self.lessons]

    @property
    def taught_parts(self) -> dict[str, list[Lesson]]:
        return {
            name: [self.lessons[path] for path in part if path in self.lessons]
            for name, part in self.parts.items()
        }

    @property
    def total_minutes(self) -> int | None:
        """None unless every page has its minutes."""
        return sum(self.minutes.values()) if self.minutes.keys() == set(self.order) else None

    def neighbours(self, path: str) -> tuple[str | None, str | None]:
        """The pages before and after this one. A page that is not taught has none."""
        if path not in self.order:
            return None, None
        padded = [None, *self.order, None]
        place = padded.index(path)
        return padded[place - 1], padded[place + 1]

    def next_slide(self, path: str) -> str | None:
        """The page that a presenter turns to. A lecture ends before the tools."""
        following, tools = self.neighbours(path)[1], self.parts.get("tools", ())
        return None if following in tools and path not in tools else following

    def start(self, path: str) -> Settings:
        """The settings that a page opens with."""
        return self.lessons[path].start() if path in self.lessons else Settings()

    def title(self, lang: str) -> str:
        """The whole course has none."""
        return self.titles.get(lang, "")

    def note(self, path: str, lang: str) -> str:
        return self.notes.get(path, {}).get(lang, "")

    def page_words(self, path: str, lang: str) -> Words:
        return _TOOLS[path](lang) if path in _TOOLS else self.lessons[path].words(lang)


def words(lang: str) -> Words:
    return Words(FOLDER, lang)


_PATHS = {name: tuple(lesson.path for lesson in part) for name, part in PARTS.items()}
WHOLE = Course(
    _PATHS | {"tools": (*_TOOLS, *_PATHS["tools"])}, {lesson.path: lesson for lesson in COURSE}
)
