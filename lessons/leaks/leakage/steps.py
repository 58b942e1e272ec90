"""The honest script, and then each leak alone: its cause, its line of code and its cost."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from core.leaks.pictures import Relatives
from core.runtime.fetch import Fetch
from lessons.kit.blocks import Block, Blocks, Columns, Controls, Figure
from lessons.kit.controls import Settings
from lessons.kit.relatives import FAMILIES, relatives
from lessons.kit.steps import Step, caption
from lessons.kit.strips import strips
from lessons.kit.text import Words

from . import causes, clinic, figures
from .code_wall import code_wall
from .controls import BATCH, SWITCHES, leaks_of
from .experiment import Switches, switchboard

_CLINIC = 0
_TESTED = 3  # of the families that are drawn


def _show(name: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    leaks = leaks_of(s)
    is_on = getattr(leaks, name)
    yield Controls([SWITCHES[name]])
    yield _slide(_CAUSES[name](is_on, t, fetch), s, t, fetch)
    sizes = {"kept": clinic.KEPT_COLUMNS, "columns": clinic.COLUMNS}
    yield caption(t, f"{name}.{'on' if is_on else 'off'}", **sizes)


def _honest(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    leaks = leaks_of(s)
    yield _slide(_visits(leaks.visits, t, fetch), s, t, fetch)
    yield caption(t, "honest.on" if any(leaks) else "honest.off")


def _slide(cause: Figure, s: Settings, t: Words, fetch: Fetch) -> Block:
    leaks = leaks_of(s)
    cost = figures.bars(leaks, fetch(switchboard(leaks)), fetch(switchboard(Switches())), t)
    return Columns([9, 13], [[cause], [code_wall(leaks, t), cost]])


def _visits(is_on: bool, t: Words, fetch: Fetch) -> Figure:
    honest, now = (fetch(causes.visits(_CLINIC, by_visit=each)) for each in (False, is_on))
    return _relatives(now, honest, "patient", t)


def _oversample(is_on: bool, t: Words, fetch: Fetch) -> Figure:
    honest, now = (fetch(causes.ill_visits(_CLINIC, copies_first=each)) for each in (False, is_on))
    return _relatives(now, honest, "visit", t)


def _relatives(now: Relatives, honest: Relatives, family: str, t: Words) -> Figure:
    """The first few on each side of the honest split, so that the switch keeps the same ones."""
    trained, tested = (np.unique(honest.family[rows]) for rows in honest.split)
    apart = clinic.VISITS if family == "visit" else 1  # one visit of each patient
    drawn = [*trained[::apart][: FAMILIES - _TESTED], *tested[::apart][:_TESTED]]
    heading = t(f"chart.{family}.heading", leaked=len(now.recognised), rows=len(now.split[1]))
    return relatives(now, drawn, heading, f"chart.{family}.name", t)


def _scale(is_on: bool, t: Words, fetch: Fetch) -> Figure:
    return _strips("scale", fetch(causes.scaled_both_ways(_CLINIC)), 1 if is_on else None, t)


def _select(is_on: bool, t: Words, fetch: Fetch) -> Figure:
    rows = fetch(causes.kept_noise(_CLINIC, selects_first=is_on))
    return _strips("select", rows, 0 if is_on else None, t)


def _followup(is_on: bool, t: Words, fetch: Fetch) -> Figure:
    ticks = t("chart.followup.no"), t("chart.followup.yes")
    return _strips("followup", fetch(causes.followups(_CLINIC)), 0 if is_on else None, t, ticks)


def _strips(
    name: str, rows: pd.DataFrame, leaky_side: int | None, t: Words, ticks: tuple[str, ...] = ()
) -> Figure:
    heading, left, right, axis = (
        t(f"chart.{name}.{part}") for part in ("heading", "left", "right", "axis")
    )
    if name == "select" and leaky_side is not None:
        left = t("chart.select.fooled")
    is_test = (rows["side"] == 0) | (name == "scale")
    marked = rows.assign(is_test=is_test, is_leaked=rows["side"] == leaky_side)
    return strips(marked, heading, (left, right), axis, t, ticks, shows_means=not ticks)


_CAUSES: dict[str, Callable[[bool, Words, Fetch], Figure]] = {
    "scale": _scale,
    "select": _select,
    "oversample": _oversample,
    "visits": _visits,
    "followup": _followup,
}
STEPS = (
    Step(_honest, {BATCH: 0, **dict.fromkeys(SWITCHES.values(), False)}),
    *(
        Step(
            partial(_show, name),
            {BATCH: 0, **{switch: switch.id == name for switch in SWITCHES.values()}},
            settles=name == "oversample",  # the last of the three that the guess compares
        )
        for name in SWITCHES
    ),
)
