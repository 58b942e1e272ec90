"""The same model on the same data scores differently with every seed."""

from pathlib import Path
from random import Random

from core.datasets import Setup
from core.lottery import SEEDS, lottery
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE
from lessons.kit.blocks import Blocks, Columns, Controls, Text, table
from lessons.kit.checks import Check
from lessons.kit.controls import Choice, Number, Settings, Values
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.scripts import recipe, script, split_loop
from lessons.kit.sections import Facts, folded
from lessons.kit.setups import DATASET, MODEL, chosen, describe, setup_of
from lessons.kit.text import Words
from lessons.kit.units import shown_summary, unit_of
from lessons.luck.shared import (
    gives_one_answer,
    guess_at,
    numbered_as_in_file,
    range_of,
    setup_notes,
)

from . import figures
from .steps import STEPS, report

DRAWS = Choice("draws", len(SEEDS), (1, 10, 50, len(SEEDS)))
SEED = Number("seed", 0, 0, 2**32 - 1)
GUESSED_RANGE = {"over-20": 0.2, "about-6": 0.06, "about-2": 0.02, "under-1": 0.01}  # as drawn
RANGE_STARTS = {"over-20": 0.2, "about-6": 0.05, "about-2": 0.01, "under-1": 0.0}


def given(s: Settings) -> Facts:
    return {"rows": len(setup_of(s).rows()[1]), "size": TEST_SIZE, "seeds": len(SEEDS)}


def judge(s: Settings, fetch: Fetch) -> tuple[str, Facts]:
    run = fetch(lottery(setup_of(s)))
    drawn = shown_summary(run)
    return range_of(RANGE_STARTS, unit_of(run).shown(drawn.range)), {"run": run, "all": drawn}


def guess_about(values: Values) -> Guess:
    return guess_at(values, GUESSED_RANGE, given, judge, (DATASET, MODEL))


GUESS = guess_about({})


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    (setup, t), seed = chosen(s, t), int(s[SEED])
    yield Controls([DRAWS, SEED], more=[DATASET, MODEL], note=describe(setup, t), words=t)
    everything = fetch.partial(lottery(setup))
    if seed < len(everything.seeds):
        picked = everything.only(slice(seed, seed + 1))
    else:
        picked = fetch(lottery(setup, seeds=range(seed, seed + 1)))
    run = picked if s[DRAWS] == 1 else everything.first(s[DRAWS])

    guessed = s[GUESS.answer]
    guess = None
    if guessed in GUESSED_RANGE and setup == Setup():
        guess = GUESSED_RANGE[guessed], t(f"guess.options.{guessed}")
    pile = figures.lottery_pile(run, everything, t, ringed=picked, guess=guess, picks=SEED)
    split = numbered_as_in_file(figures.one_split(picked, t), setup)
    yield Columns([2, 1], [[pile], [split, report(picked, t)]])

    drawn = shown_summary(run)
    yield Text(t("sentence.one" if drawn.count == 1 else "sentence.many", all=drawn), "sentence")
    if gives_one_answer(run, setup):
        yield Text(t("one_answer"), "notice")
    yield from setup_notes(setup, t)


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    _, t = chosen(s, t)
    yield Text(t("why.mechanism"))
    yield folded("deeper", _range_against_sd(s, t, fetch), t)
    yield folded("method", [Text(t("method", size=TEST_SIZE))], t)


def _range_against_sd(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    if s[DRAWS] > 1:
        run = fetch(lottery(setup_of(s))).first(s[DRAWS])
        counts = [count for count in DRAWS.options if 1 < count <= s[DRAWS]]
        steps = [shown_summary(run.first(count)) for count in counts]
        growth = table(
            [t("columns.seeds"), t("why.range"), t("why.sd")],
            [(n.count, *(t("formats.bare_gap", value=v) for v in (n.range, n.sd))) for n in steps],
        )
        yield Columns([1, 1], [[Text(t("why.growth")), growth], [figures.growth(run, t)]])
    yield Text(t("why.error_bar"))


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Text(t("do"))
    yield recipe(t)
    unit = unit_of(setup)
    summary = f"""
print(f"lowest {unit.printing("scores.min()")} (seed {{scores.argmin()}})")
print(f"highest {unit.printing("scores.max()")} (seed {{scores.argmax()}})")
print(f"range {unit.printing_gap(f"np.ptp(scores.round({unit.decimals}))")}")
{unit.printing_mean_and_sd}"""
    seeds = range(s[DRAWS])
    if s[DRAWS] == 1:
        seeds = range(int(s[SEED]), int(s[SEED]) + 1)
        summary = f'\nprint(f"seed {seeds[0]} scores {unit.printing("scores[0]")}")'
    yield script("seed_lottery", split_loop(setup, TEST_SIZE, seeds) + summary)


def _many_seeds(random: Random) -> Facts:
    mean = random.randint(74, 88) / 100
    return {
        "seeds": random.choice((20, 30, 50)),
        "low": mean - random.randint(4, 6) / 100,
        "mean": mean,
        "high": mean + random.randint(4, 6) / 100,
    }


def _new_feature(random: Random) -> Facts:
    before = random.randint(72, 89) / 100
    return {"sd": random.randint(2, 4), "before": before, "after": before + 0.01}


CHECKS = (
    Check("report", "mean", ("best", "worst"), _many_seeds, "slide=6"),
    Check("change", "unknown", ("helps", "useless"), _new_feature, "slide=2"),
)


LESSON = Lesson(
    Path(__file__).parent,
    (DRAWS, SEED, DATASET, MODEL),
    GUESS,
    see,
    why,
    do,
    STEPS,
    checks=CHECKS,
    guess_about=guess_about,
)
