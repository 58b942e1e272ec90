"""The pile of seeds, one seed's split, and how the range and the SD grow."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.lottery import SEEDS, Lottery
from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    CROSS,
    HONEST,
    INK,
    TEST,
    TRAIN,
    Domain,
    Layers,
    Look,
    fixed,
    inward,
    over,
    pick,
    score_domain,
    themed,
)
from lessons.kit.controls import Number
from lessons.kit.grid import in_grid
from lessons.kit.pile import pile, pile_dots, score_axis
from lessons.kit.text import Words
from lessons.kit.units import Unit, r2_domain, shown_summary, unit_of
from lessons.luck.shared import AT_LEAST_A_POINT, worst_tenth

_SPARE_AXIS = 0.02  # below the lowest score, for its label
_SPAN = ["low", "score", "line", "label"]


def lottery_pile(
    run: Lottery,
    everything: Lottery,
    t: Words,
    *,
    ringed: Lottery | None = None,
    guess: tuple[float, str] | None = None,
    as_report: bool = False,
    picks: Number | None = None,
) -> Figure:
    """`everything` sets the axis. `as_report` marks the mean and the SD, and not the two ends."""
    chosen = ringed or run.first(0)
    domain = _domain(np.append(everything.scores, chosen.scores), run.has_classes)
    seeds, drawn = pile(run, domain), shown_summary(run)
    sd = pd.DataFrame(
        {
            "score": [drawn.mean],
            "low": max(drawn.mean - drawn.sd, domain[0]),
            "high": min(drawn.mean + drawn.sd, domain[1]),
            "label": t("chart.mean", all=drawn),
        }
    )
    spans = _spans(run, guess, domain, t)
    data = {
        "seeds": seeds,
        "chosen": seeds[seeds["seed"].isin(chosen.seeds)],
        "undrawn": pd.DataFrame({"score": chosen.scores[~np.isin(chosen.seeds, run.seeds)]}),
        "sd": sd.head(int(as_report)),
        **{name: rows.head(0) if as_report else rows for name, rows in spans.items()},
    }
    spec = _pile_spec(t("chart.axis", run=run), domain, unit_of(run), picks.id if picks else "")
    return Figure("seeds", spec, data, t("chart.alt"), run.frame(), picks=picks)


def _domain(scores: np.ndarray, has_classes: bool) -> Domain:
    if has_classes:
        return score_domain(scores.min() - _SPARE_AXIS, 1, step=0.05)
    return r2_domain(scores.min() - 0.4 * np.ptp(scores), scores.max())  # room for a label


def _spans(
    run: Lottery, guess: tuple[float, str] | None, domain: Domain, t: Words
) -> dict[str, pd.DataFrame]:
    """What is written above the pile: the range, the seeds at its ends, and the guess."""
    drawn, brackets, ends, guesses = shown_summary(run), [], [], []
    if drawn.range:
        brackets.append((drawn.lowest, drawn.highest, 1.5, t("chart.range", run=run, all=drawn)))
        ends = [
            (drawn.lowest, 2.8, t("chart.unluckiest", seed=run.seeds[run.worst])),
            (drawn.highest, 3.8, t("chart.luckiest", seed=run.seeds[run.best])),
        ]
    if guess and drawn.count > 1:
        start = drawn.highest - guess[0]
        label = t("chart.guess" if start >= domain[0] else "chart.guess_beyond", guess=guess[1])
        guesses.append((max(start, domain[0]), drawn.highest, 0, label))
    return {
        "ends": pd.DataFrame(ends, columns=["score", "line", "label"]),
        "bracket": pd.DataFrame(brackets, columns=_SPAN),
        "guess": pd.DataFrame(guesses, columns=_SPAN),
    }


def _line(number: float | str) -> ExprRef:
    """The height of a line of the notes above the pile."""
    return ExprRef(f"({number} + 0.4) * font * 1.25")


@themed
def _pile_spec(title: str, domain: Domain, unit: Unit, seed: str) -> Layers:
    """A click on a dot picks the control `seed`, if that is given."""

    def placed(data: str, name: str | None = None) -> alt.Chart:
        return over(data, name).encode(x)

    def span(data: str) -> alt.Chart:
        return placed(data).encode(x2="low:Q")

    x, room = score_axis(title, domain, unit.ticks), "height - font * 6"
    under_label = _line("datum.line + 0.6")
    has_room = "scale('x', datum.score) > 9 * font"  # on its left, where no dot is as high
    label_side: Look = {
        "align": ExprRef(f"{has_room} ? 'right' : 'left'"),
        "dx": ExprRef(f"{has_room} ? -6 : 6"),
    }
    ring: Look = {"color": INK, "filled": False, "strokeWidth": 2.5}
    dots = pile_dots(
        placed("seeds", "falling_seeds"), room, cursor="pointer" if seed else "default"
    )
    dots = dots.encode(key="seed:N")
    return alt.layer(
        over("sd")
        .mark_rect(y=_line(2.1), y2="height", color=HONEST, opacity=0.13)
        .encode(x="low:Q", x2="high:Q"),
        dots.add_params(pick(seed)) if seed else dots,
        pile_dots(placed("chosen", "gliding_ring"), room, area=6, **ring).encode(key="levels:N"),
        placed("undrawn").mark_point(y=ExprRef("height - 9"), size=190, opacity=1, **ring),
        placed("sd").mark_rule(y=_line(2.1), y2="height", strokeWidth=3),
        placed("sd")
        .mark_text(y=_line(1.5), fontWeight="bold", **inward("score", 0))
        .encode(text="label:N"),
        placed("ends").mark_rule(y=_line(2.1), y2=_line("datum.line + 0.5")),
        placed("ends").mark_text(y=_line("datum.line"), **label_side).encode(text="label:N"),
        span("bracket").mark_rule(y=under_label, strokeWidth=2),
        placed("bracket")
        .mark_text(y=_line(1.5), fontWeight="bold", **inward("score", 0))
        .encode(text="label:N"),
        span("guess").mark_rule(y=under_label, color=TRAIN, strokeWidth=4),
        placed("guess").mark_text(y=_line(0), **inward("score", 0)).encode(text="label:N"),
    ).properties(height=370)


def one_split(chosen: Lottery, t: Words, height: int = 235) -> Figure:
    """Every row in a place of its own, so that another seed visibly tests other rows."""
    column = "wrong" if chosen.has_classes else "miss"
    tested = pd.DataFrame({"row": chosen.tested[0], column: chosen.misses[0]}).sort_values("row")
    crossed = chosen.misses if chosen.has_classes else worst_tenth(chosen)
    rows = pd.DataFrame({"row": range(chosen.n_rows), "count": chosen.n_rows})
    heading = t("split.heading", seed=chosen.seeds[0], errors=crossed.sum(), rows=chosen.n_test)
    data = {
        "rows": rows,
        "tested": tested[["row"]],
        "wrong": pd.DataFrame({"row": np.sort(chosen.tested[crossed])}),
        "heading": pd.DataFrame({"label": [heading]}),
    }
    return Figure("split", _split_spec(chosen.n_rows, height), data, t("split.alt"), tested)


@themed
def _split_spec(count: int, height: int) -> Layers:
    def cells(data: str) -> alt.Chart:
        return in_grid(over(data), "width", "height - 1.7 * font", "datum.row", str(count))

    at: Look = {"x": ExprRef("datum.left"), "y": ExprRef("1.7 * font + datum.top"), "opacity": 1}
    dot = ExprRef("pow(0.8 * datum.side, 2)")
    return alt.layer(
        cells("rows").mark_circle(color=TRAIN, fillOpacity=0.4, size=dot, **at),
        cells("tested").mark_circle(color=TEST, size=dot, **at),
        cells("wrong").mark_point(
            shape=CROSS, color=INK, size=ExprRef("pow(1.1 * datum.side, 2)"), strokeWidth=2.2, **at
        ),
        over("heading")
        .mark_text(x=0, y=0, align="left", baseline="top", fontWeight="bold")
        .encode(text="label:N"),
    ).properties(height=height)


def growth(run: Lottery, t: Words) -> Figure:
    scores = pd.Series(run.scores)
    curve = pd.DataFrame(
        {
            "seeds": scores.index + 1,
            "range": scores.cummax() - scores.cummin(),
            "sd": scores.expanding().std().round(8),  # equal scores leave rounding noise
        }
    ).iloc[1:]
    titles = t("columns.seeds"), t("growth.axis"), t("columns.range"), t("columns.sd")
    spec = _growth_spec(*titles, unit_of(run))
    return Figure("growth", spec, {"curve": curve, "end": curve.tail(1)}, t("growth.alt"), curve)


@themed
def _growth_spec(seeds: str, gap: str, range_name: str, sd_name: str, unit: Unit) -> Layers:
    x = alt.X("seeds:Q", scale=fixed((0, len(SEEDS)))).axis(title=seeds)
    y = alt.Y("range:Q").scale(domain=AT_LEAST_A_POINT).axis(title=gap, labelExpr=unit.gap_ticks)
    curve, end = over("curve").encode(x), over("end").encode(x)
    name: Look = {"fontWeight": "bold", **inward("seeds", 0)}
    return alt.layer(
        curve.mark_line(interpolate="step-after", strokeWidth=2.5).encode(y),
        curve.mark_line(color=HONEST, strokeWidth=2.5).encode(y="sd:Q"),
        end.mark_text(text=range_name, dy=-11, **name).encode(y="range:Q"),
        end.mark_text(text=sd_name, dy=14, **name).encode(y="sd:Q"),
    ).properties(height=260)
