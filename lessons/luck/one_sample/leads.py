"""When one model's lead over another, on the same test rows, is more than luck."""

import altair as alt
import pandas as pd
from altair import ExprRef
from scipy import stats

from lessons.kit.blocks import Figure
from lessons.kit.charts import HONEST, TRAIN, Layers, Look, over, themed
from lessons.kit.text import Words

from .calculator import USUAL_LEVEL

# The rows that only A gets right, and those that only B does. The last two have the same lead.
LEADS = ((2, 0), (6, 0), (13, 7))


def leads(t: Words) -> Figure:
    """Between equally good models each disagreement is a coin toss, which is McNemar's test."""
    table = pd.DataFrame(LEADS, columns=["only_a", "only_b"])
    table["luck"] = [stats.binomtest(a, a + b).pvalue for a, b in LEADS]
    lanes = table.assign(lane=table.index, is_real=table["luck"] < USUAL_LEVEL)
    lanes["label"] = [
        t("leads.real" if lane.is_real else "leads.luck", lane=lane) for lane in lanes.itertuples()
    ]
    rows = pd.DataFrame(
        [
            (lane, place, "AB"[place >= a])
            for lane, (a, b) in enumerate(LEADS)
            for place in range(a + b)
        ],
        columns=["lane", "place", "model"],
    )
    return Figure(
        "leads", _spec(t("leads.key")), {"lanes": lanes, "rows": rows}, t("leads.alt"), table
    )


@themed
def _spec(key: str) -> Layers:
    step, top = f"(height - 2 * font) / {len(LEADS)}", "2 * font"
    side = f"min(width / {max(map(sum, LEADS))}, 56)"
    at: Look = {
        "x": ExprRef(f"(datum.place + 0.5) * {side}"),
        "y": ExprRef(f"{top} + datum.lane * {step} + 1.4 * font + {side} / 2"),
    }
    heading: Look = {"x": 0, "align": "left", "baseline": "top"}
    return alt.layer(
        over("lanes").transform_filter("!datum.lane").mark_text(text=key, y=0, **heading),
        over("lanes")
        .mark_text(
            y=ExprRef(f"{top} + datum.lane * {step}"),
            fontWeight="bold",
            fontSize=ExprRef("min(font, width / 31)"),
            **heading,
        )
        .encode(text="label:N"),
        over("rows").mark_square(
            size=ExprRef(f"pow(0.88 * {side}, 2)"),
            color=ExprRef(f"datum.model == 'A' ? '{HONEST}' : '{TRAIN}'"),
            opacity=1,
            **at,
        ),
        over("rows").mark_text(color="white", fontWeight="bold", **at).encode(text="model:N"),
    ).properties(height=400)
