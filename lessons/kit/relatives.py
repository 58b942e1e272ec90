"""Rows that belong together, such as copies or a patient's visits, on their sides of a split."""

from collections.abc import Sequence

import altair as alt
from altair import ExprRef

from core.leaks.pictures import Relatives

from .blocks import Figure
from .charts import LEAKY, TRAIN, Layers, over, themed
from .text import Words
from .wall import HEIGHT, TOP, headed, row_marks, sided, wall

FAMILIES = 9


def relatives(
    picture: Relatives, drawn: Sequence[int], heading: str, name: str, t: Words
) -> Figure:
    """A line for each of the `drawn` families. `name` is the key of the text that numbers it."""
    rows = sided(picture.split, picture.recognised)
    rows = rows.assign(family=picture.family[rows["row"]])
    rows = rows[rows["family"].isin(drawn)]
    from_wall = rows.groupby(["family", "is_test"]).cumcount() + 1
    rows = rows.assign(
        id=rows["family"].astype(str) + "-" + rows.groupby("family").cumcount().astype(str),
        lane=rows["family"].rank(method="dense") - 1,
        place=from_wall.where(rows["is_test"], -from_wall),
        reach=int(rows["family"].value_counts().max()),
    ).sort_values("id")
    ties = rows.groupby(["lane", "family", "reach"], as_index=False).agg(
        start=("place", "min"), end=("place", "max"), leaks=("is_leaked", "any")
    )
    ties["name"] = [t(name, number=family + 1) for family in ties["family"]]
    data = {"rows": rows, "ties": ties, **headed(heading, t("side.train"), t("side.test"))}
    return Figure("relatives", _spec(), data, t("relatives_alt"), rows[["family", "is_test"]])


@themed
def _spec() -> Layers:
    pitch = "min(width / 8, (width / 2 - 6 * font) / (datum.reach + 0.5))"
    line = f"(height - {TOP}) / {FAMILIES}"

    def across(field: str) -> str:
        return f"width / 2 + datum.{field} * {pitch}"

    def level(lines: float) -> ExprRef:
        return ExprRef(f"{TOP} + (datum.lane + {lines}) * {line}")

    return alt.layer(
        *wall(),
        over("ties", "gliding_ties")
        .mark_rect(
            x=ExprRef(f"{across('start')} - min({pitch}, 40) / 2"),
            x2=ExprRef(f"{across('end')} + min({pitch}, 40) / 2"),
            y=level(0.06),
            y2=level(0.94),
            fill=ExprRef(f"datum.leaks ? '{LEAKY}' : '{TRAIN}'"),
            fillOpacity=0.2,
            cornerRadius=10,
        )
        .encode(key="lane:N"),
        over("ties")
        .mark_text(
            x=ExprRef(f"width / 2 - (datum.reach + 0.5) * {pitch} - 4"), y=level(0.5), align="right"
        )
        .encode(text="name:N"),
        row_marks(
            over("rows", "gliding_rows"),
            x=ExprRef(across("place")),
            y=level(0.5),
            size=ExprRef(f"pow(0.62 * min({pitch}, {line}), 2)"),
        ).encode(key="id:N"),
    ).properties(height=HEIGHT)
