"""What the pictures of rows on the two sides of a split have in common."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.scoring import Split

from .charts import LEAKY, SHAPES, TEST, TRAIN, over, wall_line

HEIGHT = 380
TOP = "3.2 * font"  # the heading and the names of the sides lie above this


def sided(split: Split, leaked: np.ndarray) -> pd.DataFrame:
    """A line for each row on each side that it is on. `leaked` has the test rows to mark."""
    train, test = split
    sides = [
        pd.DataFrame({"row": train, "is_test": False}),
        pd.DataFrame({"row": test, "is_test": True}),
    ]
    rows = pd.concat(sides, ignore_index=True).sort_values("row", kind="stable")
    return rows.assign(is_leaked=rows["is_test"] & rows["row"].isin(leaked))


def headed(heading: str, left: str = "", right: str = "") -> dict[str, pd.DataFrame]:
    """The dataset that `heading_layer` and `wall` draw."""
    return {"heading": pd.DataFrame({"label": [heading], "left": [left], "right": [right]})}


def heading_layer() -> alt.Chart:
    text: alt.Chart = over("heading").mark_text(
        x=ExprRef("width / 2"), y=0, baseline="top", fontWeight="bold"
    )
    return text.encode(text="label:N")


def wall() -> list[alt.Chart]:
    """The heading and, under it, the wall with a name on each side."""
    once, x, top = over("heading"), ExprRef("width / 2"), ExprRef("1.7 * font")
    return [
        heading_layer(),
        wall_line(once, "width / 2", "1.7 * font"),
        once.mark_text(x=x, y=top, dx=-14, align="right", baseline="top").encode(text="left:N"),
        once.mark_text(x=x, y=top, dx=14, align="left", baseline="top").encode(text="right:N"),
    ]


def row_marks(layer: alt.Chart, **look: Any) -> alt.Chart:
    """Training rows are grey and test rows green. One that has leaked is a vermilion triangle."""
    colour = ExprRef(f"datum.is_leaked ? '{LEAKY}' : datum.is_test ? '{TEST}' : '{TRAIN}'")
    shape = ExprRef(f"datum.is_leaked ? '{SHAPES['leaky']}' : 'circle'")
    marks: alt.Chart = layer.mark_point(
        shape=shape, stroke=colour, strokeWidth=1.5, fill=colour, opacity=1, **look
    )
    return marks
