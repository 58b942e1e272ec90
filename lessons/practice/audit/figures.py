"""The two charts. No column name or value of the user's goes into either."""

import altair as alt
import pandas as pd

from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    CHANCE_DASH,
    TRAIN,
    Domain,
    Layers,
    Look,
    fixed,
    inward,
    look_of,
    over,
    themed,
)
from lessons.kit.pile import pile_dots, score_axis, stack
from lessons.kit.text import Words
from tools.audit.results import Audit

from . import wording

_STACKS = 40  # along the axis, since most metrics do not move in steps of one row


def padded(*values: float) -> Domain:
    low, high = min(values), max(values)
    room = 0.05 * (high - low) or 0.01
    return float(low - room), float(min(high + room, max(high, 1)))  # no score exceeds 1


def fixes(audit: Audit, t: Words) -> Figure:
    table = wording.steps(audit, t)
    rows = table.assign(lane=table.index)
    limits = padded(audit.baseline, *table["low"], *table["high"])
    spec = _fixes_spec(
        t(f"metrics.{audit.metric}"), limits, _format(audit), len(rows), audit.is_inflated
    )
    baseline = pd.DataFrame({"score": [audit.baseline], "label": [t("score.baseline")]})
    data = {"rows": rows, "earlier": rows[:-1], "last": rows[-1:], "baseline": baseline}
    return Figure("fixes", spec, data, t("fixes.alt"), table.drop(columns="label"))


@themed
def _fixes_spec(title: str, limits: Domain, form: str, lanes: int, is_inflated: bool) -> Layers:
    x = alt.X("score:Q", scale=fixed(limits)).axis(title=title, format=form)
    y = alt.Y("lane:Q", scale=fixed((lanes - 0.3, -0.7)), axis=None)
    baseline, rows = over("baseline").encode(x), over("rows").encode(y)
    earlier: Look = look_of("leaky") if is_inflated else {"color": TRAIN, "filled": True}
    return alt.layer(
        baseline.mark_rule(strokeDash=CHANCE_DASH, strokeWidth=2),
        baseline.mark_text(y="height", dy=-9, **inward("score")).encode(text="label:N"),
        rows.mark_rule(x=0, x2="width", opacity=0.15),
        rows.mark_rule(color=TRAIN, strokeWidth=3).encode(x="low:Q", x2="high:Q"),
        over("earlier").mark_point(size=170, opacity=1, **earlier).encode(x, y),
        over("last").mark_point(size=170, opacity=1, **look_of("honest")).encode(x, y),
        rows.mark_text(x="width", align="right", dy=-17).encode(text="label:N"),
    ).properties(height=80 + 52 * lanes)


def lottery(audit: Audit, t: Words) -> Figure:
    scores = audit.luck.scores
    low, high = limits = padded(*scores)
    dots = stack(scores, (high - low) / _STACKS, limits, (700, 100))
    data = {"seeds": dots.assign(score=dots["score"].clip(upper=high))}  # rounding can pass 100%
    spec = _lottery_spec(t("luck.axis"), limits, _format(audit))
    return Figure("lottery", spec, data, wording.luck(audit, t), pd.DataFrame({"score": scores}))


@themed
def _lottery_spec(title: str, limits: Domain, form: str) -> Layers:
    dots = pile_dots(over("seeds"), "height").encode(score_axis(title, limits, form))
    return alt.layer(dots).properties(height=150)


def _format(audit: Audit) -> str:
    return "~%" if audit.metric in wording.SHARES else ",~f"
