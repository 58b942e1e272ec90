"""Every row is either tested or learned from, and both ends of that trade hurt."""

from pathlib import Path
from random import Random

import pandas as pd

from core.datasets import Setup
from core.lottery import SEEDS, Lottery, lottery
from core.runtime.fetch import Fetch, Pending
from core.splits import TEST_SIZE, sample_worth
from lessons.kit.blocks import Blocks, Columns, Controls, Text
from lessons.kit.checks import Check
from lessons.kit.controls import TEST_SIZES, Choice, Settings
from lessons.kit.grid import MOST_MOVING
from lessons.kit.lesson import Facts, Guess, Lesson, Values, folded
from lessons.kit.scripts import recipe, script, split_loop
from lessons.kit.setups import DATASET, MODEL, chosen, describe, setup_of
from lessons.kit.text import Words
from lessons.kit.units import unit_of
from lessons.luck.shared import gives_one_answer, guess_at, regression_notes

from . import figures

SIZE = Choice("size", TEST_SIZE, TEST_SIZES, "slider")
GUESSED_SIZE = {"tenth": 0.1, "nearly-all": 0.9, "usual": 0.3, "most": 0.6}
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
    steadiest = min(sd, key=sd.__getitem__)
    close = [name for name in sd if sd[name] <= SD_RETURNS * sd[steadiest]]
    left = {name: run.n_rows - run.n_test for name, run in runs.items()}
    facts = {"sd": sd, "runs": runs, "left": left, "also_right": close, "leeway": SD_RETURNS}
    return steadiest, facts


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


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    (setup, t), size = chosen(s, t), s[SIZE]
    yield Controls([SIZE], more=[DATASET, MODEL], words=t)
    yield figures.sides(setup.dataset, size, t)
    run = fetch.partial(lottery(setup, size, _seeds(setup)))
    runs = _finished(setup, fetch)
    curve, drawn = _curve(runs), runs | {size: run}
    yield Columns(
        [5, 2, 2],
        [
            [figures.piles(drawn, size, t)],
            *(
                [figures.over_sizes(curve, field, size, unit_of(setup), t)]
                for field in ("sd", "mean")
            ),
        ],
    )
    lines = [t("sentence.now", all=run.summary, size=size)]
    if gives_one_answer(run, setup):
        lines.append(t("sentence.one_answer"))
    elif size <= FEW_TO_TEST:
        lines.append(t("sentence.few_to_test", worth=sample_worth(run.n_rows, size)))
    elif size >= FEW_TO_LEARN:
        lines.append(t("sentence.few_to_learn", left=run.n_rows - run.n_test, rows=run.n_rows))
    else:
        lines.append(t("sentence.try_the_ends"))
    yield Text(t.join(lines), "sentence")
    yield Text(describe(setup, t), "note")
    floor = figures.pile_domain(drawn.values())[0]
    if any(each.summary.lowest < floor for each in drawn.values()):
        yield Text(t("pile.cut_off", floor=floor), "note")
    yield from regression_notes(setup, t)


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    runs = _finished(setup, fetch)
    if len(runs) < len(TEST_SIZES):
        raise Pending
    yield from _both_ends(runs, setup, t)
    yield folded("deeper", [Text(t("why.caution"))], t)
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
    Check("rows", "large", ("small", "same"), _two_tables),
    Check("final", "better", ("same", "worse"), _nearly_all_tested),
)
LESSON = Lesson(
    Path(__file__).parent,
    (SIZE, DATASET, MODEL),
    GUESS,
    see,
    why,
    do,
    beats=lambda _: [{SIZE: 0.05}, {SIZE: 0.6}, {SIZE: 0.9}],
    checks=CHECKS,
    guess_about=guess_about,
)
