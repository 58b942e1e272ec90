"""The switchboard's scores: two large bars, and every clinic's own."""

from typing import Any

import altair as alt
import pandas as pd
from altair import ExprRef

from lessons.kit.bars import reported_against_new
from lessons.kit.blocks import Figure, Tone
from lessons.kit.charts import (
    CHANCE_DASH,
    COLOURS,
    INK,
    TRAIN,
    TRUTH_DASH,
    Domain,
    Layers,
    fixed,
    look_of,
    over,
    score_domain,
    themed,
)
from lessons.kit.gaps import shown_gap
from lessons.kit.text import Words

from .experiment import ClinicScores, Switches

CHANCE = 0.5
AXIS_FLOOR = 0.3  # lowered only for the rare dataset that scores less
_LANES = {"fresh": 0, "honest": 1, "reported": 2}
_INFLATION_LANE = 2.5


def reported_tone(leaks: Switches) -> Tone:
    return "leaky" if any(leaks) else "honest"


def bars(leaks: Switches, now: ClinicScores, honest: ClinicScores | None, t: Words) -> Figure:
    """With the honest scores, the first bar says where it stood before the leaks."""
    reported, name = now.reported.mean(), ""
    if honest and any(leaks):
        name = t("chart.moved", honest=honest.reported.mean())
    look: dict[str, Any] = {"lane": 48, "name": name, "note": t("chart.metric")}
    return reported_against_new(reported, now.fresh.mean(), t, is_leaky=any(leaks), **look)


def datasets(
    leaks: Switches, now: ClinicScores, honest: ClinicScores, seeds: range, t: Words
) -> Figure:
    """Each dataset's three scores as joined dots, with a bar for the inflation."""
    table = pd.DataFrame(
        {
            "seed": seeds[: len(now.reported)],
            "reported": now.reported,
            "honest": honest.reported,
            "fresh": now.fresh,
        }
    )
    each = table.melt("seed", var_name="kind", value_name="score")
    gap, truth = shown_gap(now.reported, now.fresh), now.fresh.mean()
    label = t(f"chart.inflation.{gap.direction}", points=gap.points)
    inflation = {
        "score": truth,
        "end": now.reported.mean(),
        "lane": _INFLATION_LANE,
        "label": label,
    }
    rules = [
        (truth, t("chart.truth"), truth < CHANCE),
        (CHANCE, t("chart.chance"), truth >= CHANCE),
    ]
    data = {
        "each": each.assign(lane=each["kind"].map(_LANES)),
        "inflation": pd.DataFrame([inflation]),
        "rules": pd.DataFrame(rules, columns=["score", "label", "is_left"]).assign(
            is_truth=[True, False]
        ),
    }
    floor = min(AXIS_FLOOR, score_domain(each["score"].min(), 1, step=0.1)[0])
    names = tuple(t(f"chart.{kind}") for kind in _LANES)
    spec = _datasets_spec(t("chart.axis"), (floor, 1), names, reported_tone(leaks))
    return Figure("datasets", spec, data, t("chart.alt"), table)


@themed
def _datasets_spec(title: str, domain: Domain, names: tuple[str, ...], tone: str) -> Layers:
    x = alt.X("score:Q", scale=fixed(domain)).axis(title=title, format="~%")
    y = alt.Y("lane:Q", scale=fixed((-0.65, 3.05))).axis(
        title=None,
        values=list(_LANES.values()),
        labelExpr=f"{list(names)}[datum.value]",
        domain=False,
        ticks=False,
    )
    each, inflation = over("each").encode(x, y), over("inflation").encode(x, y)
    looks = {
        "reported": look_of(tone),
        "honest": look_of("honest"),
        "fresh": {"color": INK, "shape": "square", "filled": True},
    }
    return alt.layer(
        each.mark_line(color=TRAIN, strokeWidth=1, opacity=0.5).encode(
            detail="seed:N", order="lane:Q"
        ),
        over("rules")
        .mark_rule(
            strokeDash=ExprRef(f"datum.is_truth ? {TRUTH_DASH} : {CHANCE_DASH}"), strokeWidth=1.5
        )
        .encode(x),
        over("rules")
        .mark_text(
            y=ExprRef("height - 3"),
            baseline="bottom",
            align=ExprRef("datum.is_left ? 'right' : 'left'"),
            dx=ExprRef("datum.is_left ? -6 : 6"),
        )
        .encode(x, text="label:N"),
        *(
            each.transform_filter(f"datum.kind == '{kind}'").mark_point(size=80, **look)
            for kind, look in looks.items()
        ),
        inflation.mark_rule(color=COLOURS[tone], strokeWidth=5).encode(x2="end:Q"),
        inflation.mark_text(baseline="bottom", align="left", dx=6, dy=-6, fontWeight="bold").encode(
            text="label:N"
        ),
    ).properties(height=290)
