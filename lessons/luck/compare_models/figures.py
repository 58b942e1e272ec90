"""Who wins how often, the ranking on one split, and two models' differences."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.lottery import Lottery
from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    HONEST,
    TRAIN,
    Domain,
    Layers,
    Look,
    fixed,
    level_line,
    look_of,
    over,
    themed,
)
from lessons.kit.motion import timeline
from lessons.kit.setups import MODEL
from lessons.kit.text import Words
from lessons.kit.units import Unit, domain_around, unit_of

from .experiment import SharedSplits

_R2_BARS = 16  # on each side of zero
_COUNTING_SECONDS = 4.0


def wins(every: SharedSplits, seeds: int, t: Words) -> Figure:
    """The splits are counted one by one, and each adds its win to a bar."""
    table = pd.DataFrame({"wins": every.wins, "mean": every.scores.mean()})
    table = table.sort_values("mean", ascending=False)
    names = [MODEL.option_label(model, t) for model in table.index]
    so_far = every.first_places[table.index].cumsum().set_axis(range(len(table)), axis="columns")
    tally = (
        so_far.reset_index().melt("seed", var_name="lane", value_name="wins").astype({"lane": int})
    )
    labels = [t("wins.label", model=n, mean=m) for n, m in zip(names, table["mean"], strict=True)]
    data = {
        "tally": tally.assign(last=tally["seed"].max()),
        "names": pd.DataFrame({"lane": range(len(table)), "label": labels}),
    }
    spec = _wins_spec(t("wins.axis"), len(table), seeds, t("replay"))
    table = table.reset_index(names="model").assign(model=names)
    return Figure("wins", spec, data, t("wins.alt"), table)


@themed
def _wins_spec(title: str, models: int, seeds: int, replay: str) -> Layers:
    x = alt.X("wins:Q", scale=fixed((0, seeds))).axis(title=title, format="d", tickCount=4)
    y = alt.Y("lane:Q", scale=fixed((models - 0.6, -0.65)), axis=None)
    counted = f"floor({seeds - 1} * pow(seconds / {_COUNTING_SECONDS}, 2))"
    tally = over("tally").transform_filter("datum.seed == min(counted, datum.last)").encode(x, y)
    return (
        alt.layer(
            over("names")
            .mark_rule(x=0, x2="width", color=TRAIN, opacity=0.15, strokeWidth=24)
            .encode(y),
            tally.mark_rule(color=HONEST, strokeWidth=24).encode(x2=alt.value(0)),
            tally.mark_text(
                align="left", dx=7, fontSize=ExprRef("1.3 * font"), fontWeight="bold"
            ).encode(text=alt.Text("wins:Q", format=".1~f")),
            over("names")
            .mark_text(x=0, align="left", baseline="bottom", dy=-15)
            .encode(y, text="label:N"),
        )
        .add_params(timeline(_COUNTING_SECONDS, replay), alt.param(name="counted", expr=counted))
        .properties(height=385)
    )


def podium(ranking: pd.Series, every: SharedSplits, t: Words) -> Figure:
    """The five models on one split. The axis holds every split, so that it stays still."""
    scores, unit = np.append(every.scores, ranking), unit_of(every.runs[every.best])
    domain = domain_around(scores.min(), scores.max(), unit)
    names = [MODEL.option_label(name, t) for name in ranking.index]
    table = pd.DataFrame({"model": names, "score": ranking.to_numpy()})
    places = ranking.rank(method="min", ascending=False).astype(int)
    models = table.assign(
        lane=table.index + 1,
        label=[
            t("podium.place", place=place, model=name, score=score)
            for place, name, score in zip(places, names, ranking, strict=True)
        ],
    )
    data = {"models": models.sort_values("model")}  # one order at every seed, so that they glide
    spec = _podium_spec(t("metric"), domain, unit)
    return Figure("podium", spec, data, t("podium.alt"), table)


def span(scores: np.ndarray, run: Lottery) -> float:
    """From the lowest score to the highest: in test rows, or else in R² as it is printed."""
    if run.has_classes:
        return round(float(np.ptp(scores)) * run.n_test)
    return float(np.ptp(scores.round(unit_of(run).decimals)))


@themed
def _podium_spec(title: str, domain: Domain, unit: Unit) -> Layers:
    x = alt.X("score:Q", scale=fixed(domain)).axis(title=title, format=unit.ticks, tickCount=4)
    y = alt.Y("lane:Q", scale=fixed((5.4, 0.3)), axis=None)

    def models(name: str) -> alt.Chart:
        return over("models", name).encode(y, key="model:N")

    return alt.layer(
        over("models").mark_rule(x=0, x2="width", color=TRAIN, opacity=0.35).encode(y),
        models("gliding_names")
        .mark_text(x=0, align="left", dy=ExprRef("-font"))
        .encode(text="label:N"),
        models("gliding_models").mark_point(size=260, opacity=1, **look_of("honest")).encode(x),
    ).properties(height=360)


def differences(every: SharedSplits, a: str, b: str, t: Words, height: int = 250) -> Figure:
    """How many splits end with each difference, either side of zero."""
    ahead, names = every.ahead(a, b), [MODEL.option_label(model, t) for model in (a, b)]
    if every.has_classes:  # the axis holds every pair, so that it keeps still
        step, bars = 1.0, round(np.ptp(every.scores.to_numpy(), axis=1).max() * every.n_test) + 2
    else:  # no bar reaches across zero, so that a win is never drawn as a loss
        step, bars = float(np.abs(ahead).max() or 1) / _R2_BARS, _R2_BARS + 1
        ahead = np.sign(ahead) * (np.ceil(np.abs(ahead) / step) - 0.5) * step
    leads, splits = np.unique(ahead, return_counts=True)
    table = pd.DataFrame({"lead": leads, "splits": splits})
    sides = pd.DataFrame(
        {
            "lead": [0],
            "left": ["← " + t("differences.side", model=names[1])],
            "right": [t("differences.side", model=names[0]) + " →"],
        }
    )
    rows = every.n_test if every.has_classes else 1
    low, high = np.multiply(every.comparison().pair(a, b).interval, rows)
    interval = pd.DataFrame({"lead": [low], "end": high, "words": t("differences.interval")})
    data = {"bars": table, "sides": sides, "interval": interval}
    titles = t("differences.axis", worth=1 / every.n_test), t("columns.splits")
    spec = _differences_spec(*titles, step, bars, int(1.5 * splits.max()) + 1, height)
    return Figure("differences", spec, data, t("differences.alt"), table)


@themed
def _differences_spec(
    lead: str, splits: str, step: float, bars: int, most: int, height: int
) -> Layers:
    x = alt.X("lead:Q", scale=fixed((-step * bars, step * bars))).axis(
        title=lead, format="~f", tickMinStep=step
    )
    y = alt.Y("splits:Q", scale=fixed((0, most))).axis(title=splits, format="d", tickCount=4)
    sides = over("sides").encode(x)
    top: Look = {"y": 0, "baseline": "top", "fontWeight": "bold", "limit": ExprRef("width / 2 - 8")}
    return alt.layer(
        over("bars")
        .mark_rule(
            y2="height",
            color=ExprRef(f"datum.lead ? '{HONEST}' : '{TRAIN}'"),
            strokeWidth=ExprRef(f"width / {2.5 * bars}"),
        )
        .encode(x, y),
        sides.mark_rule(strokeWidth=1.5),
        level_line(
            over("interval"),
            "2.1 * font",
            x=ExprRef("clamp(scale('x', datum.lead), 0, width)"),
            x2=ExprRef("clamp(scale('x', datum.end), 0, width)"),
            strokeWidth=7,
        ),
        over("interval")
        .mark_text(
            x=ExprRef("datum.lead > 0 ? scale('x', datum.lead) - 8 : scale('x', datum.end) + 8"),
            y=ExprRef("2.1 * font"),
            align=ExprRef("datum.lead > 0 ? 'right' : 'left'"),
        )
        .encode(text="words:N"),
        sides.mark_text(align="right", dx=-8, **top).encode(text="left:N"),
        sides.mark_text(align="left", dx=8, **top).encode(text="right:N"),
    ).properties(height=height)
