"""The eighty patients as dots that glide across the split, and the pile of their splits' scores.

How the marks move is in `motion.css`, which finds each layer by its name.
"""

import base64
import io
import math
from collections.abc import Sequence
from functools import partial

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef
from PIL import Image

from core.patients import MALIGNANT, PATIENTS, RADIUS, TEXTURE, PatientSplit, patients

from .blocks import Figure
from .charts import (
    COLOURS,
    CROSS,
    INK,
    LEAKY,
    SHAPES,
    TEST,
    TRAIN,
    TRUTH_DASH,
    Layers,
    over,
    themed,
)
from .text import Words

HEIGHT = 345
SCORE_AXIS = (0.6, 1.0)  # holds every split at every setting
# Where each panel lies, as shares of the chart's width. The wall stands between the two sides.
_PANELS = {"all": (0.0, 1.0), "train": (0.0, 0.48), "test": (0.52, 1.0)}
_RADIUS_TICKS = (10, 15, 20, 25)
_SHADE = (217, 154, 0, 56)  # red, green, blue and opacity of the part that is called malignant
_ABREAST = 2  # dots of one score, in the pile

_DOT = "(width < 500 ? 34 : 105)"  # the area of a patient's dot


def rows(split: PatientSplit | None, t: Words) -> Figure:
    """The patients on their two features: all in one panel, or on their sides of a split."""
    table = _rows_table(split)
    dots = table.assign(x=list(map(_across, table["radius"], table["side"])))
    data = _ground(split, table, t) | {"rows": _with_hidden_copies(dots)}
    # A key that is new with each split makes these appear afresh, once the rows have landed.
    marked = dots.assign(id=dots["id"] + (f"-{split.seed}-{split.copies}" if split else ""))
    ties = marked.assign(twin_x=[_across(radius, "train") for radius in table["radius"]])
    data["ties"] = ties.loc[table["has_twin"], ["id", "x", "twin_x", "texture"]]
    data["crosses"] = marked.loc[table["wrong"], ["id", "x", "copy", "texture"]]

    named = table.assign(
        diagnosis=[
            t("scene.malignant" if is_so else "scene.benign") for is_so in table["is_malignant"]
        ],
        side=[t(f"scene.sides.{side}") for side in table["side"]],
    )
    return Figure(
        "rows",
        _rows_spec(t("columns.radius"), t("columns.texture")),
        data,
        t("scene.alt"),
        named[["patient", "radius", "texture", "diagnosis", "side", "wrong"]],
    )


def _rows_table(split: PatientSplit | None) -> pd.DataFrame:
    (X, y), copies = patients()[0], split.copies if split else 1
    row = np.arange(PATIENTS * copies)
    patient, copy = np.divmod(row, copies)
    table = pd.DataFrame(
        {
            "id": [f"{each}-{number}" for each, number in zip(patient, copy, strict=True)],
            "patient": patient + 1,
            "copy": copy,
            "radius": X[patient, 0],
            "texture": X[patient, 1],
            "is_malignant": y[patient] == MALIGNANT,
        }
    )
    if split is None:
        return table.assign(side="all", wrong=False, has_twin=False)
    return table.assign(
        side=np.where(np.isin(row, split.test), "test", "train"),
        wrong=np.isin(row, split.wrong),
        has_twin=np.isin(row, split.with_twins),
    )


def _ground(split: PatientSplit | None, table: pd.DataFrame, t: Words) -> dict[str, pd.DataFrame]:
    """What lies under the rows: the panels and their axes, the model's shading and the wall."""
    sides = ["train", "test"] if split else ["all"]
    panels = pd.DataFrame([_PANELS[side] for side in sides], columns=["left", "right"])
    shading = panels.assign(url=_picture(split) if split else "")
    ticks = [(radius, _across(radius, side)) for side in sides for radius in _RADIUS_TICKS]
    return {
        "panels": panels.assign(
            middle=panels.mean(axis="columns"), label=[_heading(side, table, t) for side in sides]
        ),
        "ticks": pd.DataFrame(ticks, columns=["radius", "x"]),
        "shading": shading if split else shading.head(0),
        "wall": pd.DataFrame({"x": [0.5] if split else []}),
    }


