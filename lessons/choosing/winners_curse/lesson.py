"""The best of many tries is partly the luckiest, and luck does not come back."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from core.leaks.test_tuning import HELD_OUT, TRAIN
from core.runtime.fetch import Fetch
from core.stats import Gap
from core.worlds import FRESH_ROWS
from lessons.kit.blocks import Block, Blocks, Columns, Controls, Figure, Stat, Stats, Text, table
from lessons.kit.controls import Choice, Settings
from lessons.kit.gaps import points_above
from lessons.kit.guess import Guess, nearest
from lessons.kit.lesson import Lesson
from lessons.kit.population import introduction
from lessons.kit.scripts import recipe
from lessons.kit.sections import Facts, folded
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words

from . import experiment, figures, scripts
from .checks import CHECKS
from .experiment import Contests, best_by_luck, contests

SCENE = Choice("scene", "seed", tuple(experiment.SCENES))
TRIES = Choice("tries", experiment.MOST_TRIES, (1, 3, 10, 30, experiment.MOST_TRIES))
GUESSED_SHARE_KEPT = {"all": 1.0, "half": 0.5, "nothing": 0.0, "worse": -0.5}
ACCURACY_SCENES = ("seed", "settings", "leaderboard")
WIDE_SEARCH = 1_000
HALF_A_POINT = 0.005


def given() -> Facts:
    return {"rows": experiment.ROWS, "tries": TRIES.default}


def opening(t: Words) -> list[Block]:
    classes = {t(f"classes.{name}"): experiment.ROWS // 2 for name in ("leave", "stay")}
    return introduction(t("opening", **given()), classes, t)


def judge(fetch: Fetch) -> tuple[str, Facts]:
    run = fetch(contests(SCENE.default))
    right = nearest(GUESSED_SHARE_KEPT, run.gain.mean / run.lead.mean)
    return right, {"lead": _tenths(100 * run.lead.mean), "gain": _tenths(_gain(run))}


def _tenths(value: float) -> str:
    return f"{value:z.1f}".replace("-", "−")


def _gain(run: Contests) -> float:
    return points_above(run.winner_fresh.mean(), run.average_fresh.mean())


def _kind_of(gain: Gap) -> str:
    """A gain can be told from zero and still be too small to matter."""
    return "tiny" if gain.size + gain.margin < HALF_A_POINT else gain.direction


def _headline(scene: str, run: Contests) -> dict[str, str]:
    """The winner's two scores and their yardstick, as they are written."""
    means = {"best": run.best.mean(), "fresh": run.winner_fresh.mean()}
    if scene == "backtest":
        means["luck"] = best_by_luck(run.tries)
        return {name: _tenths(mean) for name, mean in means.items()}
    means["average"] = run.average_fresh.mean()
    return {name: f"{mean:.1%}" for name, mean in means.items()}


def _curve(scene: str, whole: Contests, tries: int, t: Words) -> Figure:
    draw = figures.sharpe_curve if scene == "backtest" else figures.accuracy_curve
    return draw(whole.curve(), TRIES.options, tries, t)


def picking(scene: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    whole, t = fetch.partial(contests(scene), at_least=2), t.within(scene)
    curve = _curve(scene, whole, whole.tries, t)
    yield replace(curve, spec=curve.spec | {"height": 420})
    yield caption(t, scene, tries=whole.tries, **_headline(scene, whole))


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([SCENE, TRIES])
    scene = s[SCENE]
    t = t.within(scene)
    whole = fetch.partial(contests(scene), at_least=2)
    run = whole.first(s[TRIES])

    curve = _curve(scene, whole, run.tries, t)
    stats = Stats(
        [
            Stat(t(f"columns.{name}"), value, tone=figures.TONES.get(name, "plain"))
            for name, value in _headline(scene, run).items()
        ]
    )
    if scene == "leaderboard":
        yield Columns([4, 3, 2], [[curve], [figures.shake_up(run, TRIES.options, t)], [stats]])
    else:
        yield Columns([7, 2], [[curve], [stats]])
    yield Text(_sentence(scene, run, t), "sentence")
    yield Text(t("note", datasets=run.datasets), "note")


def _sentence(scene: str, run: Contests, t: Words) -> str:
    headline = _headline(scene, run)
    if run.tries == 1:
        return t("sentence.one", **headline)
    lines = [t("sentence.many", tries=run.tries, **headline)]
    if scene in ACCURACY_SCENES:  # a coin has no skill to gain, whatever a sample says
        fall = points_above(run.best.mean(), run.winner_fresh.mean())
        lines.append(t(f"sentence.curse.{run.curse.direction}", points=fall))
        lines.append(t(f"sentence.gain.{_kind_of(run.gain)}", points=abs(_gain(run))))
    return t.join(lines)


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    scene, tries = s[SCENE], s[TRIES]
    yield Text(t("why.mechanism"))
    story = [t(f"{scene}.story")]
    if scene == "leaderboard" and tries > 1:
        story.append(t("why.shake_up", run=fetch(contests(scene)).first(tries)))
    yield Text(t.join(story))
    yield Text(t("why.real_gain"))
    yield folded("deeper", _deeper(scene, tries if tries > 1 else TRIES.default, t, fetch), t)
    sizes = {"train": len(TRAIN), "test": len(HELD_OUT), "new": FRESH_ROWS}
    yield folded("method", [Text(t(f"{scene}.method", experiment=experiment, **sizes))], t)


def _deeper(scene: str, tries: int, t: Words, fetch: Fetch) -> Blocks:
    if scene == "backtest":
        yield Text(t("why.deflated", tries=WIDE_SEARCH, luck=best_by_luck(WIDE_SEARCH)))
    yield Text(t("why.gains"))
    runs = {name: fetch(contests(name)).first(tries) for name in ACCURACY_SCENES}
    rows = [
        (
            SCENE.option_label(name, t),
            _tenths(100 * run.lead.mean),
            f"{_tenths(_gain(run))} ± {_tenths(100 * run.gain.margin)}",
            t(f"table.{_kind_of(run.gain)}"),
        )
        for name, run in runs.items()
    ]
    header = [t("table.best_of", tries=tries), t("table.lead"), t("table.gain"), t("table.real")]
    yield table(header, rows)
    yield Text(t("table.note"), "note")


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("do"))
    yield recipe(t)
    yield scripts.contest(s[SCENE], s[TRIES])


STEPS = tuple(
    Step(partial(picking, scene), {SCENE: scene, TRIES: TRIES.default}, settles=scene == "seed")
    for scene in ("seed", "leaderboard", "backtest")
)
LESSON = Lesson(
    Path(__file__).parent,
    (SCENE, TRIES),
    Guess(tuple(GUESSED_SHARE_KEPT), given, judge, fixes=(SCENE, TRIES), scene=opening),
    see,
    why,
    do,
    STEPS,
    presets=[Settings({SCENE: "backtest"})],  # the table of gains computes the other scenes
    checks=CHECKS,
)
