"""The charts' side of `motion.js`: parameters that the browser moves with no help from a server."""

import altair as alt

_STEP_SECONDS = 0.05


def timeline(seconds: float, replay: str) -> alt.Parameter:
    """A parameter named `seconds`, which runs from 0 to its end when the chart first appears.

    Under the chart it gets a slider, and a button that says `replay`. It rests at its end, so that
    is the picture on paper and for a visitor who prefers reduced motion.
    """
    slider = alt.binding_range(min=0, max=seconds, step=_STEP_SECONDS, name=replay)
    return alt.param(name="seconds", value=seconds, bind=slider)


def held(control_id: str, stops: int) -> alt.Parameter:
    """A parameter named `held`: the stop that a control's slider is on, even in mid-drag.

    It is -1 where the chart hears of a change at once anyway, as it does in the export.
    """
    unseen = alt.binding_range(min=-1, max=stops - 1, step=1, name=control_id)
    return alt.param(name="held", value=-1, bind=unseen)


def first(data: str, field: str) -> str:
    """An expression for a field of a dataset's first row. The data may come after the chart."""
    return f"(pluck(data('{data}'), '{field}')[0] || 0)"
