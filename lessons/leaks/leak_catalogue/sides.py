"""The pictures in which rows stand on either side of the wall, and cross it when the leak is on."""

import altair as alt
import numpy as np
from altair import ExprRef

from core.leaks.pictures import Column, Predictions, Relatives
from lessons.kit import relatives as lines
from lessons.kit.blocks import Figure
from lessons.kit.charts import CROSS, INK, Layers, Look, over, themed
from lessons.kit.grid import in_grid
from lessons.kit.strips import strips
from lessons.kit.text import Words
from lessons.kit.wall import HEIGHT, TOP, row_marks, sided, wall

from .mechanism import mechanism

_ROWS = 90  # at most, on each side


def answers(picture: Predictions, t: Words) -> Figure:
    """A row has the same cell on both sides, so one that is on both is seen twice."""
    train, test = picture.split
    drawn = test[test < _ROWS]
    rows = sided(picture.split, leaked=train).query(f"row < {_ROWS}")
    rows = rows.assign(wrong=rows["row"].isin(picture.wrong))
    # The test side's dot slides out from under the training side's, if the row has one.
    scored = rows.drop_duplicates("row", keep="last")
    data = {"learned": rows[~rows["is_test"]], "scored": scored}
    caption = t(
        "picture.caption",
        leaked=int(np.isin(drawn, train).sum()),
        wrong=int(np.isin(drawn, picture.wrong).sum()),
        rows=len(drawn),
    )
    return mechanism(_answers_spec(), data, caption, rows[["row", "is_test", "wrong"]], t)


@themed
def _answers_spec() -> Layers:
    def cells(layer: alt.Chart) -> alt.Chart:
        return in_grid(layer, "width / 2 - 14", f"height - {TOP}", "datum.row", str(_ROWS))

    at: Look = {
        "x": ExprRef("datum.left + (datum.is_test ? width / 2 + 14 : 0)"),
        "y": ExprRef(f"{TOP} + datum.top"),
    }
    size = ExprRef("pow(0.62 * datum.side, 2)")
    return alt.layer(
        *wall(),
        row_marks(cells(over("learned")), size=size, **at),
        row_marks(cells(over("scored", "gliding_rows")), size=size, **at).encode(key="row:N"),
        cells(
            over("scored", "late_crosses").transform_filter("datum.wrong && datum.is_test")
        ).mark_point(shape=CROSS, color=INK, opacity=1, size=size, **at),
    ).properties(height=HEIGHT)


def column(picture: Column, is_leaky: bool, t: Words) -> Figure:
    rows = sided(picture.split, picture.leaked).groupby("is_test").head(_ROWS)
    rows = rows.assign(
        side=rows["is_test"].astype(int),
        value=picture.values[rows["row"]],
        outcome=picture.y[rows["row"]],
    )
    counts = {"leaked": len(picture.leaked), "rows": len(picture.split[1])}
    by_switch = "picture.on" if is_leaky else "picture.off"
    heading = t(by_switch if by_switch in t else "picture.caption", **counts)
    sides = t("side.train"), t("side.test")
    # Beside filled values, a line at each class's mean would be taken for the filled value.
    return strips(rows, heading, sides, t("picture.axis"), t, shows_means=not picture.is_filled)


def relatives(picture: Relatives, t: Words) -> Figure:
    heading = t("picture.caption", leaked=len(picture.recognised), rows=len(picture.split[1]))
    return lines.relatives(picture, _few_families(picture), heading, "picture.family", t)


def _few_families(picture: Relatives) -> list[int]:
    """Evenly by number, so that the switch keeps them. Some must be tested, to be seen there."""
    train, test = (picture.family[rows] for rows in picture.split)
    families, tested = np.union1d(train, test), np.unique(test)
    drawn = families[np.linspace(0, len(families) - 1, lines.FAMILIES).astype(int)]
    return list(drawn) if np.isin(drawn, tested).any() else [*tested[:2], *drawn[2:]]
