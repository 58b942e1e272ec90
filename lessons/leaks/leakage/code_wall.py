"""The pipeline as lines of code. A switch moves its line above the split, or changes it."""

import altair as alt
import pandas as pd
from altair import ExprRef

from lessons.kit.blocks import Figure
from lessons.kit.charts import INK, LEAKY, Layers, level_line, over, themed
from lessons.kit.text import Words

from .clinic import FOLDS
from .experiment import Switches

SPLIT = "train, test = next(cv.split(X, y, patient))"
# By switch: the honest line, and the leaky one.
_FIRST = {
    "followup": ('X = df.drop(columns="followup").values', 'X = df.values  # with "followup"'),
    "visits": (
        f"cv = StratifiedGroupKFold({FOLDS})",
        f"cv = StratifiedKFold({FOLDS}, shuffle=True)",
    ),
}
_MOVING = {
    "scale": ("X = scaler.fit(X[train]).transform(X)", "X = scaler.fit_transform(X)"),
    "select": (
        "X = selector.fit(X[train], y[train]).transform(X)",
        "X = selector.fit_transform(X, y)",
    ),
    "oversample": ("train = oversample(train, y)", "X, y, patient = oversample_all(X, y, patient)"),
}
_LETTERS = 53  # in the longest line, with its margin


def lines(leaks: Switches) -> dict[str, str]:
    """In the order that they run, by the switch that each belongs to."""
    is_on = leaks._asdict()
    first = {name: versions[is_on[name]] for name, versions in _FIRST.items()}
    early = {name: leaky for name, (_, leaky) in _MOVING.items() if is_on[name]}
    late = {name: honest for name, (honest, _) in _MOVING.items() if not is_on[name]}
    return {**first, **early, "split": SPLIT, **late, "fit": "model.fit(X[train], y[train])"}


def code_wall(leaks: Switches, t: Words) -> Figure:
    table = pd.DataFrame(lines(leaks).items(), columns=["step", "code"])
    table["is_leak"] = [getattr(leaks, step, False) for step in table["step"]]
    # In one order at every setting, since a mark that changes its place does not glide.
    rows = table.assign(line=table.index).sort_values("step")
    data = {"lines": rows, "split": rows[rows["step"] == "split"]}
    return Figure("code", _spec(len(rows)), data, t("chart.code_alt"), table[["code", "is_leak"]])


@themed
def _spec(count: int) -> Layers:
    step, size = f"height / {count}", f"min(font, width / {0.6 * _LETTERS:.1f})"

    def level(share: float) -> str:
        return f"(datum.line + {share}) * {step}"

    return alt.layer(
        over("lines", "gliding_tints")
        .mark_rect(
            x=0,
            x2="width",
            y=ExprRef(level(0)),
            y2=ExprRef(level(1)),
            fill=ExprRef(f"datum.is_leak ? '{LEAKY}' : '#888'"),
            fillOpacity=ExprRef("datum.is_leak ? 0.2 : datum.step == 'split' ? 0.3 : 0.08"),
        )
        .encode(key="step:N"),
        level_line(over("split", "gliding_wall"), level(0), strokeWidth=4).encode(key="step:N"),
        over("lines", "gliding_lines")
        .transform_calculate(words="(datum.is_leak ? '▲' : '\u00a0') + '\u00a0' + datum.code")
        .mark_text(
            x=4,
            y=ExprRef(level(0.54)),
            align="left",
            font="'Source Code Pro', monospace",
            fontSize=ExprRef(size),
            fontWeight=ExprRef("datum.is_leak || datum.step == 'split' ? 'bold' : 'normal'"),
            color=ExprRef(f"datum.is_leak ? '{LEAKY}' : '{INK}'"),
        )
        .encode(text="words:N", key="step:N"),
    ).properties(height=34 * count)
