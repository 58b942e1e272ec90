"""Cross-validation tests every row once, and its mean is steadier than any one split."""

from pathlib import Path
from random import Random

import numpy as np

from core.datasets import Setup
from core.folds import FoldScores
from core.lottery import lottery
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE
from core.stats import summarise
from lessons.kit.blocks import Blocks, Columns, Controls, Text, Waiting
from lessons.kit.checks import Check
from lessons.kit.controls import Settings, Values
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.scripts import recipe, script, setup_code
from lessons.kit.sections import Facts, folded
from lessons.kit.setups import DATASET, MODEL, chosen, describe, setup_of
from lessons.kit.text import Words
from lessons.kit.units import unit_of
from lessons.luck.shared import guess_at, range_of, setup_notes

from . import experiment, spreads
from .controls import REPEATS, SHUFFLED, STRATIFIED, TRAIN, K, rerun_count, scheme_of
from .diagram import DONE, diagram
from .experiment import Scheme
from .steps import STEPS

GUESSES = ("less", "same", "more", "zero")
RATIO_STARTS = {"less": 0.0, "same": 0.5, "more": 1.0}  # of the mean's SD to a single split's
CLEAR_RISE = 0.02  # in the mean, on shuffling; the order of a file alone seldom moves it as far
OVERFIT_GAP = 0.05  # the first lesson calls a gap of up to three points normal
OVERFIT_GAP_IN_R2 = 0.1  # a straight line on the diabetes data leaves half of this
SMALL_FOR_R2 = 30  # rows in a fold; with fewer, a fold's R² is plainly too low


def given(s: Settings) -> Facts:
    return {"rows": len(setup_of(s).rows()[1]), "size": TEST_SIZE, "k": s[K]}


def judge(s: Settings, fetch: Fetch) -> tuple[str, Facts]:
    setup = setup_of(s)
    splits = fetch(lottery(setup)).summary
    means = summarise(fetch(experiment.rerun_means(setup, scheme_of(s), rerun_count(setup))))
    mean_sd, split_sd = (unit_of(setup).shown(each.sd) for each in (means, splits))
    starts = {option: ratio * split_sd for option, ratio in RATIO_STARTS.items()}
    right = "zero" if not mean_sd else range_of(starts, mean_sd) if split_sd else "more"
    return right, {"splits": splits, "means": means}


def guess_about(values: Values) -> Guess:
    """The question is always about one pass of shuffled folds."""
    about = {each: value for each, value in values.items() if each not in (REPEATS, SHUFFLED)}
    fixed = K, REPEATS, STRATIFIED, SHUFFLED, DATASET, MODEL
    return guess_at(about, GUESSES, given, judge, fixed)


def shuffling_flatters(unshuffled: np.ndarray, shuffled: np.ndarray) -> bool:
    return bool(shuffled.mean() - unshuffled.mean() > CLEAR_RISE)


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    (setup, t), scheme = chosen(s, t), scheme_of(s)
    switches = [STRATIFIED, SHUFFLED] if setup.has_classes else [SHUFFLED]
    yield Controls([K, *switches], more=[REPEATS, TRAIN, DATASET, MODEL], words=t)
    run = fetch.partial(experiment.cross_validation(setup, scheme))
    turns = diagram(run, setup, scheme, DONE, t, with_training=s[TRAIN])
    means = fetch.if_started(experiment.rerun_means(setup, scheme, rerun_count(setup)), at_least=2)
    splits = fetch.if_started(lottery(setup))
    if means is None or splits is None:
        yield Columns([7, 3], [[turns], [Waiting(spreads.HEIGHT)]])
    else:
        yield Columns([7, 3], [[turns], [spreads.many_runs(splits, means, t)]])
    yield Text(t("sentence", folds=summarise(run.scores)), "sentence")
    if means is not None and not scheme.shuffled and shuffling_flatters(run.scores, means):
        # A file that is sorted by class explains a rise too, and stratifying mends that.
        case = "rise_unstratified" if setup.has_classes and not scheme.stratified else "rise"
        yield Text(t(f"notice.{case}", mean=means.mean()), "notice")
    yield from _notices(s, run, t)
    yield _key(setup, scheme, s[TRAIN], t)
    yield from setup_notes(setup, t)


