"""What the home page shows, in the app and in the export: a split as it happens, and the course."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.patients import MALIGNANT, PATIENTS, RADIUS, TEXTURE, patients
from core.splits import TEST_SIZE, random_splits

from .kit.blocks import Card, Cards, Figure, Report
from .kit.charts import TEST, TRAIN, Layers, Look, fixed, over, themed, wall_line
from .kit.lesson import Lesson
from .kit.motion import timeline
from .kit.text import Words, common_words
from .kit.thumbnails import thumbnail

SEEDS = range(8)
MOST_WORDS = 400  # in a core lesson, outside its folds and code
_WORDS_A_MINUTE, _PICTURE_MINUTES, _PROBLEM_MINUTES = 140, 0.25, 0.75
_TURN_SECONDS = 1.6


def course_cards(
    parts: Mapping[str, Mapping[str, Words]],
    course: Sequence[Lesson],
    t: Words,
    note: Callable[[str, str], str] = lambda path, lang: "",
) -> Cards:
    """`parts` has the texts of each page by its path. Lessons have a number, and tools do not."""
    order = [path for pages in parts.values() for path in pages]
    keys = {lesson.path: lesson.problem_keys for lesson in course}

    def card(part: str, path: str, own: Words) -> Card:
        number = "" if part == "tools" else f"{order.index(path) + 1} · "
        picture = thumbnail(own.folder / "thumbnail.txt")
        title, ticks = number + own("title"), keys.get(path, ())
        return Card(title, own("blurb"), path, picture, ticked_by=ticks, note=note(path, t.lang))

    return Cards(
        {
            t(f"parts.{name}"): [card(name, *page) for page in pages.items()]
            for name, pages in parts.items()
        }
    )


def course_report(course: Sequence[Lesson], edition: int, lang: str) -> Report:
    return Report([topic for lesson in course for topic in lesson.topics(edition, lang)])


@cache
def splitting(lang: str) -> Figure:
    """The patients of the first lesson, split again and again. No model, so no answer, is shown."""
    t, (X, y) = common_words(lang), patients()[0]
    tests = [test for _, test in random_splits(y, TEST_SIZE, SEEDS, stratify=True)]
    rows = pd.DataFrame({"patient": range(1, PATIENTS + 1), "radius": X[:, 0], "texture": X[:, 1]})
    turns = pd.concat(
        rows.assign(turn=turn, is_test=np.isin(range(PATIENTS), test), is_malignant=y == MALIGNANT)
        for turn, test in enumerate([np.array([]), *tests])
    )
    names = {
        "all": t("scene.all", rows=PATIENTS),
        "train": t("home.train", rows=PATIENTS - len(tests[0])),
        "test": t("home.test", rows=len(tests[0])),
    }
    data = {"rows": turns, "names": pd.DataFrame([names])}
    return Figure("splitting", _spec(t("replay")), data, t("home.alt"), rows)


@themed
def _spec(replay: str) -> Layers:
    room = [ExprRef("height - 4"), ExprRef("1.8 * font")]
    y = alt.Y("texture:Q", scale=fixed(TEXTURE, range=room), axis=None)
    along = f"(datum.radius - {RADIUS[0]}) / {RADIUS[1] - RADIUS[0]}"
    colour = ExprRef(f"datum.is_test ? '{TEST}' : '{TRAIN}'")
    whole, split = over("names").transform_filter("!turn"), over("names").transform_filter("turn")
    heading: Look = {"y": 0, "baseline": "top", "fontWeight": "bold"}
    turn = alt.param(name="turn", expr=f"floor(seconds / {_TURN_SECONDS} + 0.4)")
    return (
        alt.layer(
            wall_line(split, "width / 2"),
            whole.mark_text(x=ExprRef("width / 2"), **heading).encode(text="all:N"),
            split.mark_text(x=ExprRef("width / 4"), **heading).encode(text="train:N"),
            split.mark_text(x=ExprRef("0.75 * width"), **heading).encode(text="test:N"),
            over("rows", "gliding_rows")
            .transform_filter("datum.turn == turn")
            .mark_point(
                x=ExprRef(f"width * (turn ? 0.48 * {along} + 0.52 * datum.is_test : {along})"),
                size=ExprRef("width < 450 ? 50 : 115"),
                stroke=colour,
                fill=colour,
                fillOpacity=ExprRef("datum.is_malignant ? 1 : 0"),
                opacity=1,
            )
            .encode(y, key="patient:N"),
        )
        .add_params(timeline(len(SEEDS) * _TURN_SECONDS, replay), turn)
        .properties(height=320)
    )


def minutes(lessons: Sequence[Lesson]) -> int:
    """How long a slow reader takes, to the nearest five."""

    def of(lesson: Lesson) -> float:
        if lesson.branches:  # its problems are most of what there is to read
            return _PROBLEM_MINUTES * len(lesson.problem_keys)
        return MOST_WORDS / _WORDS_A_MINUTE + _PICTURE_MINUTES * len(lesson.steps)

    return 5 * round(sum(map(of, lessons)) / 5)
