"""The eighty patients as dots that glide across the split, and the pile of their splits' scores.

How the marks move is in `motion.css`, which finds each layer by its name.
"""

import base64
import io
from collections.abc import Sequence
from functools import partial

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef
from PIL import Image

from core.patients import (
    MALIGNANT,
    PATIENTS,
    RADIUS,
    SAMPLE,
    SAMPLES,
    SEEDS,
    TEXTURE,
    PatientSplit,
    patients,
)

from .blocks import Block, Figure, Text
from .charts import (
    CROSS,
    INK,
    TEST,
    TRAIN,
    Layers,
    over,
    themed,
)
from .pile import pile_dots, score_axis, stack
from .population import introduction
from .text import Words

HEIGHT = 380
SCORE_AXIS = (0.6, 1.0)  # holds every split at every setting
# Where each panel lies, as shares of the chart's width. The wall stands between the two sides.
_PANELS = {"all": (0.0, 1.0), "train": (0.0, 0.48), "test": (0.52, 1.0)}
_RADIUS_TICKS = (10, 15, 20, 25)
_SHADE = (217, 154, 0, 56)  # red, green, blue and opacity of the part that is called malignant

_DOT = "(width < 500 ? 34 : 105)"  # the area of a patient's dot


def opening(t: Words) -> list[Block]:
    malignant = int((patients()[0][1] == MALIGNANT).sum())
    classes = {t("scene.malignant"): malignant, t("scene.benign"): PATIENTS - malignant}
    return introduction(t("opening", patients=PATIENTS), classes, t)


def sampling(t: Words) -> Text:
    """How the patients were chosen, for "How this was computed"."""
    facts = {"new": len(patients()[1][1]), "samples": len(SAMPLES), "sample": SAMPLE}
    return Text(t("scene.sampling", patients=PATIENTS, splits=len(SEEDS), **facts))


def rows(split: PatientSplit | None, t: Words) -> Figure:
    """The patients on their two features: all in one panel, or on their sides of a split."""
    table = _rows_table(split)
    dots = table.assign(x=list(map(_across, table["radius"], table["side"])))
    # A key that is new with each split makes these appear afresh, once the rows have landed.
    crosses = dots[dots["wrong"]].assign(id=lambda rows: rows["patient"] + PATIENTS * rows["seed"])
    data = _ground(split, table, t) | {
        "rows": dots[["patient", "x", "texture", "side", "is_malignant"]],
        "crosses": crosses[["id", "x", "texture"]],
    }
    named = table.assign(
        diagnosis=[
            t("scene.malignant" if is_so else "scene.benign") for is_so in table["is_malignant"]
        ],
        side=[t(f"scene.sides.{side}") for side in table["side"]],
    )
    names = t("columns.radius"), t("columns.texture"), t("scene.malignant"), t("scene.benign")
    shown = named[["patient", "radius", "texture", "diagnosis", "side", "wrong"]]
    return Figure("rows", _rows_spec(*names), data, t("scene.alt"), shown)


def _rows_table(split: PatientSplit | None) -> pd.DataFrame:
    (X, y), row = patients()[0], np.arange(PATIENTS)
    table = pd.DataFrame(
        {"patient": row + 1, "radius": X[:, 0], "texture": X[:, 1], "is_malignant": y == MALIGNANT}
    ).assign(side="all", wrong=False, seed=0)
    if split is None:
        return table
    if len(split.test):
        table["side"] = np.where(np.isin(row, split.test), "test", "train")
    return table.assign(wrong=np.isin(row, split.wrong), seed=split.seed)


def _ground(split: PatientSplit | None, table: pd.DataFrame, t: Words) -> dict[str, pd.DataFrame]:
    """What lies under the rows: the panels and their axes, the model's shading and the wall."""
    sides = ["train", "test"] if split and len(split.test) else ["all"]
    panels = pd.DataFrame([_PANELS[side] for side in sides], columns=["left", "right"])
    shading = panels.assign(url=_picture(split) if split else "")
    ticks = [(radius, _across(radius, side)) for side in sides for radius in _RADIUS_TICKS]
    headings = (
        [_heading(side, table, t) for side in sides] if split else [t("scene.all", rows=PATIENTS)]
    )
    return {
        "panels": panels.assign(middle=panels.mean(axis="columns"), label=headings),
        "ticks": pd.DataFrame(ticks, columns=["radius", "x"]),
        "shading": shading if split else shading.head(0),
        "wall": pd.DataFrame({"x": [0.5] * (len(sides) - 1)}),
    }


