"""The league table, and one leak's scores."""

import altair as alt
import pandas as pd
from altair import ExprRef

from core.leaks.runs import LeakRuns
from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    GHOST,
    LEAKY,
    POINTS,
    TRAIN,
    TRUTH_DASH,
    Layers,
    fixed,
    inward,
    jitter,
    look_of,
    over,
    themed,
)
from lessons.kit.text import Words

from .sentences import points_between, signed


def league(ranked: dict[str, LeakRuns], t: Words) -> Figure:
    table = pd.DataFrame(
        [
            (t(f"{name}.title"), runs.inflation.mean, runs.inflation.sd)
            for name, runs in ranked.items()
        ],
        columns=["name", "mean", "sd"],
    )
    rows = table.assign(
        leak=list(ranked),
        lane=table.index,
        low=table["mean"] - table["sd"],
        high=table["mean"] + table["sd"],
        label=[signed(points_between(runs)) for runs in ranked.values()],
    )
    spec = _league_spec(t("league.axis"), len(rows))
    return Figure("league", spec, {"rows": rows}, t("league.alt"), table)


@themed
def _league_spec(title: str, lanes: int) -> Layers:
    after_names = [ExprRef("font * (width < 500 ? 14.5 : 16)"), ExprRef("width")]
    x = alt.X("mean:Q", scale=fixed((-0.05, 0.7), range=after_names)).axis(
        title=title, grid=True, labelExpr=POINTS
    )
    rows = over("rows").encode(alt.Y("lane:Q", scale=fixed((lanes - 0.5, -0.5)), axis=None))
    stripe = ExprRef("datum.lane % 2 ? 0 : 0.14")
    return alt.layer(
        rows.mark_rule(
            x=0, x2="width", color=TRAIN, opacity=stripe, strokeWidth=ExprRef(f"height / {lanes}")
        ),
        rows.mark_text(x=6, align="left").encode(text="name:N"),
        rows.mark_rule(color=LEAKY, strokeWidth=2).encode(x="low:Q", x2="high:Q"),
        rows.mark_point(size=150, opacity=1, **look_of("leaky")).encode(x),
        rows.mark_text(align="left", dx=9, fontWeight="bold").encode(x="high:Q", text="label:N"),
    ).properties(height=26 * lanes + 46)


def scores(runs: LeakRuns, is_leaky: bool, t: Words) -> Figure:
    """Each dataset's leaky and honest score, joined, against the truth."""
    table = runs.frame()
    nudge = 0.16 * jitter(len(table))
    data = {
        "each": table.assign(top=nudge, bottom=1 + nudge, on=is_leaky),
        "truth": pd.DataFrame({"truth": [runs.mean("truth")], "label": [t("chart.truth")]}),
        "names": pd.DataFrame({"top": [0, 1], "label": [t("chart.leaky"), t("chart.honest")]}),
    }
    return Figure("scores", _scores_spec(t("metric")), data, t("chart.alt"), table)


@themed
def _scores_spec(title: str) -> Layers:
    x = alt.X("leaky:Q", scale=fixed((0.2, 1))).axis(title=title, format="~%", tickCount=4)
    y = alt.Y("top:Q", scale=fixed((1.35, -0.75)), axis=None)
    each, truth = over("each"), over("truth").encode(x="truth:Q")
    on, off = ExprRef(f"datum.on ? 0.85 : {GHOST}"), ExprRef(f"datum.on ? {GHOST} : 0.85")
    return alt.layer(
        each.mark_rule(color=TRAIN, opacity=0.45).encode(x, y, x2="honest:Q", y2="bottom:Q"),
        truth.mark_rule(strokeDash=TRUTH_DASH, strokeWidth=2),
        truth.mark_text(y=0, baseline="top", **inward("truth")).encode(text="label:N"),
        each.mark_point(size=70, opacity=on, **look_of("leaky")).encode(x, y),
        each.mark_point(size=70, opacity=off, **look_of("honest")).encode(
            x="honest:Q", y=alt.Y("bottom:Q", axis=None)
        ),
        over("names").mark_text(x=0, align="left", fontWeight="bold").encode(y, text="label:N"),
    ).properties(height=225)
