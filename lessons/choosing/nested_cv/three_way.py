"""Training, validation and test rows as three boxes, and the race that is run on them."""

import altair as alt
import pandas as pd
from altair import ExprRef

from lessons.kit.blocks import Figure
from lessons.kit.charts import LEAKY, TEST, TRAIN, VALIDATION, Layers, Look, over, themed
from lessons.kit.grid import in_grid
from lessons.kit.motion import first
from lessons.kit.text import Words

from .experiments.search import ROWS
from .experiments.tuning import INNER_FOLDS, OUTER_FOLDS

BOXES, RACE, TESTED = range(3)  # how much of the story is drawn
# Each box's colour, and where it lies as shares of the width.
_JOBS = {"train": (TRAIN, 0, 0.38), "validation": (VALIDATION, 0.4, 0.69), "test": (TEST, 0.71, 1)}
_TRACK = 0.69  # of the width, for the candidates' bars


def three_way(race: pd.DataFrame, stage: int, t: Words) -> Figure:
    """`race` has each candidate's `validation` and `test` score, and `is_winner`."""
    tested = ROWS // OUTER_FOLDS
    validated = (ROWS - tested) // INNER_FOLDS
    boxes = pd.DataFrame(_JOBS.values(), columns=["colour", "start", "end"]).assign(
        count=[ROWS - tested - validated, validated, tested],
        name=[t(f"jobs.{job}.name") for job in _JOBS],
        job=[t(f"jobs.{job}.does") for job in _JOBS],
        stage=stage,
    )
    rows = boxes.loc[boxes.index.repeat(boxes["count"]), ["colour", "start", "end", "count"]]
    rows = rows.assign(place=rows.groupby(level=0).cumcount(), row=range(ROWS))
    candidates = race[["is_winner"]].assign(
        place=race.index, count=len(race), score=race["validation"] * (stage >= RACE)
    )
    winner = race[race["is_winner"]].iloc[0]
    marks = pd.DataFrame(
        {
            "score": [winner["validation"], winner["test"]],
            "at": [_TRACK * (race["is_winner"].idxmax() + 0.5) / len(race), (_TRACK + 1.02) / 2],
            "label": [t("race.won", score=winner["validation"]), f"{winner['test']:.1%}"],
            "foot": [t("race.candidates", count=len(race)), t("race.winner")],
            "middle": [_TRACK / 2, (_TRACK + 1.02) / 2],
            "due": [RACE, TESTED],
        }
    )
    data = {
        "boxes": boxes,
        "rows": rows,
        "candidates": candidates,
        "tested": marks.tail(1).assign(score=winner["test"] * (stage >= TESTED)),
        "marks": marks[marks["due"] <= stage],
    }
    # The others' test scores are left out, since nobody may look at them.
    table = race.assign(test=race["test"].where(race["is_winner"]))[["validation", "test"]]
    return Figure("three-way", _spec(), data, t("race.alt"), table)


@themed
def _spec() -> Layers:
    top, floor = "1.5 * font", "(height - 1.5 * font)"
    tall = f"(stage == {BOXES} ? height - 4.8 * font : 62)"

    def level(score: str) -> str:
        return f"{floor} - {score} * ({floor} - {top} - 70)"

    def across(share: str) -> ExprRef:
        return ExprRef(f"({share}) * width")

    rows = in_grid(
        over("rows", "gliding_rows"), "(datum.end - datum.start) * width - 16", f"{tall} - 12"
    )
    middle = across("(datum.start + datum.end) / 2")
    bar: Look = {"y": ExprRef(level("datum.score")), "y2": ExprRef(floor)}
    return (
        alt.layer(
            over("boxes", "gliding_boxes")
            .mark_rect(
                x=across("datum.start"),
                x2=across("datum.end"),
                y=ExprRef(top),
                y2=ExprRef(f"{top} + {tall}"),
                fill=ExprRef("datum.colour"),
                fillOpacity=0.1,
                stroke=ExprRef("datum.colour"),
                strokeWidth=2.5,
                cornerRadius=10,
            )
            .encode(key="start:N"),
            rows.mark_circle(
                x=ExprRef("datum.start * width + 8 + datum.left"),
                y=ExprRef(f"{top} + 6 + datum.top"),
                size=ExprRef(f"pow(min(width / 30, stage == {BOXES} ? 34 : 15), 2)"),
                color=ExprRef("datum.colour"),
                opacity=1,
            ).encode(key="row:N"),
            over("boxes")
            .mark_text(x=middle, y=0, baseline="top", fontWeight="bold")
            .encode(text="name:N"),
            over("boxes")
            .transform_filter(f"stage == {BOXES}")
            .mark_text(x=middle, y=ExprRef("height - 2.8 * font"), baseline="top", lineBreak="\n")
            .encode(text="job:N"),
            over("candidates", "gliding_candidates")
            .mark_rect(
                x=across(f"{_TRACK} * (datum.place + 0.1) / datum.count"),
                x2=across(f"{_TRACK} * (datum.place + 0.9) / datum.count"),
                color=ExprRef(f"datum.is_winner ? '{LEAKY}' : '{VALIDATION}'"),
                **bar,
            )
            .encode(key="place:N"),
            over("tested", "gliding_tested")
            .mark_rect(x=across("datum.at - 0.04"), x2=across("datum.at + 0.04"), color=TEST, **bar)
            .encode(key="due:N"),
            over("marks", "late_values")
            .mark_text(
                x=ExprRef("max(datum.at * width, 5 * font)"),
                y=ExprRef(f"{level('datum.score')} - 5"),
                baseline="bottom",
                fontSize=ExprRef("1.3 * font"),
                fontWeight="bold",
            )
            .encode(text="label:N", key="due:N"),
            over("marks")
            .mark_text(x=across("datum.middle"), y="height", baseline="bottom")
            .encode(text="foot:N"),
        )
        .add_params(alt.param(name="stage", expr=first("boxes", "stage")))
        .properties(height=420)
    )
