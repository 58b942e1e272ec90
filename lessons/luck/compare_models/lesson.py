"""One split ranks models; only many shared splits say which ranks are real."""

from pathlib import Path

import pandas as pd

from core.datasets import Setup
from core.lottery import SEEDS, neighbours
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE
from lessons.kit.blocks import Action, Blocks, Columns, Controls, Text
from lessons.kit.controls import Settings, Values
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.scripts import recipe
from lessons.kit.sections import Facts, folded
from lessons.kit.setups import DATASET, MODEL, describe_rows, scopes_of
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words
from lessons.kit.units import unit_of
from lessons.luck.shared import guess_at, range_of, setup_notes

from . import figures, pair, scripts
from .checks import CHECKS
from .controls import FIRST, SECOND, SEED
from .experiment import SharedSplits, seeds_for, shared_splits

SHARE_STARTS = {"chance": 0.0, "half": 0.3, "mostly": 0.7, "always": 1.0}


def given(s: Settings) -> Facts:
    dataset = s[DATASET]
    rows = len(Setup(dataset).rows()[1])
    return {"rows": rows, "seeds": len(seeds_for(dataset)), "size": TEST_SIZE}


def judge(s: Settings, fetch: Fetch) -> tuple[str, Facts]:
    every = fetch(shared_splits(s[DATASET]))
    share = float(every.wins[every.best]) / len(every.scores)
    shown = share if share == 1 else min(round(share, 2), 0.99)  # nearly all is not all
    return range_of(SHARE_STARTS, shown), {"share": shown}


def guess_about(values: Values) -> Guess:
    return guess_at(values, SHARE_STARTS, given, judge, [DATASET])


def _scoped(s: Settings, t: Words) -> Words:
    return t.within(*scopes_of(Setup(s[DATASET])))


def _next_seed(s: Settings, t: Words) -> Action:
    return Action("next-seed", t("next_seed"), {SEED: (int(s[SEED]) + 1) % len(SEEDS)})


def _ranking(s: Settings, fetch: Fetch) -> pd.Series:
    near = fetch(shared_splits(s[DATASET], neighbours(int(s[SEED]))))
    return near.scores.loc[int(s[SEED])].sort_values(ascending=False, kind="stable")


def one_split(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    t = _scoped(s, t)
    yield Controls([_next_seed(s, t)])
    yield figures.podium(_ranking(s, fetch), fetch.partial(shared_splits(s[DATASET])), t)
    yield caption(t, "one_split")


def every_split(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    every, t = fetch.partial(shared_splits(s[DATASET])), _scoped(s, t)
    yield figures.wins(every, len(seeds_for(s[DATASET])), t)
    yield caption(t, "every_split")


def head_to_head(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    every, t = fetch.partial(shared_splits(s[DATASET])), _scoped(s, t)
    a, b = s[FIRST], s[SECOND]
    yield figures.differences(every, a, b, t, height=380)
    yield caption(t, "real" if every.comparison().pair(a, b).p < pair.ALARM else "unclear")


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    dataset, seed, t = s[DATASET], int(s[SEED]), _scoped(s, t)
    note = describe_rows(Setup(dataset), t)
    yield Controls([SEED, _next_seed(s, t)], more=[DATASET], note=note)
    ranking = _ranking(s, fetch)
    every = fetch.partial(shared_splits(dataset))
    wins = figures.wins(every, len(seeds_for(dataset)), t)
    yield Columns([5, 4], [[wins], [figures.podium(ranking, every, t)]])
    winners = [MODEL.option_label(name, t) for name in ranking.index[ranking == ranking.iloc[0]]]
    case = "sentence.winner" if len(winners) == 1 else "sentence.tie"
    lines = [_record(every, t), t(case, winners=t.listing(winners), seed=seed)]
    yield Text(t.join(lines), "sentence")
    yield Text(t("note"), "note")
    yield from setup_notes(Setup(dataset, "svm"), t)


def _record(every: SharedSplits, t: Words) -> str:
    means = every.scores.mean().map(unit_of(every.runs[every.best]).shown)
    return t(
        "sentence.wins" if (means == means.max()).sum() == 1 else "sentence.shares",
        model=MODEL.option_label(every.best, t),
        wins=every.wins[every.best],
        seeds=len(every.scores),
    )


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    every, t = fetch.partial(shared_splits(s[DATASET])), _scoped(s, t)
    ahead = every.ahead("logistic", "tree")
    example = t("why.example", seeds=len(ahead), wins=(ahead > 0).sum(), losses=(ahead < 0).sum())
    yield Text(t("why.mechanism", example=example))
    yield pair.logistic_against(["tree", "svm"], every, t)
    yield Text(t("why.unclear"))
    yield folded("pair", pair.head_to_head(every, s, t, fetch), t)
    yield folded("all_pairs", pair.all_pairs(every, t), t)
    yield folded("deeper", [_two_spans(every, t)], t)
    splits = t("why.splits", tested=every.n_test, **given(s))
    yield folded("method", [Text(t("why.method", splits=splits))], t)


def _two_spans(every: SharedSplits, t: Words) -> Text:
    ranges = t.listing(
        t("why.range", model=MODEL.option_label(name, t), span=figures.span(run.scores, run))
        for name, run in every.runs.items()
    )
    return Text(t("why.spans", seeds=len(every.scores), ranges=ranges))


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    t = _scoped(s, t)
    yield Text(t("do"))
    yield recipe(t)
    yield scripts.corrected_test(s[DATASET], s[FIRST], s[SECOND])


STEPS = (Step(one_split), Step(every_split, settles=True), Step(head_to_head))
LESSON = Lesson(
    Path(__file__).parent,
    (SEED, FIRST, SECOND, DATASET),
    guess_about({}),
    see,
    why,
    do,
    STEPS,
    checks=CHECKS,
    guess_about=guess_about,
)
