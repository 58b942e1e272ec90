"""The picture that introduces a dataset: a dot for each of its rows, sorted by class."""

from collections.abc import Mapping

import altair as alt
import pandas as pd
from altair import ExprRef

from .blocks import Block, Columns, Figure, Text
from .charts import TRAIN, Layers, over, themed
from .grid import in_grid
from .text import Words

_HEIGHT = 150
_GAP = 18  # pixels between two classes


def introduction(text: str, classes: Mapping[str, int], t: Words) -> list[Block]:
    """A lesson's opening words beside its rows. `classes` counts them, the filled class first."""
    return [Columns([1, 1], [[Text(text)], [population(classes, t)]])]


def population(
    classes: Mapping[str, int], t: Words, height: int = _HEIGHT, others: str = "circle"
) -> Figure:
    """The first class has solid dots, and the `others` have this shape."""
    table = pd.DataFrame({"class": list(classes), "count": list(classes.values())})
    share = table["count"] / table["count"].sum()
    labels = [t("population.label", name=name, count=count) for name, count in classes.items()]
    blocks = table.assign(
        label=labels, share=share, start=share.cumsum() - share, is_filled=table.index == 0
    )
    rows = blocks.drop(columns="label").loc[blocks.index.repeat(blocks["count"])]
    data = {"blocks": blocks, "rows": rows.assign(place=rows.groupby("class").cumcount())}
    alt_text = t("population.alt", classes=t.listing(labels))
    return Figure("population", _spec(height, others), data, alt_text, table)


@themed
def _spec(height: int, others: str) -> Layers:
    heading = "1.6 * font"
    is_crowded = "datum.start > 0.8 || datum.start > 0 && datum.share > 0.8"  # by a small class
    rows = in_grid(over("rows"), f"datum.share * width - {_GAP}", f"height - {heading}")
    return alt.layer(
        over("blocks")
        .mark_text(
            x=ExprRef(f"{is_crowded} ? width : datum.start * width"),
            y=0,
            align=ExprRef(f"{is_crowded} ? 'right' : 'left'"),
            baseline="top",
            fontWeight="bold",
        )
        .encode(text="label:N"),
        rows.mark_point(
            x=ExprRef("datum.start * width + datum.left"),
            y=ExprRef(f"{heading} + datum.top"),
            size=ExprRef("pow(0.62 * datum.side, 2)"),
            shape=ExprRef(f"datum.is_filled ? 'circle' : {others!r}"),
            stroke=TRAIN,
            strokeWidth=1.3,
            fill=TRAIN,
            fillOpacity=ExprRef("datum.is_filled ? 1 : 0"),
            opacity=1,
        ),
    ).properties(height=height)