def _with_hidden_copies(dots: pd.DataFrame) -> pd.DataFrame:
    """Copies that are not made yet wait unseen under their originals, and glide out from there."""
    every = dots.assign(is_shown=True)
    if not dots["copy"].any():
        hidden = dots.assign(id=dots["id"].str.replace("-0", "-1"), copy=1, is_shown=False)
        # In the order of the copied table, since an element that changes its place does not glide.
        every = pd.concat([every, hidden]).sort_values(["patient", "copy"])
    return every.drop(columns=["patient", "radius", "wrong"])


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
def _rows_spec(radius: str, texture: str) -> Layers:
    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q").scale(domain=[0, 1]).axis(None)

    y = (
        alt.Y("texture:Q")
        .scale(domain=list(TEXTURE), nice=False)
        .axis(title=texture, values=[15, 20, 25, 30], domain=False)
    )
    whole_height = {"y": alt.value(0), "y2": alt.value("height")}
    colour = ExprRef(f"datum.has_twin ? '{LEAKY}' : datum.side == 'test' ? '{TEST}' : '{TRAIN}'")
    beside_twin = ExprRef(f"datum.copy * sqrt({_DOT}) / 3")  # so that a pair on one side is seen
    label = partial(alt.Chart.mark_text, baseline="top")
    return alt.layer(
        over("panels")
        .mark_rect(color=TRAIN, opacity=0.09)
        .encode(x("left"), x2="right:Q", **whole_height),
        over("shading", "shading")
        .mark_image(aspect=False)
        .encode(x("left"), x2="right:Q", url="url:N", **whole_height),
        over("wall").mark_rule(strokeWidth=5, strokeCap="round").encode(x("x")),
        over("ties", "late_ties")
        .mark_rule(color=LEAKY, opacity=0.3)
        .encode(x("x"), y, x2="twin_x:Q", key="id:N"),
        over("rows", "gliding_rows")
        .mark_point(
            size=ExprRef(_DOT),
            shape=ExprRef(f"datum.has_twin ? '{SHAPES['leaky']}' : 'circle'"),
            stroke=colour,
            strokeWidth=ExprRef("width < 500 ? 1.3 : 2"),
            fill=colour,
            fillOpacity=ExprRef("datum.is_malignant ? 1 : 0"),
            opacity=ExprRef("datum.is_shown ? 1 : 0"),
            xOffset=beside_twin,
        )
        .encode(x("x"), y, key="id:N"),
        over("crosses", "late_crosses")
        .mark_point(
            shape=CROSS,
            color=INK,
            opacity=1,
            size=ExprRef(f"2.4 * {_DOT}"),
            strokeWidth=2.2,
            xOffset=beside_twin,
        )
        .encode(x("x"), y, key="id:N"),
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


def pile(
    splits: Sequence[PatientSplit], every: Sequence[PatientSplit], truth: float | None, t: Words
) -> Figure:
    """A dot for each split's test score. `every` split sets their size, so that they keep it."""
    table = pd.DataFrame(
        {"seed": [each.seed for each in splits], "score": [each.test_score for each in splits]}
    )
    level, place = np.divmod(table.groupby("score").cumcount(), _ABREAST)
    in_level = table.groupby(["score", level])["seed"].transform("size")
    tallest = pd.Series([each.test_score for each in every]).value_counts().max()
    tone = "leaky" if every[0].copies > 1 else "honest"
    dots = table.assign(
        level=level,
        across=place - (in_level - 1) / 2,
        levels=math.ceil(tallest / _ABREAST),
        # A patient's copies are wrong together, so the score moves in steps of one patient.
        step=every[0].copies / len(every[0].test) / (SCORE_AXIS[1] - SCORE_AXIS[0]),
        colour=COLOURS[tone],
        shape=SHAPES[tone],
    )
    line = pd.DataFrame({"score": [truth], "label": [t("scene.new_patients")]})
    data = {"scores": dots, "truth": line[line["score"].notna()].astype({"score": float})}
    return Figure("scores", _pile_spec(t("scene.pile_axis")), data, t("scene.pile_alt"), table)


@themed
def _pile_spec(title: str) -> Layers:
    x = (
        alt.X("score:Q")
        .scale(domain=list(SCORE_AXIS), nice=False)
        .axis(title=title, format="%", values=[0.6, 0.7, 0.8, 0.9, 1])
    )
    # As wide as the gap between two scores allows, and no taller than the chart.
    size = f"min(0.74 * width * datum.step / {_ABREAST}, (height - 1.5 * font) / datum.levels)"
    return alt.layer(
        over("truth").mark_rule(strokeDash=TRUTH_DASH, strokeWidth=2).encode(x),
        over("truth")
        .mark_text(align="right", baseline="top", dx=-6, y=0)
        .encode(x, text="label:N"),
        over("scores", "falling_scores")
        .mark_point(
            filled=True,
            opacity=1,
            color=ExprRef("datum.colour"),
            shape=ExprRef("datum.shape"),
            size=ExprRef(f"pow(0.92 * {size}, 2)"),
            xOffset=ExprRef(f"datum.across * {size}"),
            y=ExprRef(f"height - 1 - (datum.level + 0.5) * {size}"),
        )
        .encode(x, key="seed:N"),
    ).properties(height=225)
