"""Which rows do which job, fold by fold: in a plain search, and in a nested one."""

from collections.abc import Iterator

import altair as alt
import pandas as pd
from altair import ExprRef

from lessons.kit.blocks import Figure
from lessons.kit.charts import TEST, TRAIN, VALIDATION, Layers, over, themed
from lessons.kit.text import Words

from .experiments.tuning import OUTER_FOLDS

_COLOURS = {"train": TRAIN, "search": TRAIN, "validation": VALIDATION, "test": TEST}
_Block = tuple[str, str, float, float]  # its id, its job, and its ends as shares of the rows


def procedure(inner_folds: int, t: Words, *, is_nested: bool) -> Figure:
    """Nested, the first outer fold is opened up to show its search."""
    lanes: list[tuple[str, list[_Block]]] = []
    for fold in range(OUTER_FOLDS):
        jobs = ("search", "test") if is_nested else ("train", "validation")
        name = t("lanes.outer" if is_nested else "lanes.plain", number=fold + 1)
        lanes.append((name, list(_blocks(f"outer-{fold}", fold, OUTER_FOLDS, 1, *jobs))))
    searched = 1 - 1 / OUTER_FOLDS
    inner = [
        (
            t("lanes.inner", number=fold + 1),
            list(_blocks(f"inner-{fold}", fold, inner_folds, searched, "train", "validation")),
        )
        for fold in range(inner_folds if is_nested else 0)
    ]
    lanes[1:1] = inner
    blocks = pd.DataFrame(
        [(line, name, *block) for line, (name, own) in enumerate(lanes) for block in own],
        columns=["line", "fold", "id", "job", "start", "end"],
    )
    blocks = blocks.assign(
        lines=len(lanes),
        colour=blocks["job"].map(_COLOURS),
        label=[t(f"jobs.{job}.short") for job in blocks["job"]],
        is_inner=blocks["id"].str.startswith("inner"),
    ).sort_values("id", ascending=False)  # the outer ones keep their places, so that they glide
    data = {
        "blocks": blocks,
        "names": blocks.drop_duplicates("line"),
        "search": pd.DataFrame({"lines": len(lanes), "last": [len(inner)], "end": searched}).head(
            int(is_nested)
        ),
    }
    table = blocks.sort_values(["line", "start"])[["fold", "label", "start", "end"]]
    named = table.rename(columns={"label": "kind", "start": "low", "end": "high"})
    return Figure("procedure", _spec(), data, t("lanes.procedure_alt"), named)


def _blocks(
    lane: str, fold: int, folds: int, width: float, rest: str, held: str
) -> Iterator[_Block]:
    """The first fold is held out on the right, as the test box is drawn."""
    start, end = (width * (folds - fold - edge) / folds for edge in (1, 0))
    parts = ("left", rest, 0.0, start), ("held", held, start, end), ("right", rest, end, width)
    return ((f"{lane}-{part}", job, a, b) for part, job, a, b in parts if a < b)


@themed
def _spec() -> Layers:
    names, step = "6 * font", "height / datum.lines"

    def across(field: str) -> str:
        return f"{names} + datum.{field} * (width - {names})"

    def level(share: float) -> ExprRef:
        return ExprRef(f"(datum.line + {share}) * {step}")

    room = f"(datum.end - datum.start) * (width - {names})"
    return alt.layer(
        over("blocks", "gliding_blocks")
        .mark_rect(
            x=ExprRef(f"{across('start')} + (datum.is_inner ? 5 : 2)"),
            x2=ExprRef(f"{across('end')} - (datum.is_inner ? 5 : 2)"),
            y=level(0.1),
            y2=level(0.9),
            fill=ExprRef("datum.colour"),
            cornerRadius=5,
        )
        .encode(key="id:N"),
        over("blocks", "gliding_jobs")
        .mark_text(
            x=ExprRef(f"({across('start')} + {across('end')}) / 2"),
            y=level(0.52),
            color="white",
            fontSize=ExprRef(f"min(font, {room} / 5.1)"),
            fontWeight="bold",
        )
        .encode(text="label:N", key="id:N"),
        over("search", "late_search").mark_rect(
            x=ExprRef(f"{names} - 1"),
            x2=ExprRef(across("end")),
            y=1,
            y2=ExprRef(f"(datum.last + 1) * {step}"),
            filled=False,
            stroke="currentColor",
            strokeWidth=2.5,
            cornerRadius=8,
        ),
        over("names")
        .mark_text(
            x=ExprRef(f"{names} - 8"),
            y=level(0.52),
            align="right",
            fontWeight=ExprRef("datum.is_inner ? 'normal' : 'bold'"),
        )
        .encode(text="fold:N"),
    ).properties(height=350)
