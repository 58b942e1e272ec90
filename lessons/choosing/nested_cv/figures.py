"""The leaky and the nested score over many datasets, or over many shuffles of one."""

import altair as alt
import pandas as pd
from altair import ExprRef

from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    COLOURS,
    GHOST,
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
from lessons.kit.text import Words

from .experiments.search import GRIDS, Datasets
from .experiments.tuning import SHUFFLES, Searches

_TONES = {"leaky": "leaky", "nested": "honest"}


def _shown(method: str, opacity: float = 1) -> ExprRef:
    """Full for the method that is switched on, a ghost for the other."""
    return ExprRef(f"datum.method == '{method}' ? {opacity} : {opacity * GHOST}")


def by_candidates(
    every: Datasets, t: Words, present: int | None = None, height: int = 400
) -> Figure:
    """Each score's mean as the search grows. A band marks the `present` number of candidates."""
    frames = {count: every.searches(count).frame().drop(columns="seed") for count in GRIDS}
    table = pd.DataFrame({count: frame.mean() for count, frame in frames.items()}).T
    table = table.reset_index(names="candidates")
    means = table.assign(stop=table.index, untuned=every.untuned)
    ends = (
        means.iloc[-1][[*_TONES, "truth", "untuned"]].rename("score").sort_values(ascending=False)
    )
    labels = ends.reset_index().assign(
        stop=means["stop"].max(),
        label=[t(f"chart.{name}", score=score) for name, score in ends.items()],
        colour=[COLOURS.get(_TONES.get(name, ""), INK) for name in ends.index],
        # The nested score ends close to the score on new data, so their names move apart.
        side=[0, -1, 1, 0],
    )
    data = {"means": means, "labels": labels, "cursor": means[means["candidates"] == present]}
    domain = score_domain(ends.min(), ends.max(), 0.05)
    spec = _candidates_spec(t("chart.candidates"), domain, height)
    return Figure("candidates", spec, data, t("chart.alt"), table)


@themed
def _candidates_spec(title: str, domain: Domain, height: int) -> Layers:
    stops = list(GRIDS)
    before_names = [12, ExprRef("width - 10 * font")]
    x = alt.X("stop:Q", scale=fixed((0, len(stops) - 1), range=before_names)).axis(
        title=title, values=list(range(len(stops))), labelExpr=f"{stops}[datum.value]"
    )

    def scores(data: str, field: str) -> alt.Chart:
        y = alt.Y(f"{field}:Q", scale=fixed(domain)).axis(title=None, format="~%", tickCount=4)
        return over(data).encode(x, y)

    layers = [
        over("cursor").mark_rule(color=TRAIN, opacity=0.2, strokeWidth=24).encode(x),
        scores("means", "untuned").mark_line(color=TRAIN, strokeWidth=2),
        scores("means", "truth").mark_line(strokeDash=TRUTH_DASH, strokeWidth=3),
        scores("labels", "score")
        .mark_text(
            align="left",
            dx=14,
            dy=ExprRef("datum.side * 0.4 * font"),
            color=ExprRef("datum.colour"),
            fontWeight="bold",
        )
        .encode(text="label:N"),
    ]
    for name, tone in _TONES.items():
        layers += [
            scores("means", name).mark_line(color=COLOURS[tone], strokeWidth=4),
            scores("means", name).mark_point(size=200, opacity=1, **look_of(tone)),
        ]
    return alt.layer(*layers).properties(height=height)


def by_shuffle(runs: Searches, method: str, t: Words) -> Figure:
    table = runs.frame()
    scores = table[["leaky", "nested"]].to_numpy()
    domain = score_domain(scores.min(), scores.max())
    spec = _shuffles_spec(t("chart.shuffle"), t("metric"), domain)
    data = {"runs": table.assign(method=method)}
    return Figure("shuffles", spec, data, t("chart.shuffle_alt"), table)


@themed
def _shuffles_spec(shuffle: str, accuracy: str, domain: Domain) -> Layers:
    def scores(field: str) -> alt.Chart:
        return over("runs").encode(
            alt.X("seed:Q", scale=fixed((-0.5, len(SHUFFLES) - 0.5))).axis(
                title=shuffle, format="d"
            ),
            alt.Y(f"{field}:Q", scale=fixed(domain)).axis(title=accuracy, format="~%", grid=True),
        )

    return alt.layer(
        scores("leaky").mark_rule(color=TRAIN, strokeWidth=2).encode(y2="nested:Q"),
        *(
            scores(name).mark_point(size=150, opacity=_shown(name), **look_of(tone))
            for name, tone in _TONES.items()
        ),
    ).properties(height=260)
