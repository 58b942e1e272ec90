"""How each kind of leak works, drawn from the first dataset's real run."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.leaks.pictures import (
    Column,
    Hindsight,
    Lookalikes,
    Picture,
    Predictions,
    Relatives,
    Timeline,
    Tries,
)
from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    COLOURS,
    GHOST,
    INK,
    LEAKY,
    SHAPES,
    TEST,
    TRAIN,
    VALIDATION,
    Layers,
    fixed,
    level_line,
    over,
    themed,
)
from lessons.kit.text import Words
from lessons.kit.wall import HEIGHT, TOP, heading_layer, row_marks, wall

from . import digits, sides
from .mechanism import mechanism

_DAYS = (170, 260)  # around the first forward split's cut
_ROWS = 14
_TRIES_AXIS = (0.3, 1.0)


def draw(picture: Picture, is_leaky: bool, t: Words) -> Figure:
    match picture:
        case Predictions():
            return sides.answers(picture, t)
        case Column():
            return sides.column(picture, is_leaky, t)
        case Relatives():
            return sides.relatives(picture, t)
        case Lookalikes():
            return digits.twins(picture, t)
        case Timeline():
            return _timeline(picture, t)
        case Hindsight():
            return _hindsight(picture, is_leaky, t)
        case Tries():
            return _tries(picture, is_leaky, t)


def _timeline(picture: Timeline, t: Words) -> Figure:
    train, test = picture.split
    apart = np.abs(test[:, None] - train)
    sharing = test[apart.min(axis=1) < picture.horizon]
    days = pd.DataFrame({"day": range(*_DAYS), "price": picture.price[slice(*_DAYS)]})
    used = days[days["day"].isin([*train, *test])]
    used = used.assign(is_test=used["day"].isin(test), is_leaked=used["day"].isin(sharing))

    tested = used.loc[used["is_test"], "day"].iloc[0]
    nearest = train[np.abs(train - tested).argmin()]
    windows = pd.DataFrame({"day": [nearest, tested], "is_test": [False, True]})
    windows = windows.assign(
        end=windows["day"] + picture.horizon,
        colour=[TRAIN, LEAKY if tested in sharing else TEST],
        label=[t("picture.train_window"), t("picture.test_window")],
    )
    caption = t("picture.caption", leaked=len(sharing), rows=len(test))
    data = {"days": days, "used": used, "windows": windows}
    return mechanism(
        _timeline_spec(t("columns.day")), data, caption, used.drop(columns="is_leaked"), t
    )


@themed
def _timeline_spec(title: str) -> Layers:
    x = alt.X("day:Q", scale=fixed(_DAYS)).axis(title=title)
    room = [ExprRef("height - 5 * font"), ExprRef("2 * font")]
    y = alt.Y("price:Q").scale(zero=False, nice=False, range=room).axis(None)
    level = "height - (datum.is_test ? 1 : 3.2) * font"
    is_early = "scale('x', datum.day) < width / 2"
    return alt.layer(
        heading_layer(),
        over("days").mark_line(color=TRAIN, strokeWidth=1).encode(x, y),
        row_marks(over("used", "gliding_rows"), size=ExprRef("width < 500 ? 26 : 75")).encode(
            x, y, key="day:N"
        ),
        over("windows", "gliding_windows")
        .mark_rect(
            y=ExprRef(level),
            y2=ExprRef(f"{level} + 9"),
            color=ExprRef("datum.colour"),
        )
        .encode(x, x2="end:Q", key="is_test:N"),
        over("windows")
        .mark_text(
            x=ExprRef(f"scale('x', {is_early} ? datum.day : datum.end)"),
            y=ExprRef(f"{level} - 2"),
            align=ExprRef(f"{is_early} ? 'left' : 'right'"),
            baseline="bottom",
        )
        .encode(text="label:N"),
    ).properties(height=HEIGHT)


def _hindsight(picture: Hindsight, is_leaky: bool, t: Words) -> Figure:
    early = (picture.early[:_ROWS] / 4 + 0.5).clip(0, 1)  # two SDs either way fill the range
    lane, place = np.indices(early.shape).reshape(2, -1)
    cells = pd.DataFrame({"lane": lane, "place": place / early.shape[1], "shade": early.ravel()})
    table = pd.DataFrame({"late": picture.late, "outcome": picture.outcome})
    rows = table.head(_ROWS).assign(lane=range(_ROWS), is_used=is_leaky)
    agree = int(np.sum(picture.late == picture.outcome))
    caption = t("picture.on" if is_leaky else "picture.off", agree=agree, rows=len(table))
    spec = _hindsight_spec(t("picture.late"), t("picture.outcome"))
    return mechanism(spec, {"cells": cells, "rows": rows}, caption, table, t)


@themed
def _hindsight_spec(late: str, outcome: str) -> Layers:
    line = f"(height - {TOP} - 1.4 * font) / {_ROWS}"
    middle = f"{TOP} + (datum.lane + 0.5) * {line}"
    late_x, outcome_x = "0.64 * width", "0.88 * width"
    strength = ExprRef(f"datum.is_used ? 1 : {GHOST / 2}")

    def yes_or_no(field: str, x: str, colour: str, shape: str) -> Any:
        return (
            over("rows", f"gliding_{field}")
            .mark_point(
                x=ExprRef(x),
                y=ExprRef(middle),
                shape=shape,
                size=ExprRef(f"pow(0.72 * {line}, 2)"),
                stroke=colour,
                fill=colour,
                fillOpacity=ExprRef(f"datum.{field}"),
                opacity=strength if field == "late" else 1,
            )
            .encode(key="lane:N")
        )

    return alt.layer(
        *wall(),
        level_line(
            over("cells"),
            middle,
            x=ExprRef("datum.place * (width / 2 - 10)"),
            x2=ExprRef("(datum.place + 0.09) * (width / 2 - 10)"),
            color=TRAIN,
            opacity=ExprRef("0.1 + 0.9 * datum.shade"),
            strokeWidth=ExprRef(f"0.8 * {line}"),
        ),
        level_line(
            over("rows").transform_filter("datum.late == datum.outcome"),
            middle,
            x=ExprRef(f"{late_x} + 12"),
            x2=ExprRef(f"{outcome_x} - 12"),
            color=LEAKY,
            strokeWidth=2,
            opacity=strength,
        ),
        yes_or_no("late", late_x, LEAKY, SHAPES["leaky"]),
        yes_or_no("outcome", outcome_x, TEST, "circle"),
        *(
            over("heading").mark_text(text=name, x=ExprRef(x), y="height", baseline="bottom")
            for name, x in ((late, late_x), (outcome, outcome_x))
        ),
    ).properties(height=HEIGHT)


def _tries(picture: Tries, is_leaky: bool, t: Words) -> Figure:
    table = pd.DataFrame({"number": range(1, len(picture.scores) + 1), "score": picture.scores})
    tries = table.assign(count=len(table), colour=TEST if picture.are_test_scores else VALIDATION)
    is_flattered = is_leaky and len(table) > 1
    reported = pd.DataFrame(
        {"score": [picture.reported], "colour": [COLOURS["leaky" if is_flattered else "honest"]]}
    ).assign(label=f"{picture.reported:.1%}")
    case = "on" if is_flattered else "alone" if is_leaky else "off"
    caption = t(f"picture.{case}", score=picture.reported, count=len(table))
    best = tries.iloc[[picture.scores.argmax()]]
    data = {"tries": tries, "best": best.head(int(len(table) > 1)), "reported": reported}
    return mechanism(_tries_spec(t("picture.axis")), data, caption, table, t)


@themed
def _tries_spec(title: str) -> Layers:
    room = [ExprRef("height - 4"), ExprRef("2.2 * font")]
    y = alt.Y("score:Q", scale=fixed(_TRIES_AXIS, range=room)).axis(
        title=title, format="%", tickCount=4
    )
    end = "width - 3.4 * font"  # the line's value stands to the right of it
    x = ExprRef(f"8 + ({end} - 16) * (datum.number - 0.5) / datum.count")
    colour = ExprRef("datum.colour")
    return alt.layer(
        heading_layer(),
        over("tries", "falling_tries")
        .mark_circle(
            x=x,
            color=colour,
            opacity=0.85,
            size=ExprRef("clamp(25 * width / datum.count, 40, 170)"),
        )
        .encode(y, key="number:N"),
        over("reported", "gliding_line")
        .mark_rule(x=0, x2=ExprRef(end), color=colour, strokeWidth=3)
        .encode(y),
        over("reported", "gliding_name")
        .mark_text(x="width", align="right", fontWeight="bold")
        .encode(y, text="label:N"),
        over("best", "late_ring")
        .mark_point(x=x, color=INK, size=420, strokeWidth=2.5, opacity=1)
        .encode(y),
    ).properties(height=HEIGHT)
