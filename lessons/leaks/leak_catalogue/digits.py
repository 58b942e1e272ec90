"""Handwritten digits, drawn pixel by pixel in the page's text colour, to suit any theme."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.leaks.pictures import Lookalikes
from lessons.kit.blocks import Figure
from lessons.kit.charts import INK, LEAKY, TEST, TRAIN, Layers, over, themed
from lessons.kit.grid import in_grid
from lessons.kit.text import Words
from lessons.kit.wall import HEIGHT, TOP, wall

from .mechanism import mechanism

_SIDE = 8  # pixels
_FULL_INK = 16
_LANES = 5


def _ink(images: np.ndarray) -> list[str]:
    """Each image as a character from 0 to 9 for each pixel, which keeps the export small."""
    shades = np.rint(9 * images.clip(0, _FULL_INK) / _FULL_INK).astype(int)
    return ["".join(map(str, image.ravel())) for image in shades]


def _pixels(images: alt.Chart) -> alt.Chart:
    """Each row needs its `ink`, its corner at `x0` and `y0`, and the size of a pixel, `dot`."""
    x = f"datum.x0 + datum.pixel % {_SIDE} * datum.dot"
    y = f"datum.y0 + floor(datum.pixel / {_SIDE}) * datum.dot"
    marks: alt.Chart = (
        images.transform_calculate(pixel=f"sequence({_SIDE**2})")
        .transform_flatten(["pixel"])
        .transform_calculate(shade="toNumber(slice(datum.ink, datum.pixel, datum.pixel + 1)) / 9")
        .transform_filter("datum.shade > 0")
        .mark_rect(
            x=ExprRef(x),
            x2=ExprRef(f"{x} + datum.dot"),
            y=ExprRef(y),
            y2=ExprRef(f"{y} + datum.dot"),
            color=INK,
            opacity=ExprRef("datum.shade"),
        )
    )
    return marks


def gallery(X: np.ndarray, y: np.ndarray, t: Words) -> Figure:
    """All the images, sorted by digit."""
    images = pd.DataFrame(
        {"ink": _ink(X[np.argsort(y, kind="stable")]), "place": range(len(y)), "count": len(y)}
    )
    table = pd.Series(y, name="digit").value_counts().sort_index().reset_index()
    return Figure("gallery", _gallery_spec(), {"images": images}, t("gallery", rows=len(y)), table)


@themed
def _gallery_spec() -> Layers:
    images = in_grid(over("images"), "width", "height").transform_calculate(
        dot=f"floor(datum.side / {_SIDE})",
        x0=f"round(datum.left - {_SIDE / 2} * datum.dot)",
        y0=f"round(datum.top - {_SIDE / 2} * datum.dot)",
    )
    return alt.layer(_pixels(images)).properties(height=170)


def twins(picture: Lookalikes, t: Words) -> Figure:
    """The first test images, each across the wall from the training images most like it."""
    test, nearest = picture.split[1], picture.nearest
    is_twin = picture.original[nearest] == picture.original[test, None]
    table = pd.DataFrame(
        {"digit": picture.y[test], "read_as": picture.y[nearest[:, 0]], "is_twin": is_twin[:, 0]}
    )
    shown = np.column_stack([test, nearest])[:_LANES]
    lane, place = np.indices(shown.shape).reshape(2, -1)
    images = pd.DataFrame(
        {
            "ink": _ink(picture.images[shown.ravel()]),
            "lane": lane,
            "place": place,  # 0 is the test image, and 1 the training image most like it
            "is_leaked": np.column_stack([is_twin[:, 0], is_twin])[:_LANES].ravel(),
        }
    )
    labels = [_reading(t, *row) for row in table.head(_LANES).itertuples(index=False)]
    data = {"images": images, "readings": images[images["place"] == 0].assign(label=labels)}
    caption = t("picture.caption", leaked=int(is_twin[:, 0].sum()), rows=len(test))
    spec = _twins_spec(nearest.shape[1])
    return mechanism(spec, data, caption, table, t)


def _reading(t: Words, digit: int, read_as: int, is_twin: bool) -> str:
    case = "twin" if is_twin else "right" if digit == read_as else "wrong"
    return t(f"picture.{case}", digit=digit, read_as=read_as)


@themed
def _twins_spec(neighbours: int) -> Layers:
    margin, line = 6, f"(height - {TOP}) / {_LANES}"
    side = f"{_SIDE} * datum.dot"

    def placed(name: str) -> alt.Chart:
        from_wall = f"datum.place ? -datum.place * ({side} + {2 * margin}) : {2 * margin}"
        return over(name).transform_calculate(
            dot=f"floor((min({line}, width / 2 / {neighbours} - {margin}) - {margin}) / {_SIDE})",
            x0=f"round(width / 2 + ({from_wall}))",
            y0=f"round({TOP} + datum.lane * {line})",
        )

    return alt.layer(
        *wall(),
        _pixels(placed("images")),
        placed("images").mark_rect(
            x=ExprRef("datum.x0 - 1"),
            x2=ExprRef(f"datum.x0 + {side} + 1"),
            y=ExprRef("datum.y0 - 1"),
            y2=ExprRef(f"datum.y0 + {side} + 1"),
            filled=False,
            stroke=ExprRef(f"datum.is_leaked ? '{LEAKY}' : datum.place ? '{TRAIN}' : '{TEST}'"),
            strokeWidth=ExprRef("datum.is_leaked ? 3 : 1"),
        ),
        placed("readings")
        .mark_text(
            x=ExprRef(f"datum.x0 + {side} + {margin + 2}"),
            y=ExprRef(f"datum.y0 + {side} / 2"),
            align="left",
        )
        .encode(text="label:N"),
    ).properties(height=HEIGHT)
