"""Accuracy is a count of rows, so a gap in points is a handful of them."""

from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from scipy import stats

from core.datasets import Setup
from core.lottery import SEEDS, Lottery, lottery
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE, sample_worth
from lessons.kit.blocks import Blocks, Columns, Controls, Figure, Text
from lessons.kit.checks import Check
from lessons.kit.controls import TEST_SIZES, Choice, Settings, Values
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.scripts import recipe, script, setup_code
from lessons.kit.sections import Facts, folded
from lessons.kit.setups import DATASET, MODEL, chosen, describe, setup_of
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words
from lessons.kit.units import shown_summary
from lessons.luck.shared import (
    gives_one_answer,
    guess_at,
    numbered_as_in_file,
    range_of,
    setup_notes,
)

from . import figures, squared_errors
from .calculator import ROWS, SCORE_A, SCORE_B, calculator
from .leads import leads

SIZE = Choice("size", TEST_SIZE, TEST_SIZES, "slider")
GUESSES = ("tiny", "all-rows", "test-rows", "several")
FIXED = (SIZE, DATASET, MODEL)
HARD_ROWS = 10
CLEAR_CORRELATION = 0.3  # over 200 seeds, about four times what chance gives


def given(s: Settings) -> Facts:
    rows = len(setup_of(s).rows()[1])
    worth = sample_worth(rows, s[SIZE])
    options = {"tiny": 10 / rows, "of_all": 100 / rows, "several": 3 * worth.points}
    return {"rows": rows, "size": s[SIZE], "worth": worth, **options}


def guess_about(values: Values) -> Guess:
    if setup_of(Settings(values)).has_classes:
        return guess_at(values, GUESSES, given, lambda *_: ("test-rows", {}), FIXED)
    return guess_at(values, squared_errors.SHARE_STARTS, given, _judge_share, FIXED)


def _judge_share(s: Settings, fetch: Fetch) -> tuple[str, Facts]:
    facts = squared_errors.facts(fetch(lottery(setup_of(s), s[SIZE])))
    return range_of(squared_errors.SHARE_STARTS, round(facts["share"], 2)), facts


def _facts(run: Lottery, s: Settings) -> Facts:
    facts = {"run": run, "all": shown_summary(run), **given(s)}
    return facts if run.has_classes else facts | squared_errors.facts(run)


def _squares(run: Lottery, end: str, setup: Setup, t: Words, *, flipped: bool = False) -> Figure:
    draw = figures.squares if setup.has_classes else squared_errors.squares
    return numbered_as_in_file(draw(run, end, t, flipped=flipped), setup)


def _both_ends(run: Lottery, setup: Setup, t: Words) -> Columns:
    return Columns([1, 1], [[_squares(run, end, setup, t)] for end in ("worst", "best")])


