"""The test rows of one split, the hardest rows, and the calculator's intervals."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.lottery import Lottery
from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    CROSS,
    HONEST,
    INK,
    TEST,
    Domain,
    Layers,
    Look,
    fixed,
    level_line,
    look_of,
    over,
    score_domain,
    themed,
)
from lessons.kit.grid import in_grid
from lessons.kit.text import Words

from .experiment import TwoHoldouts

_SPARE_STEPS = 8  # on the ruler, below the worst seed
_ENOUGH_STEPS = 60  # any more could not be told apart


def squares(
    run: Lottery, end: str, t: Words, height: int = 330, *, flipped: bool = False
) -> Figure:
    """A square for each test row of the worst or the best seed. The browser does the flipping.

    If `flipped`, the first row that is right begins as an error.
    """
    position = run.worst if end == "worst" else run.best
    seed, errors, count = run.seeds[position], run.errors[position], run.n_test
    rows = pd.DataFrame({"row": run.tested[position], "wrong": run.misses[position]})
    # An id that names the split, so that a flip does not carry over to another.
    grid = rows.assign(
        id=[f"{run.n_rows}-{count}-{seed}-{flipped}-{row}" for row in rows["row"]],
        place=rows.index,
        count=count,
        starts_flipped=flipped & (rows.index == rows["wrong"].idxmin()),
    )
    steps = np.arange(min(run.errors.max() + _SPARE_STEPS, count) + 1)
    ruler = pd.DataFrame({"score": 1 - steps / count, "is_drawn": len(steps) <= _ENOUGH_STEPS})
    title = t(
        f"chart.{'flipped' if flipped else end}",
        seed=seed,
        errors=errors,
        score=run.scores[position],
    )
    data = {
        "grid": grid,
        "ruler": ruler,
        "title": pd.DataFrame(
            {"label": [title], "step": [t("chart.step", worth=1 / count)], "end": [1.0]}
        ),
    }
    spec = _squares_spec(t("chart.right"), t("chart.wrong"), t("chart.what_if"), height)
    return Figure(end, spec, data, t(f"chart.{end}_alt"), rows)


@themed
def _squares_spec(right: str, wrong: str, what_if: str, height: int) -> Layers:
    flip = alt.selection_point("flip", fields=["id"], toggle="true", clear=False)

    def rows(name: str | None = None) -> alt.Chart:
        return over("grid", name).transform_calculate(
            is_flipped="(isValid(flip.id) && indexof(flip.id, datum.id) >= 0)"
            " != datum.starts_flipped",
            is_wrong="datum.wrong != datum.is_flipped",
        )

    def score(name: str) -> alt.Chart:
        return (
            rows(name)
            .transform_aggregate(tested="count()", errors="sum(is_wrong)", flips="sum(is_flipped)")
            .transform_calculate(
                score="1 - datum.errors / datum.tested",
                words=f"(datum.flips ? {what_if!r} : '') + (datum.tested - datum.errors) + ' ÷ '"
                " + datum.tested + ' = ' + format(datum.score, '.2%')",
            )
        )

    box = "width", "height - 6.6 * font"
    at: Look = {"x": ExprRef("datum.left"), "y": ExprRef("1.7 * font + datum.top")}
    x = alt.X("score:Q").scale(zero=False, nice=False, range=[8, ExprRef("width - 8")]).axis(None)
    on_ruler = ExprRef("height - 1.9 * font")
    return alt.layer(
        in_grid(rows(), *box)
        .transform_calculate(state=f"datum.is_wrong ? {wrong!r} : {right!r}")
        .mark_square(
            size=ExprRef("pow(0.88 * datum.side, 2)"),
            color=TEST,
            opacity=1,
            fillOpacity=ExprRef("datum.is_wrong ? 0.12 : 0.6"),
            stroke=HONEST,
            strokeWidth=ExprRef("datum.is_flipped ? max(3, datum.side / 7) : 0"),
            cursor="pointer",
            aria=True,
            ariaRole="button",
            **at,
        )
        .encode(key="id:N", description="state:N")
        .add_params(flip),
        in_grid(rows().transform_filter("datum.is_wrong"), *box).mark_point(
            shape=CROSS,
            size=ExprRef("pow(0.6 * datum.side, 2)"),
            strokeWidth=ExprRef("max(datum.side / 7, 1.2)"),
            color=INK,
            opacity=1,
            **at,
        ),
        over("title")
        .mark_text(x=0, y=0, align="left", baseline="top", fontWeight="bold")
        .encode(text="label:N"),
        level_line(over("title"), "height - 1.9 * font", opacity=0.4),
        over("title")
        .mark_text(x=0, y="height", align="left", baseline="bottom")
        .encode(text="step:N"),
        over("ruler")
        .mark_tick(y=on_ruler, size=12, color=INK, opacity=ExprRef("datum.is_drawn ? 0.5 : 0"))
        .encode(x),
        score("quick_score")
        .mark_point(y=on_ruler, size=260, opacity=1, **look_of("honest"))
        .encode(x),
        score("sum")
        .mark_text(
            x="width",
            y=ExprRef("height - 2.8 * font"),
            align="right",
            baseline="bottom",
            color=HONEST,
            fontSize=ExprRef("1.6 * font"),
            fontWeight="bold",
        )
        .encode(text="words:N"),
    ).properties(height=height)


def hard_rows(rows: pd.DataFrame, t: Words) -> Figure:
    shown = rows.assign(
        name=[t("hard.row", row=row) for row in rows["row"]],
        label=[t("hard.label", row=row) for row in rows.itertuples()],
    )
    spec = _hard_rows_spec(t("hard.axis"), int(rows["tested"].max() * 1.3))
    return Figure("hard-rows", spec, {"rows": shown}, t("hard.alt"), rows)


@themed
def _hard_rows_spec(title: str, most: int) -> Layers:
    x = alt.X("tested:Q", scale=fixed((0, most))).axis(title=title, format="d")
    rows = over("rows").encode(alt.Y("name:N").sort(None).axis(title=None, ticks=False))
    return alt.layer(
        rows.mark_bar(color=TEST, opacity=0.3).encode(x),
        rows.mark_bar(color=INK, opacity=0.75).encode(x="errors:Q"),
        rows.mark_text(align="left", dx=6).encode(x, text="label:N"),
    ).properties(height=290)


def intervals(pair: TwoHoldouts, t: Words) -> Figure:
    rows = pd.DataFrame(
        [(holdout.score, *holdout.interval) for holdout in (pair.first, pair.second)],
        columns=["score", "low", "high"],
    )
    shown = rows.assign(
        line=[1, 0],
        label=[
            t("intervals.label", name=n, row=r)
            for n, r in zip("AB", rows.itertuples(), strict=True)
        ],
    )
    spec = _intervals_spec(t("intervals.axis"), score_domain(rows["low"].min(), rows["high"].max()))
    return Figure("intervals", spec, {"rows": shown}, t("intervals.axis"), rows)


@themed
def _intervals_spec(title: str, domain: Domain) -> Layers:
    x = alt.X("score:Q", scale=fixed(domain)).axis(title=title, format="~%")
    rows = over("rows").encode(alt.Y("line:Q", scale=fixed((-0.4, 1.7)), axis=None))
    return alt.layer(
        rows.mark_point(size=160, opacity=1, **look_of("honest")).encode(x),
        rows.mark_rule(color=HONEST, strokeWidth=3).encode(x="low:Q", x2="high:Q"),
        rows.mark_text(x=0, align="left", dy=-18).encode(text="label:N"),
    ).properties(height=170)
