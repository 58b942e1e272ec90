"""Cross-validation as it happens: the rows shuffle, are cut into folds, and take their turns."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.datasets import Setup
from core.folds import FoldScores
from lessons.kit.blocks import Figure
from lessons.kit.charts import TEST, TRAIN, Layers, over, themed
from lessons.kit.grid import MOST_MOVING, in_grid
from lessons.kit.motion import timeline
from lessons.kit.text import Words

from .experiment import Scheme

DEALING, TURNS, DONE = range(3)  # the first two play once, and the last is the whole picture
_SHUFFLE, _CUT, _DEALT, _TURNS_SECONDS = 0.9, 2.0, 3.0, 7.0  # in seconds


def diagram(
    run: FoldScores,
    setup: Setup,
    scheme: Scheme,
    stage: int,
    t: Words,
    *,
    with_training: bool = False,
) -> Figure:
    """The first pass of `run`. Only the whole picture tells the classes apart."""
    k, y = scheme.k, setup.rows()[1]
    tests = [test for _, test in run.splits[:k]]
    shades = _rarity(y) if setup.has_classes else (y > y.mean()).astype(float)
    rows = _every_row(tests, shades if stage == DONE else np.ones(len(y)))
    by_class = rows.groupby(["fold", "shade"]).size().unstack(fill_value=0)
    warnings = np.where((by_class == 0).any(axis="columns") & setup.has_classes, "⚠", "")
    form = "diagram.both" if with_training else "diagram.score"
    lanes = pd.DataFrame({"fold": range(k), "solid": by_class[1.0].to_numpy(), "warning": warnings})
    lanes["label"] = [t(form, test=run.scores[i], train=run.train_scores[i]) for i in range(k)]
    headings = [
        t("diagram.in_order", rows=len(y)),
        t("diagram.shuffled" if scheme.shuffled else "diagram.unshuffled"),
        t("diagram.cut", k=k),
        *(t("diagram.turn", fold=fold + 1, rows=len(test)) for fold, test in enumerate(tests)),
        t("diagram.key"),
    ]
    data = {
        "rows": _drawn(rows, shuffled=scheme.shuffled),
        "lanes": lanes,
        "blocks": lanes[["fold"]].merge(pd.DataFrame({"block": range(k)}), how="cross"),
        "headings": pd.DataFrame({"moment": range(len(headings)), "words": headings}),
    }
    return Figure("folds", _spec(stage, t("replay")), data, t("diagram.alt"), run.frame())


def _rarity(y: np.ndarray) -> np.ndarray:
    """A shade for each row's class, from 0 for the commonest to 1 for the rarest."""
    ranks = pd.Series(np.bincount(y)).rank(method="first", ascending=False).to_numpy() - 1
    return np.asarray(ranks[y] / ranks.max())


def _every_row(tests: list[np.ndarray], shades: np.ndarray) -> pd.DataFrame:
    fold = np.empty(len(shades), int)
    for number, test in enumerate(tests):
        fold[test] = number
    return pd.DataFrame({"row": range(len(shades)), "fold": fold, "shade": shades})


def _drawn(rows: pd.DataFrame, *, shuffled: bool) -> pd.DataFrame:
    """A fair share of each class in each fold, with its place at each stage."""
    # One fixed order, so that much the same rows are drawn at every setting.
    mixed = rows.sample(frac=1, random_state=0)
    alike = mixed.groupby(["fold", "shade"])["row"]
    share = (alike.transform("size") * MOST_MOVING / len(rows)).round().clip(lower=1)
    mixed = mixed[alike.cumcount() < share]
    in_order = mixed["row"].rank().astype(int) - 1
    return mixed.assign(
        in_order=in_order,
        # A shuffle settles the folds and nothing more, so any order within a fold will do.
        shuffled=mixed["fold"].rank(method="first").astype(int) - 1 if shuffled else in_order,
        place=mixed.sort_values("shade", ascending=False, kind="stable").groupby("fold").cumcount(),
        count=len(mixed),
        most=mixed["fold"].value_counts().max(),
    ).sort_index()


