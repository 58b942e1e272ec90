"""One feature in two sets of rows, with a strip for each class. Where they part, it tells them."""

import altair as alt
import pandas as pd
from altair import ExprRef

from .blocks import Figure
from .charts import Layers, jitter, over, themed
from .text import Words
from .wall import HEIGHT, TOP, headed, row_marks, wall


def strips(
    rows: pd.DataFrame,
    heading: str,
    sides: tuple[str, str],
    axis: str,
    t: Words,
    ticks: tuple[str, ...] = (),
    *,
    shows_means: bool,
) -> Figure:
    """`rows` has `row`, `side` (0 or 1), `outcome`, `value`, `is_test` and `is_leaked`.

    If the feature is a category, `ticks` names its values from 0.
    """
    across = jitter(rows["row"].max() + 1)[rows["row"]]
    apart = (
        0.13 * ((rows["row"] * 0.754878) % 1 * 2 - 1) * bool(ticks)
    )  # or equal values would hide
    dots = rows.assign(nudge=across, value=rows["value"] + apart)
    means = rows.groupby(["side", "outcome"], as_index=False)["value"].mean()
    means["label"] = [t(f"classes.{outcome}") for outcome in means["outcome"]]
    data = {"rows": dots, "strips": means, **headed(heading, *sides)}
    table = rows[["row", "outcome", "value"]].assign(side=[sides[each] for each in rows["side"]])
    return Figure("strips", _spec(axis, ticks, shows_means), data, t("strips_alt"), table)


@themed
def _spec(title: str, ticks: tuple[str, ...], shows_means: bool) -> Layers:
    room = [ExprRef("height - 2 * font"), ExprRef(f"{TOP} + 8")]
    axis = alt.Axis(title=title, tickCount=4, domain=False)
    if ticks:
        names = f"{list(ticks)}[datum.value]"
        axis = alt.Axis(title=title, values=list(range(len(ticks))), labelExpr=names, domain=False)
    y = alt.Y("value:Q", axis=axis).scale(zero=False, nice=False, range=room)
    middle = "(2 * datum.side + datum.outcome + 0.5) * width / 4"
    means = over("strips", "gliding_means").mark_rule(
        x=ExprRef(f"{middle} - width / 10"), x2=ExprRef(f"{middle} + width / 10"), strokeWidth=3
    )
    return alt.layer(
        *wall(),
        row_marks(
            over("rows", "gliding_rows"),
            x=ExprRef(f"{middle} + datum.nudge * width / 12"),
            size=ExprRef("width < 400 ? 36 : 90"),
            fillOpacity=ExprRef("datum.outcome ? 0.9 : 0"),
        ).encode(y, key="row:N"),
        *([means.encode(y)] if shows_means else []),
        over("strips")
        .mark_text(x=ExprRef(middle), y="height", baseline="bottom")
        .encode(text="label:N"),
    ).properties(height=HEIGHT)
