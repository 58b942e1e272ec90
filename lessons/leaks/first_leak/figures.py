"""The test scores of many splits, without and with the copies, against the score on new data."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.patients import PatientSplit, mean_scores
from lessons.kit.blocks import Figure
from lessons.kit.charts import COLOURS, SHAPES, TRUTH_DASH, Layers, Look, level_line, over, themed
from lessons.kit.pile import pile_dots, score_axis, stack
from lessons.kit.scene import SCORE_AXIS
from lessons.kit.text import Words
from lessons.kit.wall import HEIGHT


def piles(runs: Sequence[list[PatientSplit]], t: Words) -> Figure:
    """A lane for each run: the honest one, and then any with copies."""
    dots, lanes = [], []
    for lane, splits in enumerate(runs):
        tone, means = "leaky" if splits[0].copies > 1 else "honest", mean_scores(splits)
        shared = {"lane": lane, "lanes": len(runs), "colour": COLOURS[tone]}
        # A patient's copies are wrong together, so the score moves in steps of one patient.
        step = splits[0].copies / len(splits[0].test)
        scores = np.array([each.test_score for each in splits])
        dots.append(
            stack(scores, step, SCORE_AXIS, (700, 100)).assign(
                seed=[each.seed for each in splits], shape=SHAPES[tone], **shared
            )
        )
        words = {name: t(f"chart.{name}", **means) for name in ("mean", "label")}
        lanes.append({**means, **shared, **words, "name": t(f"chart.{tone}")})
    scores_of_all = pd.concat(dots)
    data = {"scores": scores_of_all, "lanes": pd.DataFrame(lanes)}
    table = scores_of_all[["seed", "score"]].assign(
        kind=[lanes[lane]["name"] for lane in scores_of_all["lane"]]
    )
    return Figure("scores", _spec(t("scene.pile_axis")), data, t("scene.pile_alt"), table)


@themed
def _spec(title: str) -> Layers:
    top, floor = "datum.lane * height / datum.lanes", "(datum.lane + 1) * height / datum.lanes"
    x, colour = score_axis(title, SCORE_AXIS, ticks=5), ExprRef("datum.colour")

    def line(number: float) -> ExprRef:
        return ExprRef(f"{top} + 6 + {number} * font")

    def at(field: str) -> alt.Chart:
        return over("lanes").transform_calculate(score=f"datum.{field}").encode(x)

    beside: Look = {"align": "right", "baseline": "top", "dx": -10}
    return alt.layer(
        level_line(over("lanes"), floor, opacity=0.3),
        pile_dots(
            over("scores", "falling_scores"),
            "height / datum.lanes - 2.6 * font - 8",
            floor,
            color=colour,
            shape=ExprRef("datum.shape"),
            opacity=0.8,
        ).encode(x),
        at("test").mark_rule(y=line(1.2), y2=ExprRef(floor), color=colour, strokeWidth=4),
        at("new").mark_rule(y=line(0), y2=ExprRef(floor), strokeDash=TRUTH_DASH, strokeWidth=2.5),
        at("new").mark_text(y=line(0), **beside).encode(text="label:N"),
        at("test")
        .mark_text(y=line(1.2), color=colour, fontWeight="bold", **beside)
        .encode(text="mean:N"),
        over("lanes")
        .mark_text(x=0, y=line(0), align="left", baseline="top", fontWeight="bold")
        .encode(text="name:N"),
    ).properties(height=HEIGHT)
