"""The pictures in which rows stand on either side of the wall, and cross it when the leak is on."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.leaks.pictures import Column, Predictions, Relatives
from core.scoring import Split
from lessons.kit.blocks import Figure
from lessons.kit.charts import CROSS, INK, LEAKY, TRAIN, Layers, Look, jitter, over, themed
from lessons.kit.grid import in_grid
from lessons.kit.text import Words

from .mechanism import HEIGHT, TOP, mechanism, row_marks, wall

_ROWS = 90  # at most, on each side
_FAMILIES = 12


def _sided(split: Split, leaked: np.ndarray) -> pd.DataFrame:
    """A line for each row on each side that it is on."""
    train, test = split
    sides = [
        pd.DataFrame({"row": train, "is_test": False}),
        pd.DataFrame({"row": test, "is_test": True}),
    ]
    rows = pd.concat(sides, ignore_index=True).sort_values("row", kind="stable")
    return rows.assign(is_leaked=rows["is_test"] & rows["row"].isin(leaked))


def answers(picture: Predictions, t: Words) -> Figure:
    """A row has the same cell on both sides, so one that is on both is seen twice."""
    train, test = picture.split
    rows = _sided(picture.split, leaked=train).query(f"row < {_ROWS}")
    rows = rows.assign(wrong=rows["row"].isin(picture.wrong))
    # The test side's dot slides out from under the training side's, if the row has one.
    scored = rows.drop_duplicates("row", keep="last")
    data = {"learned": rows[~rows["is_test"]], "scored": scored}
    caption = t(
        "picture.caption",
        leaked=int(np.isin(test, train).sum()),
        wrong=int(np.isin(test, picture.wrong).sum()),
        rows=len(test),
    )
    spec = _answers_spec(t("side.train"), t("side.test"))
    return mechanism(spec, data, caption, rows[["row", "is_test", "wrong"]], t)


@themed
def _answers_spec(train: str, test: str) -> Layers:
    def cells(layer: alt.Chart) -> alt.Chart:
        return in_grid(layer, "width / 2 - 14", f"height - {TOP}", "datum.row", str(_ROWS))

    at: Look = {
        "x": ExprRef("datum.left + (datum.is_test ? width / 2 + 14 : 0)"),
        "y": ExprRef(f"{TOP} + datum.top"),
    }
    size = ExprRef("pow(0.62 * datum.side, 2)")
    return alt.layer(
        *wall(train, test),
        row_marks(cells(over("learned")), size=size, **at),
        row_marks(cells(over("scored", "gliding_rows")), size=size, **at).encode(key="row:N"),
        cells(
            over("scored", "late_crosses").transform_filter("datum.wrong && datum.is_test")
        ).mark_point(shape=CROSS, color=INK, opacity=1, size=size, **at),
    ).properties(height=HEIGHT)


def column(picture: Column, is_leaky: bool, t: Words) -> Figure:
    """Each side has a strip for each class. Where they part, the column tells the class."""
    rows = _sided(picture.split, picture.leaked).groupby("is_test").head(_ROWS)
    rows = rows.assign(
        value=picture.values[rows["row"]],
        outcome=picture.y[rows["row"]],
        nudge=jitter(len(picture.y))[rows["row"]],
    )
    strips = rows.groupby(["is_test", "outcome"], as_index=False)["value"].mean()
    strips["label"] = [t(f"classes.{outcome}") for outcome in strips["outcome"]]
    counts = {"leaked": len(picture.leaked), "rows": len(picture.split[1])}
    by_switch = "picture.on" if is_leaky else "picture.off"
    caption = t(by_switch if by_switch in t else "picture.caption", **counts)
    spec = _column_spec(t("side.train"), t("side.test"), t("picture.axis"))
    table = rows[["row", "is_test", "outcome", "value"]]
    return mechanism(spec, {"rows": rows, "strips": strips}, caption, table, t)


@themed
def _column_spec(train: str, test: str, title: str) -> Layers:
    room = [ExprRef("height - 1.6 * font"), ExprRef(f"{TOP} + 8")]
    y = alt.Y("value:Q").scale(zero=False, range=room).axis(title=title, tickCount=4, domain=False)
    middle = "(2 * datum.is_test + datum.outcome + 0.5) * width / 4"
    return alt.layer(
        *wall(train, test),
        row_marks(
            over("rows", "gliding_rows"),
            x=ExprRef(f"{middle} + datum.nudge * width / 12"),
            size=ExprRef("width < 500 ? 36 : 80"),
            fillOpacity=ExprRef("datum.outcome ? 0.9 : 0"),
        ).encode(y, key="row:N"),
        over("strips", "gliding_means")
        .mark_rule(
            x=ExprRef(f"{middle} - width / 10"), x2=ExprRef(f"{middle} + width / 10"), strokeWidth=2
        )
        .encode(y),
        over("strips")
        .mark_text(x=ExprRef(middle), y="height", baseline="bottom")
        .encode(text="label:N"),
    ).properties(height=HEIGHT)


def _few_families(rows: pd.DataFrame) -> np.ndarray:
    """Evenly by number, so that the switch keeps them. Some must be tested, to be seen there."""
    families, tested = np.unique(rows["family"]), np.unique(rows.loc[rows["is_test"], "family"])
    drawn = families[np.linspace(0, len(families) - 1, _FAMILIES).astype(int)]
    if np.isin(drawn, tested).any():
        return np.asarray(drawn)
    return np.concatenate([tested[:2], drawn[2:]])


def relatives(picture: Relatives, t: Words) -> Figure:
    rows = _sided(picture.split, picture.recognised)
    rows = rows.assign(family=picture.family[rows["row"]])
    rows = rows[rows["family"].isin(_few_families(rows))]
    from_wall = rows.groupby(["family", "is_test"]).cumcount() + 1
    rows = rows.assign(
        id=rows["family"].astype(str) + "-" + rows.groupby("family").cumcount().astype(str),
        lane=rows["family"].rank(method="dense") - 1,
        place=from_wall.where(rows["is_test"], -from_wall),
    ).sort_values("id")
    ties = rows.groupby("lane", as_index=False).agg(
        start=("place", "min"), end=("place", "max"), leaks=("is_leaked", "any")
    )
    caption = t("picture.caption", leaked=len(picture.recognised), rows=len(picture.split[1]))
    spec = _relatives_spec(t("side.train"), t("side.test"))
    reach = int(rows["family"].value_counts().max())
    data = {"rows": rows.assign(reach=reach), "ties": ties.assign(reach=reach)}
    return mechanism(spec, data, caption, rows[["family", "is_test"]], t)


@themed
def _relatives_spec(train: str, test: str) -> Layers:
    pitch, line = "min(width / 7, width / 2 / (datum.reach + 1))", f"(height - {TOP}) / {_FAMILIES}"

    def across(field: str) -> str:
        return f"width / 2 + datum.{field} * {pitch}"

    def level(lines: float) -> ExprRef:
        return ExprRef(f"{TOP} + (datum.lane + {lines}) * {line}")

    return alt.layer(
        *wall(train, test),
        over("ties", "gliding_ties")
        .mark_rect(
            x=ExprRef(f"{across('start')} - min({pitch}, 28) / 2"),
            x2=ExprRef(f"{across('end')} + min({pitch}, 28) / 2"),
            y=level(0.06),
            y2=level(0.94),
            fill=ExprRef(f"datum.leaks ? '{LEAKY}' : '{TRAIN}'"),
            fillOpacity=0.2,
            cornerRadius=10,
        )
        .encode(key="lane:N"),
        row_marks(
            over("rows", "gliding_rows"),
            x=ExprRef(across("place")),
            y=level(0.5),
            size=ExprRef(f"pow(0.6 * min({pitch}, {line}), 2)"),
        ).encode(key="id:N"),
    ).properties(height=HEIGHT)
