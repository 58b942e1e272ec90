"""Scores as large bars, so that a gap between them is seen from the back row."""

from collections.abc import Sequence
from typing import NamedTuple

import altair as alt
import pandas as pd
from altair import ExprRef

from .blocks import Figure, Tone
from .charts import CHANCE_DASH, COLOURS, TRAIN, TRUTH_DASH, Layers, over, themed
from .text import Words

_SIGNS = {"leaky": "▲ ", "honest": "● "}
_FOOT = 30  # pixels under the bars, for a note and the dotted line's name


class Bar(NamedTuple):
    name: str
    score: float
    tone: Tone


def reported_against_new(
    reported: float,
    new: float,
    t: Words,
    *,
    is_leaky: bool,
    lane: int = 56,
    name: str = "",
    note: str = "",
) -> Figure:
    """For two classes that are equally common, or are scored by balanced accuracy."""
    first = Bar(name or t("bars.reported"), reported, "leaky" if is_leaky else "honest")
    return bars((first, Bar(t("bars.new"), new, "truth")), t, lane, note, chance=0.5)


def bars(
    scores: Sequence[Bar], t: Words, lane: int, note: str = "", chance: float | None = None
) -> Figure:
    """Each bar has `lane` pixels. One in the tone `truth` ends in a dashed line through all."""
    table = pd.DataFrame([(bar.name, bar.score) for bar in scores], columns=["kind", "score"])
    rows = table.assign(
        place=table.index,
        name=[_SIGNS.get(bar.tone, "") + bar.name for bar in scores],
        value=table["score"].map("{:.1%}".format),
        colour=[COLOURS.get(bar.tone, TRAIN) for bar in scores],
    )
    data = {
        "bars": rows,
        "truth": rows[[bar.tone == "truth" for bar in scores]],
        "chance": pd.DataFrame({"score": [chance], "name": t("bars.chance")}).dropna(),
        "note": pd.DataFrame({"name": [note]}),
    }
    return Figure("bars", _spec(len(scores), lane), data, t("bars.alt"), table)


@themed
def _spec(count: int, lane: int) -> Layers:
    large = f"min(1.6 * font, {0.7 * lane})"
    end = f"datum.score * (width - 3.6 * {large})"  # the values stand in a column on the right
    step = f"(height - {_FOOT}) / {count}"
    middle = ExprRef(f"(datum.place + 0.5) * {step}")
    return alt.layer(
        over("bars", "gliding_bars")
        .mark_rect(
            x=0,
            x2=ExprRef(end),
            y=ExprRef(f"(datum.place + 0.1) * {step}"),
            y2=ExprRef(f"(datum.place + 0.9) * {step}"),
            color=ExprRef("datum.colour"),
        )
        .encode(key="place:N"),
        over("bars")
        .mark_text(x=8, y=middle, align="left", color="white", fontWeight="bold")
        .encode(text="name:N"),
        over("bars")
        .mark_text(x="width", y=middle, align="right", fontSize=ExprRef(large), fontWeight="bold")
        .encode(text="value:N"),
        over("truth", "gliding_truth")
        .mark_rule(y=0, y2=ExprRef(f"height - {_FOOT}"), strokeDash=TRUTH_DASH, strokeWidth=2.5)
        .encode(x=alt.value(ExprRef(end)), key="place:N"),
        over("chance")
        .mark_rule(
            y=ExprRef(f"height - {_FOOT} - 0.3 * {step}"),  # under the last bar's name
            y2=ExprRef(f"height - {_FOOT} + 6"),
            strokeDash=CHANCE_DASH,
            strokeWidth=2,
            strokeCap="round",
        )
        .encode(x=alt.value(ExprRef(end))),
        over("chance")
        .mark_text(x=ExprRef(end), y=ExprRef(f"height - {_FOOT} + 7"), baseline="top")
        .encode(text="name:N"),
        over("note")
        .mark_text(x=0, y=ExprRef(f"height - {_FOOT} + 7"), align="left", baseline="top")
        .encode(text="name:N"),
    ).properties(height=count * lane + _FOOT + 10)
