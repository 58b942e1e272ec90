"""Piles of scores on one axis: the folds of one run, many runs, and their misses on new data."""

from collections.abc import Sequence
from typing import NamedTuple

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.lottery import Lottery
from core.stats import summarise
from lessons.kit.blocks import Figure
from lessons.kit.charts import POINTS, TRUTH_DASH, Domain, Layers, level_line, over, themed
from lessons.kit.pile import pile_dots, r2_step, score_axis, stack
from lessons.kit.text import Words
from lessons.kit.units import Unit, domain_around, unit_of

from .experiment import Misses

HEIGHT = 370
_MISS_STEP = 0.002


class _Lane(NamedTuple):
    label: str
    scores: np.ndarray
    step: float  # scores that round to the same multiple share a stack


def one_run(scores: np.ndarray, unit: Unit, t: Words) -> Figure:
    """A dot for each fold, and a line at their mean."""
    folds = summarise(scores)
    domain = domain_around(folds.lowest, folds.highest, unit)
    step = 1 / max(round(1 / r2_step(domain)), 1)  # so that a perfect score has a stack of its own
    lane = _Lane(t("axis.folds", all=folds), scores, step)
    mean = {"score": folds.mean, "label": t("axis.mean", all=folds), "is_truth": False}
    return _figure([lane], domain, t("metric"), unit.ticks, t, mean, width=1000)


def many_runs(splits: Lottery, means: np.ndarray, t: Words, width: int = 340) -> Figure:
    """`width` is roughly the chart's, in pixels."""
    every = np.append(splits.scores, means)
    domain = domain_around(every.min(), every.max(), unit_of(splits))
    steps = 1 / splits.n_test, 1 / splits.n_rows  # what one row is worth
    lanes = [
        _Lane(
            t(f"axis.{name}", all=summarise(scores)),
            scores,
            step if splits.has_classes else r2_step(domain),
        )
        for name, scores, step in zip(
            ("splits", "means"), (splits.scores, means), steps, strict=True
        )
    ]
    return _figure(lanes, domain, t("metric"), unit_of(splits).ticks, t, width=width)


def against_new_data(misses: Misses, t: Words) -> Figure:
    ways = {"split": misses.split, "folds": misses.folds}
    lanes = [
        _Lane(t(f"axis.misses.{name}", miss=typical_miss(each)), each, _MISS_STEP)
        for name, each in ways.items()
    ]
    reach = np.ceil(100 * max(np.abs(each).max() for each in ways.values())) / 100
    zero = {"score": 0.0, "label": t("bars.new"), "is_truth": True}
    return _figure(lanes, (-reach, reach), t("axis.misses.title"), "", t, zero, width=1000)


def typical_miss(misses: np.ndarray) -> float:
    """Their root mean square, rounded as it is printed."""
    return round(float(np.sqrt(np.mean(misses**2))), 4)


def _figure(
    lanes: Sequence[_Lane],
    domain: Domain,
    title: str,
    ticks: str,
    t: Words,
    line: dict[str, object] | None = None,
    *,
    width: int,
) -> Figure:
    """With no format for its `ticks`, the axis is in points."""
    dots = pd.concat(
        stack(lane.scores, lane.step, domain, (width, 220 // len(lanes))).assign(lane=place)
        for place, lane in enumerate(lanes)
    )
    labels = [lane.label for lane in lanes]
    data = {
        "scores": dots,
        "names": pd.DataFrame({"lane": range(len(lanes)), "label": labels}),
        "line": pd.DataFrame([line] if line else [], columns=["score", "label", "is_truth"]),
    }
    table = pd.concat(pd.DataFrame({"kind": lane.label, "score": lane.scores}) for lane in lanes)
    return Figure(
        "one-axis", _spec(title, domain, ticks, len(lanes)), data, t.listing(labels), table
    )


@themed
def _spec(title: str, domain: Domain, ticks: str, lanes: int) -> Layers:
    floor = f"(datum.lane + 1) * height / {lanes}"
    x = score_axis(title, domain, ticks, ticks=4)
    if not ticks:
        x = x.axis(title=title, labelExpr=POINTS, tickCount=6)
    line = over("line").encode(x)
    return alt.layer(
        pile_dots(over("scores", "falling_dots"), f"height / {lanes} - 2.6 * font", floor).encode(
            x
        ),
        level_line(over("names"), floor, opacity=0.25),
        line.mark_rule(strokeWidth=3, strokeDash=ExprRef(f"datum.is_truth ? {TRUTH_DASH} : []")),
        line.mark_text(y=0, baseline="top", align="left", dx=8, fontWeight="bold").encode(
            text="label:N"
        ),
        over("names")
        .mark_text(
            x=0,
            y=ExprRef(f"datum.lane * (height / {lanes} + 8)"),
            align="left",
            baseline="top",
            fontWeight="bold",
            lineBreak="\n",
        )
        .encode(text="label:N"),
    ).properties(height=HEIGHT)
