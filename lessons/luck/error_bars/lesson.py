"""A 95% interval makes a promise, and where new data is free the promise can be checked."""

from functools import partial
from pathlib import Path

from core.runtime.fetch import Fetch
from core.stats import summarise
from lessons.kit.blocks import Block, Blocks, Columns, Controls, Stat, Stats, Text, table
from lessons.kit.controls import Choice, Settings
from lessons.kit.guess import Guess, nearest
from lessons.kit.lesson import Lesson
from lessons.kit.population import introduction
from lessons.kit.scripts import recipe
from lessons.kit.sections import Facts, folded
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words

from . import experiment, figures, scripts
from .checks import CHECKS
from .experiment import HOLDOUT, RULES, SCHEMES, Coverage, cover, reshuffles, trials

RULE = Choice("rule", "plain", RULES)
SCHEME = Choice("scheme", "10x10", SCHEMES)
GUESSED_SHARE = {"all": 1.0, "promised": 0.95, "most": 0.8, "half": 0.5}


def given() -> Facts:
    return {"experiment": experiment, "scores": experiment.FOLDS * experiment.REPEATS}


def opening(t: Words) -> list[Block]:
    classes = {t(f"classes.{name}"): experiment.ROWS // 2 for name in ("pass", "fail")}
    return introduction(t("opening", **given()), classes, t)


def judge(fetch: Fetch) -> tuple[str, Facts]:
    run = cover(fetch(trials(SCHEME.default)), RULE.default, SCHEME.default)
    return nearest(GUESSED_SHARE, run.share), {"run": run}


def _scheme(s: Settings) -> str:
    return HOLDOUT if s[RULE] == "wilson" else s[SCHEME]


def _so_far(rule: str, scheme: str, fetch: Fetch) -> Coverage:
    return cover(fetch.partial(trials(scheme)), rule, scheme)


def _intervals(run: Coverage, t: Words, *, in_detail: bool) -> Columns:
    covered = t("stats.limits", run=run) if in_detail else ""
    needed = t("stats.needed", needed=100 * run.needed_half_width) if in_detail else ""
    stats = [
        Stat(t("stats.covered", run=run), f"{run.share:.1%}", covered, "truth"),
        Stat(t("stats.width"), t("stats.reach", reach=100 * run.half_width), needed),
    ]
    return Columns([7, 2], [[figures.intervals(run, t)], [Stats(stats)]])


def one_rule(rule: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield _intervals(_so_far(rule, SCHEME.default, fetch), t, in_detail=False)
    yield caption(t, rule)


def two_kinds_of_luck(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    redrawn = fetch.partial(trials("10-folds")).scores.mean(axis=1)
    yield figures.two_spreads(fetch(reshuffles()), redrawn, t)
    yield caption(t, "spreads")


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    rule, scheme = s[RULE], _scheme(s)
    yield Controls([RULE] if scheme == HOLDOUT else [RULE, SCHEME])
    run = _so_far(rule, scheme, fetch)
    yield _intervals(run, t, in_detail=True)
    yield Text(t.join([t("sentence.count", run=run), t(f"sentence.{run.verdict}")]), "sentence")
    notes = [t(f"note.{rule}", experiment=experiment)]
    if rule == "plain" and scheme == "10-folds":
        notes.append(t("note.one_pass"))
    yield Text(t.join(notes), "note")


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    redrawn = fetch.partial(trials("10-folds")).scores.mean(axis=1)
    reshuffled = fetch(reshuffles())
    yield Text(t("why.reshuffling", same=summarise(reshuffled), new=summarise(redrawn)))
    yield Text(t("why.correction"))
    yield folded("deeper", _every_rule(t, fetch), t)
    yield folded("method", [Text(t("why.rules")), Text(t("why.method", **given()))], t)


def _every_rule(t: Words, fetch: Fetch) -> Blocks:
    def cell(run: Coverage) -> str:
        return t("cell", run=run, reach=100 * run.half_width)

    rules, rows = [rule for rule in RULES if rule != "wilson"], []
    for scheme in SCHEMES:
        runs = [_so_far(rule, scheme, fetch) for rule in rules]
        rows.append([SCHEME.option_label(scheme, t), f"{runs[0].count:,}", *map(cell, runs)])
    yield Text(t("why.width"))
    names = (RULE.option_label(rule, t) for rule in rules)
    yield table([SCHEME.label(t), t("datasets"), *names], rows)
    holdout = _so_far("wilson", HOLDOUT, fetch)
    yield Text(t("why.wilson", experiment=experiment, cell=cell(holdout)))
    yield Text(t("why.caution"))


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("do"))
    yield recipe(t)
    yield scripts.count_coverage(s[RULE], _scheme(s))


GUESS = Guess(tuple(GUESSED_SHARE), given, judge, fixes=(RULE, SCHEME), scene=opening)
STEPS = (
    Step(partial(one_rule, "plain"), {RULE: "plain", SCHEME: SCHEME.default}, settles=True),
    Step(two_kinds_of_luck),
    Step(partial(one_rule, "corrected"), {RULE: "corrected"}),
)
LESSON = Lesson(
    Path(__file__).parent,
    (RULE, SCHEME),
    GUESS,
    see,
    why,
    do,
    STEPS,
    checks=CHECKS,
)
