"""The pieces that a lesson is made of. A renderer has to know these and nothing else."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from .controls import Choice, Control
from .text import Words

Tone = Literal["plain", "leaky", "honest", "truth", "train"]
Style = Literal[
    "body",
    "caption",
    "incident",
    "sentence",
    "note",
    "key",
    "notice",
    "card",
    "leaky",
    "honest",
    "right",
    "wrong",
]

AUTO_STEP_SECONDS = 1.0  # long enough for the rows to land and the score to drop


@dataclass(frozen=True)
class Text:
    markdown: str
    style: Style = "body"


@dataclass(frozen=True)
class Plain:
    """Paragraphs that are shown letter for letter, so they may hold a user's own text."""

    paragraphs: Sequence[str]
    style: Style = "body"


@dataclass(frozen=True)
class PlainTable:
    """A table that is shown letter for letter."""

    header_rows: Sequence[Sequence[str]]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    detail: str = ""
    tone: Tone = "plain"
    muted: bool = False


@dataclass(frozen=True)
class Stats:
    items: Sequence[Stat]


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    link: str  # relative to the app's address
    thumbnail: str = ""
    figure: str = ""  # a large number
    ticked_by: Sequence[str] = ()  # the keys of the problems that it takes to earn its tick
    note: str = ""  # a teacher's own words


@dataclass(frozen=True)
class Cards:
    groups: Mapping[str, Sequence[Card]]  # by heading, which may be empty


@dataclass(frozen=True, eq=False)
class Figure:
    """A Vega-Lite spec and its named datasets, with the same content as words and as a table."""

    name: str
    spec: dict[str, Any]
    data: dict[str, pd.DataFrame]
    alt: str
    table: pd.DataFrame
    picks: Control[Any] | None = None  # a click sets this control to the mark's field of its id


@dataclass(frozen=True)
class Action:
    """A button that sets controls."""

    id: str
    label: str
    changes: Mapping[Control[Any], Any]
    is_main: bool = False  # the one to press first, which is drawn filled


@dataclass(frozen=True)
class Controls:
    shown: Sequence[Control[Any] | Action]
    more: Sequence[Control[Any]] = ()
    note: str = ""
    words: Words | None = None  # for the labels, if the settings give them other texts


@dataclass(frozen=True)
class Question:
    """Not a block: no section yields it, and each renderer gives it a screen of its own."""

    text: str
    answer: Choice[str]
    options: dict[str, str]  # id to label
    setting: Mapping[Control[Any], Any]  # that it asks about, and that a guess reveals


@dataclass(frozen=True)
class Script:
    """A file that prints the page's numbers. It is long, so it is folded away."""

    name: str
    code: str


@dataclass(frozen=True)
class Recipe:
    """A few lines to copy into one's own work."""

    code: str


@dataclass(frozen=True)
class Code:
    """Code to read, not to run. Marked lines, counted from 0, are tinted in their tone."""

    code: str
    marks: Mapping[int, Tone]


@dataclass(frozen=True)
class AutoStep:
    """Draws nothing, and makes these changes after about a second, which is how a lesson plays."""

    changes: Mapping[Control[Any], Any]


@dataclass(frozen=True)
class Waiting:
    """Holds the place of something that is still being computed."""

    height: int = 240


@dataclass(frozen=True)
class Columns:
    """Side by side where there is room, else stacked."""

    weights: Sequence[float]
    columns: Sequence[Sequence["Block"]]


@dataclass(frozen=True)
class Folded:
    """Blocks that are out of sight until the reader asks, or a link sets one of their controls."""

    id: str
    label: str
    blocks: Sequence["Block"]

    @property
    def controls(self) -> list[Control[Any]]:
        rows = (block for block in walk(self.blocks) if isinstance(block, Controls))
        return [
            each for row in rows for each in (*row.shown, *row.more) if isinstance(each, Control)
        ]


@dataclass(frozen=True)
class Problem:
    """A question that is marked. Browsers store its key and its options' ids, so keep both."""

    key: str
    about: str  # what to revisit after a wrong answer, in a few words
    text: str
    options: Mapping[str, str]  # id to label, in the order shown
    right: Collection[str]
    reasons: Mapping[str, str] = field(default_factory=dict)  # why each option is right or wrong
    cure: str = ""  # the query of a link to the step that teaches it
    replaces: "Problem | None" = None  # no longer asked, but an answer to it still counts

    @property
    def keys(self) -> str:
        """Its key and that of the problem that it replaces, for `Answers.has_all`."""
        return f"{self.key}|{self.replaces.key}" if self.replaces else self.key


@dataclass(frozen=True)
class Exercise:
    """A problem on the page. Any option can be tried, and the first to be chosen is kept."""

    problem: Problem
    replies: Mapping[str, Sequence["Block"]]  # to each option
    then: Sequence["Block"] = ()  # what follows any answer
    # Under each option. They make the list long, so the reply then follows the chosen one's.
    previews: Mapping[str, Sequence["Block"]] = field(default_factory=dict)
    is_code: bool = False  # the options are the lines of a script


@dataclass(frozen=True)
class Topic:
    title: str
    link: str  # relative to the app's address
    problems: Sequence[Problem]


@dataclass(frozen=True)
class Report:
    """How the learner has done on these topics, what to revisit, and the answers as a file."""

    topics: Sequence[Topic]


Block = (
    Text
    | Plain
    | PlainTable
    | Stats
    | Figure
    | Controls
    | Script
    | Recipe
    | Code
    | AutoStep
    | Waiting
    | Columns
    | Folded
    | Cards
    | Exercise
    | Report
)
Blocks = Iterator[Block]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Text:
    lines = [header, ["---"] * len(header), *rows]
    return Text("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines))


def walk(blocks: Iterable[Block]) -> Blocks:
    """Every block, with columns and folds opened up, and exercises answered rightly."""
    for block in blocks:
        if isinstance(block, Columns):
            for column in block.columns:
                yield from walk(column)
        elif isinstance(block, Folded):
            yield from walk(block.blocks)
        elif isinstance(block, Exercise):
            yield block
            yield from walk([*block.replies[min(block.problem.right)], *block.then])
        else:
            yield block


def without_pictures(scene: Iterable[Block]) -> list[Block]:
    """A scene's paragraphs alone, for a screen that a room's votes have to share."""
    return [
        block
        for block in walk(scene)
        if isinstance(block, Plain) or (isinstance(block, Text) and block.style == "body")
    ]