def _notices(s: Settings, run: FoldScores, t: Words) -> Blocks:
    setup, folds = setup_of(s), summarise(run.scores)
    y = setup.rows()[1]
    fold_rows = round(len(y) / s[K])
    has_small_folds = not setup.has_classes and fold_rows < SMALL_FOR_R2
    if has_small_folds:
        yield Text(t("notice.small_folds", rows=fold_rows), "notice")
    if setup.has_classes and (lacking := experiment.folds_without_a_class(run, y)):
        case = "no_positives" if s[DATASET] == "imbalanced" else "lacking"
        rarest = int(np.bincount(y).min())
        advice = "stratify" if rarest >= s[K] else "fewer_folds"
        facts = {"count": len(lacking), "folds": folds, "rarest": rarest, "k": s[K]}
        yield Text(t.join(t(f"notice.{key}", **facts) for key in (case, advice)), "notice")
    if s[REPEATS] > 1 and not s[SHUFFLED]:
        yield Text(t("notice.repeats"), "notice")
    if s[TRAIN]:
        train, case = summarise(run.train_scores), "no_overfit"
        if train.mean - folds.mean > (OVERFIT_GAP if setup.has_classes else OVERFIT_GAP_IN_R2):
            case = "sorted" if not s[SHUFFLED] else "small" if has_small_folds else "overfit"
        scores = t("notice.training", train=train, folds=folds)
        yield Text(t.join([scores, t(f"notice.{case}")]), "card")


def _key(setup: Setup, scheme: Scheme, with_training: bool, t: Words) -> Text:
    notes = [t("note.setup", setup=describe(setup, t))]
    if with_training:
        notes.append(t("note.training"))
    if scheme.passes > 1:
        notes.append(t("note.first_pass", passes=scheme.passes))
    return Text(t.join(notes), "note")


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    yield Text(t("why.mechanism"))
    yield folded("deeper", [Text(t("why.spread"))], t)
    twins = {
        "datasets": len(experiment.TWIN_SEEDS),
        "rows": experiment.TWIN_ROWS,
        "k": experiment.TWIN_FOLDS,
    }
    method = (
        t("method", reruns=rerun_count(setup), size=TEST_SIZE),
        t("why.new_data", size=TEST_SIZE, **twins),
    )
    yield folded("method", map(Text, method), t)


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    (setup, t), scheme = chosen(s, t), scheme_of(s)
    yield Text(t("do"))
    yield recipe(t)
    yield folded("choosing", [Text(t("choosing"))], t)
    fetch.partial(experiment.cross_validation(setup, scheme))  # no script for impossible settings
    unit, short = unit_of(setup), ".1%" if setup.has_classes else ".2f"
    training_mean = unit.printing("run['train_score'].mean()")
    train = f'\nprint(f"training mean {training_mean}")' if s[TRAIN] else ""
    code = f"""\
{setup_code(setup)}

cv = {scheme.code()}
run = cross_validate(model, X, y, cv=cv, return_train_score={s[TRAIN]})
scores = run["test_score"]
print("first pass:", *(f"{{score:{short}}}" for score in scores[:{scheme.k}]))
{unit.printing_mean_and_sd}{train}"""
    yield script("folds", code)


def _equal_folds(random: Random) -> Facts:
    k, fold = random.choice((4, 5, 8, 10)), random.randrange(30, 121, 10)
    return {"k": k, "rows": k * fold, "fold": fold, "rest": (k - 1) * fold, "others": k - 1}


def _close_means(random: Random) -> Facts:
    low = random.randint(780, 880) / 1000
    high = low + random.randint(8, 14) / 1000
    return {"rows": random.randrange(150, 301, 10), "low": low, "high": high}


GUESS = guess_about({})
CHECKS = (
    Check("turns", "rest", ("fold", "all", "unknown"), _equal_folds, "slide=2"),
    Check("steady", "either", ("inside", "below"), _close_means, "slide=5"),
)
LESSON = Lesson(
    Path(__file__).parent,
    (K, REPEATS, STRATIFIED, SHUFFLED, TRAIN, DATASET, MODEL),
    GUESS,
    see,
    why,
    do,
    STEPS,
    presets=[
        Settings({STRATIFIED: False}),
        Settings({SHUFFLED: False}),
        Settings({STRATIFIED: False, SHUFFLED: False}),
        Settings({STRATIFIED: False, DATASET: "imbalanced"}),
        *(Settings({K: k}) for k in (2, 3, 5, 20)),
    ],
    checks=CHECKS,
    guess_about=guess_about,
)
