"""Every row is either tested or learned from, and both ends of that trade hurt."""

from pathlib import Path
from random import Random

import pandas as pd

from core.datasets import Setup
from core.lottery import SEEDS, Lottery, lottery
from core.runtime.fetch import Fetch, Pending
from core.splits import TEST_SIZE, sample_worth
from lessons.kit.blocks import Block, Blocks, Columns, Controls, Text
from lessons.kit.checks import Check
from lessons.kit.controls import TEST_SIZES, Choice, Settings, Values
from lessons.kit.grid import MOST_MOVING
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.scripts import recipe, script, split_loop
from lessons.kit.sections import Facts, folded
from lessons.kit.setups import DATASET, MODEL, chosen, describe, setup_of
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words
from lessons.kit.units import unit_of
from lessons.luck.shared import gives_one_answer, guess_at, setup_notes

from . import figures

SIZE = Choice("size", TEST_SIZE, TEST_SIZES, "slider")
GUESSED_SIZE = {"nearly-all": 0.9, "most": 0.6, "usual": 0.3, "tenth": 0.1}
# Most setups are not warmed up, so all but the default get curves that are quick to compute.
QUICK_SEEDS = range(30)
FEW_TO_TEST, FEW_TO_LEARN = 0.15, 0.75
MEAN_MOVES = 0.005  # a smaller change is hard to see on the curve
SD_RETURNS = 1.25  # times the lowest; less is within what a quick run's SDs wander by


def given(s: Settings) -> Facts:
    setup = setup_of(s)
    return {"rows": len(setup.rows()[1]), "seeds": len(_seeds(setup))}


def judge(s: Settings, fetch: Fetch) -> tuple[str, Facts]:
    setup = setup_of(s)
    runs = {name: fetch(lottery(setup, size, _seeds(setup))) for name, size in GUESSED_SIZE.items()}
    sd = {name: unit_of(setup).shown(run.summary.sd) for name, run in runs.items()}
    shakiest = max(sd, key=sd.__getitem__)
    close = [name for name in sd if SD_RETURNS * sd[name] >= sd[shakiest]]
    return shakiest, {"sd": sd, "also_right": close}


def guess_about(values: Values) -> Guess:
    return guess_at(values, GUESSED_SIZE, given, judge, (DATASET, MODEL))


def _seeds(setup: Setup) -> range:
    """For the pile, the curves and the script alike, so that a size has one SD on the page."""
    return SEEDS if setup == Setup() else QUICK_SEEDS


def _finished(setup: Setup, fetch: Fetch) -> dict[float, Lottery]:
    """The curves' runs, at the sizes that are ready."""
    ends_first = (TEST_SIZES[0], TEST_SIZES[-1], *TEST_SIZES[1:-1])  # they set the axis
    runs = {size: fetch.if_ready(lottery(setup, size, _seeds(setup))) for size in ends_first}
    return {size: run for size, run in sorted(runs.items()) if run}


def _curve(runs: dict[float, Lottery]) -> pd.DataFrame:
    rows = [(at, run.summary.mean, unit_of(run).shown(run.summary.sd)) for at, run in runs.items()]
    return pd.DataFrame(rows, columns=["size", "mean", "sd"])


def _how_it_goes(run: Lottery, size: float, setup: Setup) -> tuple[str, Facts]:
    case = (
        "few_to_test"
        if size <= FEW_TO_TEST
        else "few_to_learn"
        if size >= FEW_TO_LEARN
        else "middle"
    )
    facts = {"worth": sample_worth(run.n_rows, size), "left": run.n_rows - run.n_test}
    return "one_answer" if gives_one_answer(run, setup) else case, facts


