"""Five leaks on one pipeline: flip one, and the report parts from the score on new data."""

from itertools import product
from pathlib import Path

import numpy as np

from core.runtime.fetch import Fetch
from lessons.kit.blocks import (
    Action,
    Block,
    Blocks,
    Columns,
    Controls,
    Stat,
    Stats,
    Text,
    Tone,
    Waiting,
)
from lessons.kit.controls import Settings
from lessons.kit.gaps import shown_gap
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.population import introduction
from lessons.kit.repairs import side_by_side
from lessons.kit.scripts import recipe
from lessons.kit.sections import Facts, folded
from lessons.kit.text import Words

from . import clinic, figures, scripts
from .checks import CHECKS
from .code_wall import code_wall
from .controls import BATCH, SWITCHES, leaks_of
from .experiment import DATASETS_PER_BATCH, ClinicScores, Switches, seeds_of, switchboard
from .repairs import REPAIRS
from .steps import STEPS

ALL_OFF = Switches()
ASKED_ABOUT = ("scale", "select", "oversample")
HARMLESS = 2  # points; a leak that moves the score by less is nearly harmless


def given() -> Facts:
    return {
        "patients": clinic.PATIENTS,
        "visits": clinic.VISITS,
        "columns": clinic.COLUMNS,
        "kept": clinic.KEPT_COLUMNS,
        "datasets": DATASETS_PER_BATCH,
    }


def opening(t: Words) -> list[Block]:
    ill = round(clinic.PATIENTS * clinic.ILL_SHARE)
    classes = {t("classes.1"): ill, t("classes.0"): clinic.PATIENTS - ill}
    return introduction(t("opening", **given()), classes, t)


def judge(fetch: Fetch) -> tuple[str, Facts]:
    honest = fetch(switchboard(ALL_OFF)).reported
    alone = {step: fetch(switchboard(ALL_OFF.flip(step))).reported for step in ASKED_ABOUT}
    moves = {step: shown_gap(scores, honest).points for step, scores in alone.items()}
    mildest = min(moves, key=moves.__getitem__)
    return mildest if moves[mildest] < HARMLESS else "same", moves


def _panel(batch: int, t: Words) -> list[Block]:
    switches = SWITCHES.values()
    actions = [
        Action("all-on", t("actions.all_on"), dict.fromkeys(switches, True)),
        Action("all-off", t("actions.all_off"), dict.fromkeys(switches, False)),
        Action("new-patients", t("actions.new"), {BATCH: (batch + 1) % int(BATCH.high + 1)}),
    ]
    return [*(Controls([switch]) for switch in switches), Controls(actions)]


def _numbers(leaks: Switches, now: ClinicScores, honest: ClinicScores, t: Words) -> Stats:
    def stat(name: str, scores: np.ndarray, tone: Tone) -> Stat:
        return Stat(t(f"columns.{name}"), f"{scores.mean():.1%}", t(f"detail.{name}"), tone)

    return Stats(
        [
            stat("reported", now.reported, figures.reported_tone(leaks)),
            stat("honest", honest.reported, "honest"),
            stat("fresh", now.fresh, "truth"),
        ]
    )


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    leaks, batch = leaks_of(s), int(s[BATCH])
    so_far = fetch.if_started(switchboard(leaks, batch))
    yield figures.bars(leaks, so_far, None, t) if so_far else Waiting(136)
    yield Columns([2, 3], [_panel(batch, t), [code_wall(leaks, t)]])
    now = fetch(switchboard(leaks, batch))
    gap = shown_gap(now.reported, now.fresh)
    lines = [t(f"sentence.{gap.direction}", points=gap.points)]
    if gap.direction != "unclear" and not any(leaks._replace(scale=False)):
        lines.append(t("sentence.estimate"))
    yield Text(t.join(lines), "sentence")


def _every_clinic(leaks: Switches, batch: int, t: Words, fetch: Fetch) -> Blocks:
    now, honest = fetch(switchboard(leaks, batch)), fetch(switchboard(ALL_OFF, batch))
    yield _numbers(leaks, now, honest, t)
    yield figures.datasets(leaks, now, honest, seeds_of(batch), t)
    yield Text(t("chart.estimate", miss=100 * np.abs(honest.reported - honest.fresh).mean()))


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("why.mechanism"))
    yield folded("clinics", _every_clinic(leaks_of(s), int(s[BATCH]), t, fetch), t)
    seeds = seeds_of(int(s[BATCH]))
    method = t("method", **given(), first=seeds[0], last=seeds[-1], clinic=clinic)
    yield folded("method", [Text(method)], t)


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("do.rules"))
    yield recipe(t)
    yield folded("repairs", _repairs(t), t)
    yield scripts.two_scores(leaks_of(s), int(s[BATCH]))


def _repairs(t: Words) -> Blocks:
    for name, repair in REPAIRS.items():
        yield Text(t(f"do.{name}"))
        yield side_by_side(repair, t)


# Fewest leaks first, since a presenter starts with one switch at a time.
_COMBINATIONS = sorted(product([False, True], repeat=len(SWITCHES)), key=sum)

LESSON = Lesson(
    Path(__file__).parent,
    (*SWITCHES.values(), BATCH),
    Guess((*reversed(ASKED_ABOUT), "same"), given, judge, fixes=(BATCH,), scene=opening),
    see,
    why,
    do,
    STEPS,
    presets=[Settings(dict(zip(SWITCHES.values(), each, strict=True))) for each in _COMBINATIONS],
    checks=CHECKS,
)
