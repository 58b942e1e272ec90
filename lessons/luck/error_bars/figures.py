"""The intervals against the truth, and the two spreads that an interval could describe."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    CROSS,
    HONEST,
    LEAKY,
    TRUTH_DASH,
    Layers,
    fixed,
    jitter,
    level_line,
    look_of,
    over,
    themed,
)
from lessons.kit.motion import timeline
from lessons.kit.text import Words

from .experiment import Coverage

DRAWN = 40
REACH = 16  # points each way, for every rule. An interval that reaches further ends in an arrow.
_SECONDS = 5.0
_MOST_DOTS = 200  # in a strip: more would only blacken it


def intervals(run: Coverage, t: Words) -> Figure:
    """Each dataset has its own truth, so each interval is drawn as a distance from it."""
    table = run.frame()
    drawn = table.head(DRAWN)
    bars = 100 * drawn[["score", "low", "high"]].sub(drawn["truth"], axis=0)
    misses = (~drawn["covers"]).cumsum()
    bars = bars.assign(
        seed=drawn["seed"],
        covers=drawn["covers"],
        is_last=drawn["seed"] == len(drawn) - 1,
        words=[
            t("stack.misses", misses=n, hits=count - n, count=count)
            for count, n in enumerate(misses, 1)
        ],
    )
    spec = _intervals_spec(t("stack.x", drawn=DRAWN), t("stack.y"), t("columns.truth"), t("replay"))
    return Figure("intervals", spec, {"bars": bars}, t("stack.alt", drawn=DRAWN), table)


@themed
def _intervals_spec(datasets: str, distance: str, truth: str, replay: str) -> Layers:
    def arrived(name: str | None = None) -> alt.Chart:
        return over("bars", name).transform_filter("datum.seed <= newest")

    x = alt.X("seed:Q", scale=fixed((-0.8, DRAWN - 0.2))).axis(
        title=datasets, labels=False, ticks=False, domain=False
    )
    room = [ExprRef("height - 6"), ExprRef("1.4 * font + 26")]  # under the count and the crosses
    y = alt.Y("score:Q", scale=fixed((-REACH, REACH), range=room, clamp=True)).axis(
        title=distance,
        format="+d",
        values=[-15, -10, -5, 0, 5, 10, 15],
        tickCount=7,  # without this and the next, the dashed line would lose its name
        labelOverlap=False,
        labelExpr=f"datum.value ? datum.label : {truth!r}",
    )
    colour = ExprRef(f"datum.covers ? '{HONEST}' : '{LEAKY}'")
    thick = f"min(0.5 * width / {DRAWN}, 10)"
    arrows = [
        arrived()
        .transform_filter(f"abs(datum.{end}) > {REACH}")
        .mark_point(
            y=ExprRef(f"scale('y', datum.{end})"),
            shape=shape,
            color=colour,
            filled=True,
            opacity=1,
            size=ExprRef(f"pow(1.8 * {thick}, 2)"),
        )
        .encode(x)
        for end, shape in (("low", "triangle-down"), ("high", "triangle-up"))
    ]
    newest = alt.param(name="newest", expr=f"floor({DRAWN - 1} * pow(seconds / {_SECONDS}, 2))")
    return (
        alt.layer(
            arrived("gliding_bars")
            .mark_rect(
                x=ExprRef(f"scale('x', datum.seed) - {thick} / 2"),
                x2=ExprRef(f"scale('x', datum.seed) + {thick} / 2"),
                y=ExprRef("scale('y', datum.high)"),
                y2=ExprRef("scale('y', datum.low)"),
                color=colour,
                fillOpacity=0.55,
                cornerRadius=2,
            )
            .encode(key="seed:N"),
            *arrows,
            arrived("falling_means")
            .mark_circle(color=colour, opacity=1, size=ExprRef(f"pow(1.15 * {thick}, 2)"))
            .encode(x, y, key="seed:N"),
            arrived()
            .transform_filter("!datum.covers")
            .mark_point(
                shape=CROSS,
                color=LEAKY,
                opacity=1,
                y=ExprRef("1.4 * font + 8"),
                size=ExprRef(f"pow({thick}, 2)"),
            )
            .encode(x),
            level_line(
                over("bars").transform_filter("datum.is_last"),
                "scale('y', 0)",
                strokeDash=TRUTH_DASH,
                strokeWidth=2,
            ),
            arrived()
            .transform_filter("datum.seed == newest || datum.is_last")
            .mark_text(x=8, y=0, align="left", baseline="top", fontWeight="bold")
            .encode(text="words:N"),
        )
        .add_params(timeline(_SECONDS, replay), newest)
        .properties(height=360)
    )


def two_spreads(reshuffled: np.ndarray, redrawn: np.ndarray, t: Words) -> Figure:
    redrawn = redrawn[:_MOST_DOTS]
    lanes = {t("spreads.new", drawn=len(redrawn)): redrawn, t("spreads.same"): reshuffled}
    means = pd.concat(
        pd.DataFrame({"kind": name, "score": scores, "lane": lane + 0.2 * jitter(len(scores))})
        for lane, (name, scores) in enumerate(lanes.items())
    ).reset_index(drop=True)
    data = {"means": means, "names": pd.DataFrame({"label": list(lanes), "lane": [0.42, 1.42]})}
    spec = _spreads_spec(t("spreads.x"))
    return Figure("spreads", spec, data, t("spreads.alt"), means[["kind", "score"]])


@themed
def _spreads_spec(title: str) -> Layers:
    x = alt.X("score:Q", scale=fixed((0.6, 0.9))).axis(title=title, format="~%")
    y = alt.Y("lane:Q", scale=fixed((-0.35, 1.6)), axis=None)
    return alt.layer(
        over("means").mark_point(size=90, opacity=0.8, **look_of("honest")).encode(x, y),
        over("names").mark_text(x=0, align="left", fontWeight="bold").encode(y, text="label:N"),
    ).properties(height=380)
