"""Charts that hold every test size at once, so that they can follow the slider while it is held."""

import threading
from collections.abc import Collection, Mapping
from functools import cache

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef
from cachetools import LRUCache, cached

from core.datasets import Setup
from core.lottery import SEEDS, Lottery
from core.own_table import OwnTable
from core.splits import random_splits
from lessons.kit.blocks import Figure
from lessons.kit.charts import (
    HONEST,
    TEST,
    TRAIN,
    Domain,
    Layers,
    Look,
    fixed,
    inward,
    look_of,
    over,
    score_domain,
    themed,
    wall_line,
)
from lessons.kit.controls import TEST_SIZES
from lessons.kit.grid import MOST_MOVING, in_grid
from lessons.kit.motion import first, held
from lessons.kit.pile import pile, pile_dots, score_axis
from lessons.kit.text import Words
from lessons.kit.units import Unit, r2_domain, unit_of
from lessons.luck.shared import AT_LEAST_A_POINT

_GAP = "min(56, width / 10)"  # between the two sides, in pixels
_NUMBER = alt.WindowFieldDef.from_dict({"op": "row_number", "as": "number"})
_PILE_BOX = (650, 170)
_LONGEST_R2_AXIS = 2  # below the best mean; a tiny test set can score far lower


def _following_the_slider(chart: Layers, height: int) -> Layers:
    """Add the parameter `stop`. Until the slider is heard from, the data says which it is."""
    stop = alt.param(name="stop", expr=f"held < 0 ? {first('stops', 'now')} : held")
    return chart.add_params(held("size", len(TEST_SIZES)), stop).properties(height=height)


def _at_stop(data: str, name: str | None = None) -> alt.Chart:
    return over(data, name).transform_filter("datum.stop == stop")


@cache
def _tested(dataset: str | OwnTable) -> pd.DataFrame:
    """Row by size: whether the first seed tests it. Those that it tests last come first."""
    y, stratify = Setup(dataset).rows()[1], Setup(dataset).has_classes
    tests = (random_splits(y, size, SEEDS[:1], stratify=stratify)[0][1] for size in TEST_SIZES)
    tested = pd.DataFrame([np.isin(np.arange(len(y)), test) for test in tests]).T
    return tested.loc[tested.sum(axis="columns").sort_values(kind="stable").index]


def sides(dataset: str | OwnTable, size: float, t: Words) -> Figure:
    tested, now = _tested(dataset), TEST_SIZES.index(size)
    # Evenly through that order, so that each side has its true share of the dots.
    drawn = tested.iloc[np.unique(np.linspace(0, len(tested) - 1, MOST_MOVING).round().astype(int))]
    rows = pd.DataFrame(
        {
            "row": drawn.index,
            "count": len(drawn),
            "tested": ["".join(line) for line in np.where(drawn, "y", "n")],  # a letter per stop
        }
    )
    n_test = tested.sum().to_numpy()
    stops = pd.DataFrame({"stop": range(len(TEST_SIZES)), "now": now, "count": len(drawn)}).assign(
        place=len(drawn) - drawn.sum().to_numpy(),
        train=[t("sides.train", rows=len(tested) - count) for count in n_test],
        test=[t("sides.test", rows=count, worth=1 / count) for count in n_test],
    )
    table = tested[now].sort_index().rename_axis("row").reset_index(name="is_test")
    stops["key"] = t("sides.key", rows=len(tested) / len(drawn)) * (len(drawn) < len(tested))
    return Figure("sides", _sides_spec(), {"rows": rows, "stops": stops}, t("sides.alt"), table)


@themed
def _sides_spec() -> Layers:
    box = f"width - {_GAP}", "height - 1.6 * font"
    rows = (
        over("rows", "quick_rows")
        .transform_calculate(is_test="substring(datum.tested, stop, stop + 1) == 'y'")
        .transform_window([_NUMBER], sort=[alt.SortField("is_test")])
    )
    heading: Look = {"y": 0, "baseline": "top", "fontWeight": "bold"}
    chart = alt.layer(
        in_grid(rows, *box, place="datum.number - 1")
        .mark_circle(
            x=ExprRef(f"datum.left + (datum.is_test ? {_GAP} : 0)"),
            y=ExprRef("1.6 * font + datum.top"),
            size=ExprRef("pow(0.72 * datum.side, 2)"),
            color=ExprRef(f"datum.is_test ? '{TEST}' : '{TRAIN}'"),
            opacity=1,
        )
        .encode(key="row:N"),
        wall_line(
            in_grid(_at_stop("stops", "quick_wall"), *box), f"datum.left + {_GAP} / 2", "1.6 * font"
        ).encode(key="count:N"),
        _at_stop("stops").mark_text(x=0, align="left", **heading).encode(text="train:N"),
        _at_stop("stops").mark_text(x="width", align="right", **heading).encode(text="test:N"),
        _at_stop("stops")
        .transform_filter("width > 700")
        .mark_text(x=ExprRef("0.42 * width"), y=0, baseline="top")
        .encode(text="key:N"),
    )
    return _following_the_slider(chart, height=110)


