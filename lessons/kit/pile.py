"""A dot for each split, stacked at its score."""

import math
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.lottery import Lottery
from core.stats import ROUNDING

from .charts import Domain, fixed, look_of

_USUAL_BOX = (700, 180)  # pixels
_LARGEST_DOT, _SMALLEST_DOT = 24, 4
_R2_STACKS = 40


def stack(
    scores: np.ndarray, step: float, domain: Domain, box: tuple[int, int] = _USUAL_BOX
) -> pd.DataFrame:
    """Where each dot goes. Scores that round to one `step` share a stack.

    They stand a few abreast, if that lets dots be larger in a pile of about the size of `box`.
    """
    steps = pd.Series(np.round(scores / step))
    rank, count = steps.groupby(steps).cumcount(), steps.groupby(steps).transform("size")
    gap = step / (domain[1] - domain[0])  # between neighbouring stacks, in lengths of the axis

    is_perfect = steps * step > 1 - ROUNDING  # such a stack leans left, since nothing scores more
    widest = 1.5 if is_perfect.any() else 1

    def slot(abreast: int) -> float:
        return gap / (widest * abreast + 0.8 if abreast > 1 else 1)  # so that stacks stay apart

    def levels(abreast: int) -> int:
        return math.ceil(int(count.max()) / abreast)

    abreast = max(
        range(1, 7), key=lambda n: min(box[0] * slot(n), box[1] / levels(n), _LARGEST_DOT)
    )
    level = rank // abreast
    in_level = (count - level * abreast).clip(upper=abreast)
    return pd.DataFrame(
        {
            "score": steps * step,
            "level": level,
            "across": rank % abreast - (in_level - 1) * np.where(is_perfect, 1, 0.5),
            "levels": levels(abreast),
            "slot": slot(abreast),
        }
    )


def pile(run: Lottery, domain: Domain, box: tuple[int, int] = _USUAL_BOX) -> pd.DataFrame:
    """An accuracy has a stack for each number of errors, so every dot is at its exact score."""
    step = 1 / run.n_test if run.has_classes else r2_step(domain)
    return stack(run.scores.clip(min=domain[0]), step, domain, box).assign(seed=run.seeds)


def r2_step(domain: Domain) -> float:
    """R² does not move in steps, so its axis is cut into equal ones."""
    return (domain[1] - domain[0]) / _R2_STACKS


def pile_dots(
    layer: alt.Chart, room: str, floor: str = "height", area: float = 1, **look: Any
) -> alt.Chart:
    """The dots of a `stack`. They stand on `floor` and rise by at most `room`, both expressions.

    A ring around a dot has a larger `area`, as a multiple of the dot's.
    """
    rise = f"min(({room}) / datum.levels, {_LARGEST_DOT})"
    size = f"max(min({rise}, width * datum.slot), {_SMALLEST_DOT})"
    dots: alt.Chart = layer.mark_point(
        **{**look_of("honest"), "opacity": 1, **look},
        y=ExprRef(f"{floor} - 2 - (datum.level + 0.5) * min({rise}, {size})"),
        xOffset=ExprRef(f"datum.across * min({size}, width * datum.slot)"),
        size=ExprRef(f"{area} * pow({size} * 0.92, 2)"),
    )
    return dots


def score_axis(title: str, domain: Domain, form: str = "~%", ticks: int = 6) -> alt.X:
    scale = fixed(domain, range=[8, ExprRef("width - 14")])  # room for a dot at either end
    return alt.X("score:Q", scale=scale).axis(title=title, format=form, tickCount=ticks)