def _across(radius: float, side: str) -> float:
    """Where a radius lies in a side's panel, as a share of the chart's width."""
    return float(np.interp(radius, RADIUS, _PANELS[side]))


def _heading(side: str, table: pd.DataFrame, t: Words) -> str:
    own = table[table["side"] == side]
    return t(f"scene.headings.{side}", rows=len(own), wrong=int(own["wrong"].sum()))


def _picture(split: PatientSplit) -> str:
    """The model's answer at every point, as one small image. The browser smooths its edges."""
    pixels = np.flipud(split.says_malignant).astype(np.uint8)
    image = Image.fromarray(pixels).convert("P")
    image.putpalette([*_SHADE[:3], 0, *_SHADE], "RGBA")
    image.save(file := io.BytesIO(), "PNG", optimize=True)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


@themed
def _rows_spec(radius: str, texture: str, malignant: str, benign: str) -> Layers:
    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q").scale(domain=[0, 1]).axis(None)

    y = (
        alt.Y("texture:Q")
        .scale(domain=list(TEXTURE), nice=False)
        .axis(title=texture, values=[15, 20, 25, 30], domain=False)
    )
    whole_height = {"y": alt.value(0), "y2": alt.value("height")}
    colour = ExprRef(f"datum.side == 'test' ? '{TEST}' : '{TRAIN}'")
    label = partial(alt.Chart.mark_text, baseline="top")
    return alt.layer(
        over("panels")
        .mark_rect(color=TRAIN, opacity=0.09)
        .encode(x("left"), x2="right:Q", **whole_height),
        over("shading", "shading")
        .mark_image(aspect=False)
        .encode(x("left"), x2="right:Q", url="url:N", **whole_height),
        over("wall").mark_rule(strokeWidth=5, strokeCap="round").encode(x("x")),
        over("rows", "gliding_rows")
        .mark_point(
            size=ExprRef(_DOT),
            stroke=colour,
            strokeWidth=ExprRef("width < 500 ? 1.3 : 2"),
            fill=colour,
            fillOpacity=ExprRef("datum.is_malignant ? 1 : 0"),
            opacity=1,
        )
        .encode(x("x"), y, key="patient:N"),
        over("crosses", "late_crosses")
        .mark_point(
            shape=CROSS,
            color=INK,
            opacity=1,
            size=ExprRef(f"2.4 * {_DOT}"),
            strokeWidth=2.2,
        )
        .encode(x("x"), y, key="id:N"),
        label(over("panels"), y=4, dx=6, align="left", text=f"○ {benign}").encode(x("left")),
        label(over("panels"), y=4, dx=-6, align="right", text=f"● {malignant}").encode(x("right")),
        label(over("ticks"), y=ExprRef("height + 5")).encode(x("x"), text="radius:Q"),
        label(
            over("panels"),
            y=ExprRef("height + 5 + 1.25 * font"),
            text=radius,
        ).encode(x("middle")),
        over("panels")
        .mark_text(baseline="bottom", y=-6, fontWeight="bold")
        .encode(x("middle"), text="label:N"),
    ).properties(height=HEIGHT)


def pile(splits: Sequence[PatientSplit], every: Sequence[PatientSplit], t: Words) -> Figure:
    """A dot for each split's test score. `every` split sets their size, so that they keep it."""
    scores = np.array([each.test_score for each in every])
    dots = stack(scores, 1 / len(every[0].test), SCORE_AXIS, (350, 170))
    dots = dots.assign(seed=[each.seed for each in every]).head(len(splits))
    spec = _pile_spec(t("scene.pile_axis"))
    return Figure("scores", spec, {"scores": dots}, t("scene.pile_alt"), dots[["seed", "score"]])


@themed
def _pile_spec(title: str) -> Layers:
    dots = pile_dots(over("scores", "falling_scores"), "height")
    x = score_axis(title, SCORE_AXIS, ticks=4)
    return alt.layer(dots.encode(x, key="seed:N")).properties(height=250)