@themed
def _spec(stage: int, replay: str) -> Layers:
    # 0 in the file's order, 1 shuffled, 2 cut into folds, one more for each turn, and then all done
    moments = {
        DEALING: f"seconds < {_SHUFFLE} ? 0 : seconds < {_CUT} ? 1 : 2",
        TURNS: f"3 + min(floor(seconds * k / {_TURNS_SECONDS}), k - 1)",
        DONE: "3 + k",
    }
    top, rows_end = "1.8 * font", "height - 1.6 * font" if stage == DEALING else "0.36 * height"
    lanes_top = f"{rows_end} + 1.5 * font"
    parameters = {
        "k": "max(length(data('lanes')), 1)",
        "moment": moments[stage],
        "turn": "moment - 3",
        "is_cut": "moment >= 2",
        "block": "width / k",
        "gap": "min(block / 5, 16)",
        "is_narrow": "block < 3.4 * font",  # the scores then stand on end
        "foot": "(is_narrow ? 7 : 2.5) * font",
        "lane": f"(height - foot - ({lanes_top})) / k",
    }

    def done(data: str) -> alt.Chart:
        return over(data).transform_filter("datum.fold <= turn")

    rows = in_grid(
        over("rows", "gliding_rows"),
        width="is_cut ? block - gap : k * block - gap",
        height=f"{rows_end} - {top}",
        place="is_cut ? datum.place : moment ? datum.shuffled : datum.in_order",
        of="is_cut ? datum.most : datum.count",
    )
    colour = ExprRef(f"datum.fold == turn ? '{TEST}' : '{TRAIN}'")
    middle, lane_top = (
        ExprRef("(datum.fold + 0.5) * block - gap / 2"),
        f"{lanes_top} + datum.fold * lane",
    )
    under_rows = "datum.solid + datum.warning" if stage == DONE else "datum.fold + 1"
    chart = alt.layer(
        over("lanes", "late_boxes")
        .transform_filter("is_cut")
        .mark_rect(
            x=ExprRef("datum.fold * block"),
            x2=ExprRef("(datum.fold + 1) * block - gap"),
            y=ExprRef(f"{top} - 3"),
            y2=ExprRef(rows_end),
            color=TRAIN,
            fillOpacity=0.2,
            cornerRadius=6,
        )
        .encode(key="fold:N"),
        rows.mark_point(
            x=ExprRef("datum.left + (is_cut ? datum.fold * block : 0)"),
            y=ExprRef(f"{top} + datum.top"),
            size=ExprRef("pow(0.66 * datum.side, 2)"),
            stroke=colour,
            strokeWidth=ExprRef("min(datum.side / 8, 2)"),
            fill=colour,
            fillOpacity=ExprRef("datum.shade"),
            opacity=1,
        ).encode(key="row:N"),
        over("lanes", "late_counts")
        .transform_filter("is_cut")
        .transform_calculate(count=under_rows)
        .mark_text(
            x=middle,
            y=ExprRef(f"{rows_end} + 2"),
            baseline="top",
            fontSize=ExprRef("min(font, 0.7 * block)"),
        )
        .encode(text="count:N", key="fold:N"),
        done("blocks").mark_rect(
            x=ExprRef("datum.block * block"),
            x2=ExprRef("(datum.block + 1) * block - gap"),
            y=ExprRef(lane_top),
            y2=ExprRef(f"{lane_top} + min(0.8 * lane, 26)"),
            color=ExprRef(f"datum.block == datum.fold ? '{TEST}' : '{TRAIN}'"),
            opacity=ExprRef("datum.block == datum.fold ? 1 : 0.45"),
            cornerRadius=3,
        ),
        done("lanes")
        .transform_calculate(words="is_narrow ? replace(datum.label, '\\n', ' ') : datum.label")
        .mark_text(
            x=middle,
            y=ExprRef("height - foot + 2"),
            angle=ExprRef("is_narrow ? 270 : 0"),
            align=ExprRef("is_narrow ? 'right' : 'center'"),
            baseline=ExprRef("is_narrow ? 'middle' : 'top'"),
            fontWeight="bold",
            lineBreak="\n",
        )
        .encode(text="words:N"),
        over("headings")
        .transform_filter("datum.moment == moment")
        .mark_text(x=0, y=0, align="left", baseline="top", fontWeight="bold")
        .encode(text="words:N"),
    )
    clock = [] if stage == DONE else [timeline(_TURNS_SECONDS if stage else _DEALT, replay)]
    others = (alt.param(name=name, expr=code) for name, code in parameters.items())
    return chart.add_params(*clock, *others).properties(height=370 if stage == DONE else 400)