def counting(name: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    run = fetch(lottery(setup, s[SIZE]))
    yield _squares(run, "worst", setup, t, flipped=name == "flip")
    yield caption(t, name, **_facts(run, s))


def worst_and_best(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    run = fetch(lottery(setup, s[SIZE]))
    yield _both_ends(run, setup, t)
    yield caption(t, "ends", **_facts(run, s))


def two_models(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    _, t = chosen(s, t)
    yield leads(t)
    yield caption(t, "leads")


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Controls([SIZE], more=[DATASET, MODEL], note=describe(setup, t), words=t)
    run = fetch.partial(lottery(setup, s[SIZE]))
    yield _both_ends(run, setup, t)
    yield Text(t("sentence", **_facts(run, s)), "sentence")
    if gives_one_answer(run, setup):
        yield Text(t("one_answer"), "notice")
    yield from setup_notes(setup, t)


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Text(t("why.counting"))
    yield folded("hard_rows", _hard_rows(setup, s[SIZE], t, fetch), t)


def _hard_rows(setup: Setup, size: float, t: Words, fetch: Fetch) -> Blocks:
    run = fetch(lottery(setup, size))
    rows = run.rows_by_errors()
    hardest = rows[rows["errors"] > 0].head(HARD_ROWS)
    if hardest.empty:
        yield Text(t("why.no_errors"))
        return
    share = hardest["errors"].sum() / rows["errors"].sum()
    story = t(
        "why.hard_rows",
        run=run,
        seeds=len(run.seeds),
        never=int((rows["errors"] == 0).sum()),
        hard=len(hardest),
        share=share if share == 1 else min(share, 0.99),  # nearly all must not round up to all
    )
    words = [Text(story)]
    if shown_summary(run).range:
        words.append(Text(_luck_of_the_draw(run, hardest["row"].to_numpy(), t)))
    hardest = hardest.assign(row=setup.row_numbers()[hardest["row"]])
    words.append(Text(t("why.numbering"), "note"))
    if setup.has_classes:
        chart = figures.hard_rows(hardest, t)
    else:
        chart = squared_errors.hard_rows(hardest, rows["errors"].sum(), t)
    yield Columns([1, 1], [words, [chart]])


def _luck_of_the_draw(run: Lottery, hardest: np.ndarray, t: Words) -> str:
    """The moral rests on every seed, since the two at the ends may be exceptions."""
    drawn = np.isin(run.tested, hardest).sum(axis=1)
    if not np.ptp(drawn) or np.corrcoef(drawn, -run.scores)[0, 1] < CLEAR_CORRELATION:
        return t("why.undecided")
    worst, best = drawn[run.worst], drawn[run.best]
    example = [t("why.drawn", worst=worst, best=best)] if worst > best else []
    return t.join([t("why.decides"), *example])


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Text(t("do"))
    yield recipe(t)
    if setup.has_classes:
        yield folded("calculator", calculator(s, t), t)
    code = _code if setup.has_classes else squared_errors.code
    yield script("one_sample", code(setup, s[SIZE]))


def _code(setup: Setup, size: float) -> str:
    return f"""\
{setup_code(setup)}

rows = np.arange(len(y))
errors = np.zeros(({len(SEEDS)}, len(y)), dtype=int)  # seed by row
for seed in range(len(errors)):
    X_train, X_test, y_train, y_test, _, test = train_test_split(
        X, y, rows, test_size={size}, stratify=y, random_state=seed
    )
    errors[seed, test] = model.fit(X_train, y_train).predict(X_test) != y_test

wrong = errors.sum(axis=1)
scores = (1 - wrong / len(test)).round(4)
print(f"{{len(test)}} test rows, worth {{100 / len(test):.2f}} points each")
print(f"best to worst: {{np.ptp(wrong)}} rows, {{100 * np.ptp(scores):.2f}} points")
print(f"{{np.sum(errors.sum(axis=0) == 0)}} rows are never wrong")"""


def _two_scores(random: Random) -> Facts:
    """Any multiple of four points is a whole number of rows in these test sets."""
    tested, points = random.choice((25, 50, 200)), random.choice((4, 8))
    low, gap = random.randrange(64, 89, 4) / 100, points * tested // 100
    return {
        "rows": 5 * tested,
        "tested": tested,
        "low": low,
        "high": low + points / 100,
        "points": points,
        "gap": gap,
        "gap_of_all": 5 * gap,
    }


def _next_score(random: Random) -> Facts:
    rows = random.randint(21, 39)
    right = rows - random.randint(3, 7)
    score = right / rows
    return {
        "rows": rows,
        "right": right,
        "score": score,
        "decimal": score + 0.0001,
        "point": score + 0.01,
        "row": (right + 1) / rows,
    }


def _clear_lead(random: Random) -> Facts:
    only_a = random.randint(11, 16)
    luck = stats.binomtest(only_a, only_a + 1).pvalue
    return {"rows": random.randrange(200, 401, 20), "only_a": only_a, "odds": round(1 / luck)}


def _two_errors(random: Random) -> Facts:
    small, times = random.randint(2, 5), random.randint(3, 6)
    return {"small": small, "large": small * times, "times": times, "squared": times**2}


def _two_spreads(random: Random) -> Facts:
    """R² is 1 less the mean squared error over the variance of the targets."""
    error, times = random.choice((10, 20, 30)), random.choice((4, 5))
    spreads = {"narrow": 2 * error, "wide": times * error}
    return {"error": error, **spreads, "low": 1 - 1 / 2**2, "high": 1 - 1 / times**2}


GUESS = guess_about({})
CHECKS = (
    Check("gap", "tested", ("points", "all", "unknown"), _two_scores, "slide=3"),
    Check(
        "lead",
        "real",
        ("unknown", "equal"),
        _clear_lead,
        "slide=4",
        replaces=Check("step", "row", ("decimal", "point"), _next_score, "slide=2"),
    ),
)
REGRESSION_CHECKS = (
    Check("square", "squared", ("same", "ratio"), _two_errors, "slide=2"),
    Check("spread", "wide", ("narrow", "same"), _two_spreads, "slide=3"),
)
CONTROLS = (SIZE, DATASET, MODEL, SCORE_A, SCORE_B, ROWS)
STEPS = (
    Step(partial(counting, "squares")),
    Step(partial(counting, "flip"), settles=True),
    Step(worst_and_best),
    Step(two_models),
)
LESSON = Lesson(
    Path(__file__).parent,
    CONTROLS,
    GUESS,
    see,
    why,
    do,
    STEPS,
    checks=CHECKS,
    regression_checks=REGRESSION_CHECKS,
    guess_about=guess_about,
)