def pile_domain(runs: Collection[Lottery]) -> Domain:
    """With room for the seeds and sizes that are still to come, so that it seldom has to move."""
    summaries = [run.summary for run in runs]
    floor = min(min(each.lowest, each.mean - 4 * each.sd) for each in summaries)
    if all(run.has_classes for run in runs):
        return score_domain(floor, 1, step=0.05)
    return r2_domain(max(floor, max(each.mean for each in summaries) - _LONGEST_R2_AXIS), 1)


def piles(runs: Mapping[float, Lottery], size: float, t: Words) -> Figure:
    """`runs` has the present size, and any others that are ready."""
    by_stop = {TEST_SIZES.index(each): run for each, run in runs.items()}
    domain = pile_domain(runs.values())
    stops = pd.DataFrame(
        [(at, run.summary.mean, t("pile.mean", all=run.summary)) for at, run in by_stop.items()],
        columns=["stop", "score", "words"],
    )
    data = {
        "seeds": pd.concat(_dots(at, run, domain) for at, run in by_stop.items()),
        "stops": stops.assign(now=TEST_SIZES.index(size), score=stops["score"].clip(domain[0])),
    }
    least = data["stops"][data["stops"]["stop"] == 0]
    words = [t("pile.first", size=TEST_SIZES[0], mean=by_stop[0].summary.mean) for _ in least.index]
    data["first"] = least.assign(words=words)
    spec = _piles_spec(t("pile.axis"), domain, unit_of(runs[size]))
    return Figure("seeds", spec, data, t("pile.alt"), runs[size].frame())


@cached(
    LRUCache(4 * len(TEST_SIZES)),
    key=lambda stop, run, domain: (stop, run.scores.tobytes(), run.n_test, domain),
    lock=threading.Lock(),
)
def _dots(stop: int, run: Lottery, domain: Domain) -> pd.DataFrame:
    """Every size's pile goes with every change, so each is stacked once and kept small."""
    whole_numbers = dict.fromkeys(["seed", "stop", "level", "levels"], np.uint8)
    return pile(run, domain, _PILE_BOX).assign(stop=stop).astype(np.float32).astype(whole_numbers)


@themed
def _piles_spec(title: str, domain: Domain, unit: Unit) -> Layers:
    x = score_axis(title, domain, unit.ticks)
    before = over("first").transform_filter("stop > 0").encode(x)  # the mean to compare with
    second_line = ExprRef("1.3 * font")
    chart = alt.layer(
        pile_dots(_at_stop("seeds"), "height - 2.7 * font").encode(x, key="seed:N"),
        before.mark_rule(y=0, y2="height", strokeDash=[3, 3]),
        before.mark_text(y=0, baseline="top", **inward("score")).encode(text="words:N"),
        _at_stop("stops").mark_rule(y=second_line, y2="height", strokeWidth=1.5).encode(x),
        _at_stop("stops")
        .mark_text(y=second_line, baseline="top", fontWeight="bold", **inward("score"))
        .encode(x, text="words:N"),
    )
    return _following_the_slider(chart, height=255)


def over_sizes(
    curve: pd.DataFrame, field: str, size: float, unit: Unit, height: int, t: Words
) -> Figure:
    """The SD or the mean across all test sizes, with a ring on the present one."""
    stops = curve.assign(stop=curve["size"].map(TEST_SIZES.index), now=TEST_SIZES.index(size))
    spec = _curve_spec(field, t(f"curve.{field}"), t("curve.axis"), unit, height)
    return Figure(field, spec, {"stops": stops}, t(f"curve.{field}_alt"), curve[["size", field]])


@themed
def _curve_spec(field: str, title: str, across: str, unit: Unit, height: int) -> Layers:
    x = alt.X("size:Q", scale=fixed((0, 0.95))).axis(title=across, format="%", tickCount=3)
    labels = unit.gap_ticks if field == "sd" else f"format(datum.value, '{unit.ticks}')"
    domain = AT_LEAST_A_POINT if field == "sd" else alt.Undefined
    y = (
        alt.Y(f"{field}:Q")
        .scale(domain=domain, zero=field == "sd", nice=3)
        .axis(title=None, tickCount=3, grid=True, labelExpr=labels)
    )
    chart = alt.layer(
        over("stops").mark_line(color=HONEST, strokeWidth=2).encode(x, y),
        _at_stop("stops", "quick_cursor")
        .mark_point(size=220, opacity=1, **look_of("honest"))
        .encode(x, y, key="now:N"),
        _at_stop("stops").mark_text(
            text=title, x=0, y=-8, align="left", baseline="bottom", fontWeight="bold"
        ),
    )
    return _following_the_slider(chart, height=height)