def one_size(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    (setup, t), size = chosen(s, t), s[SIZE]
    yield Controls([SIZE], words=t)
    run = fetch(lottery(setup, size, _seeds(setup)))
    yield figures.sides(setup.dataset, size, t)
    yield figures.piles(_finished(setup, fetch), size, t)
    case, facts = _how_it_goes(run, size, setup)
    yield caption(t, case, **facts)


def every_size(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Controls([SIZE], words=t)
    runs = _finished(setup, fetch)
    if not runs:
        raise Pending
    yield Columns([1, 1], _curves(runs, s[SIZE], setup, t, height=300))
    is_stuck = any(gives_one_answer(run, setup) for run in runs.values())
    yield caption(t, "stuck" if is_stuck else "curves")


def _curves(
    runs: dict[float, Lottery], size: float, setup: Setup, t: Words, height: int
) -> list[list[Block]]:
    curve, unit = _curve(runs), unit_of(setup)
    return [[figures.over_sizes(curve, field, size, unit, height, t)] for field in ("sd", "mean")]


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    (setup, t), size = chosen(s, t), s[SIZE]
    yield Controls([SIZE], more=[DATASET, MODEL], words=t)
    yield figures.sides(setup.dataset, size, t)
    run = fetch.partial(lottery(setup, size, _seeds(setup)))
    runs = _finished(setup, fetch)
    drawn = runs | {size: run}
    yield Columns(
        [5, 2, 2], [[figures.piles(drawn, size, t)], *_curves(runs, size, setup, t, height=255)]
    )
    yield Text(t("sentence", all=run.summary, size=size), "sentence")
    if gives_one_answer(run, setup):
        yield Text(t("one_answer"), "notice")
    yield Text(describe(setup, t), "note")
    floor = figures.pile_domain(drawn.values())[0]
    if any(each.summary.lowest < floor for each in drawn.values()):
        yield Text(t("pile.cut_off", floor=floor), "note")
    yield from setup_notes(setup, t)


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Text(t("why.mechanism"))
    runs = _finished(setup, fetch)
    if len(runs) < len(TEST_SIZES):
        raise Pending
    yield folded("deeper", [*_both_ends(runs, setup, t), Text(t("why.caution"))], t)
    run = runs[s[SIZE]]
    method = t(
        "method",
        all=run.summary,
        worth=sample_worth(run.n_rows, s[SIZE]),
        n_train=run.n_rows - run.n_test,
        drawn=min(MOST_MOVING, run.n_rows),
        sizes=len(TEST_SIZES),
    )
    yield folded("method", [Text(method if setup == Setup() else t.join([method, t("quick")]))], t)


def _both_ends(runs: dict[float, Lottery], setup: Setup, t: Words) -> Blocks:
    curve = _curve(runs)
    first, last, best = curve.iloc[0], curve.iloc[-1], curve.loc[curve["sd"].idxmin()]
    small, large = ["few_to_test"], ["few_to_learn"]
    small.append("sd_falls" if first["sd"] > best["sd"] else "sd_starts_lowest")
    # A tiny test set pulls the mean R² down too, so there the fall is measured from the peak.
    top = first if setup.has_classes else curve.loc[curve["mean"].idxmax()]
    drop = top["mean"] - last["mean"]
    large.append("mean_falls" if drop > MEAN_MOVES else "mean_holds")
    large.append("sd_returns" if last["sd"] > SD_RETURNS * best["sd"] else "sd_stays")
    paragraphs = [small, large]
    stuck = sum(gives_one_answer(run, setup) for run in runs.values())
    if stuck:  # its SD of zero would pass for the steadiest
        paragraphs = [small[:1], large[:1], ["one_answer"]]
    elif setup.dataset == "imbalanced":
        paragraphs.append(["rare"])
    points = {"first": first, "last": last, "best": best, "top": top}
    for keys in paragraphs:
        yield Text(t.join(t(f"why.{key}", stuck=stuck, sizes=len(runs), **points) for key in keys))


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Text(t("do"))
    yield recipe(t)
    worth = '\nprint(f"one row is worth {100 / len(y_test):.2f} points")' * setup.has_classes
    report = f"""
print(f"{{len(y_train)}} training rows, {{len(y_test)}} test rows"){worth}
{unit_of(setup).printing_mean_and_sd}
print(f"range {unit_of(setup).printing_gap("np.ptp(scores)")}")"""
    yield script("test_size", split_loop(setup, s[SIZE], _seeds(setup)) + report)


def _two_tables(random: Random) -> Facts:
    small, large = random.randrange(150, 301, 10), random.randrange(40_000, 90_001, 10_000)
    return {
        "small": small,
        "small_tested": small * 3 // 10,
        "large": large,
        "large_tested": large // 20,
        "score": random.randint(80, 90) / 100,
    }


def _nearly_all_tested(random: Random) -> Facts:
    rows = random.randrange(200, 401, 20)
    return {"rows": rows, "left": rows // 10, "score": random.randint(68, 79) / 100}


GUESS = guess_about({})
CHECKS = (
    Check("rows", "large", ("small", "same", "unknown"), _two_tables, "slide=1"),
    Check("final", "better", ("same", "worse"), _nearly_all_tested, "slide=2"),
)
STEPS = (
    Step(one_size, {SIZE: TEST_SIZES[0]}),
    Step(one_size, {SIZE: TEST_SIZES[-1]}),
    Step(every_size, {SIZE: TEST_SIZE}, settles=True),
)
LESSON = Lesson(
    Path(__file__).parent,
    (SIZE, DATASET, MODEL),
    GUESS,
    see,
    why,
    do,
    STEPS,
    checks=CHECKS,
    guess_about=guess_about,
)
