"""A model can score perfectly on the rows that it learned from, so some rows are held back."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from core import patients as scene_data
from core.patients import (
    MALIGNANT,
    PATIENTS,
    SEEDS,
    PatientSplit,
    mean_scores,
    patient_splits,
    patients,
    unsplit,
)
from core.runtime.fetch import Fetch
from core.runtime.tasks import together
from core.splits import TEST_SIZE
from core.stats import summarise
from lessons.kit import scene
from lessons.kit.bars import Bar, bars
from lessons.kit.blocks import (
    Action,
    AutoStep,
    Block,
    Blocks,
    Columns,
    Controls,
    Stat,
    Stats,
    Text,
    table,
)
from lessons.kit.checks import Check
from lessons.kit.controls import Choice, Control, Settings, Switch
from lessons.kit.guess import Guess, nearest
from lessons.kit.lesson import Lesson
from lessons.kit.scripts import recipe, script
from lessons.kit.sections import Facts, folded
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words

NEIGHBOURS = Choice("neighbours", 1, (1, 3, 5, 9, 15, 25), "slider")
SPLITS = Choice("splits", 0, tuple(range(len(SEEDS) + 1)), has_widget=False)
PLAY = Switch("play", False, has_widget=False)
TOLD_SPLITS = 12  # in the steps
GUESSED_SCORE = {"all": 1.0, "nearly-all": 0.95, "most": 0.85, "half": 0.5}


def given() -> Facts:
    return {"patients": PATIENTS, "splits": len(SEEDS)}


def judge(fetch: Fetch) -> tuple[str, Facts]:
    means = mean_scores(fetch(patient_splits(NEIGHBOURS.default)))
    return nearest(GUESSED_SCORE, means["test"]), means


def _beside(split: PatientSplit | None, numbers: list[Block], t: Words) -> Columns:
    """The same columns every time, so that the picture is kept and its dots glide."""
    return Columns([2, 1], [[scene.rows(split, t)], numbers])


def remembering(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    model = fetch(unsplit(NEIGHBOURS.default))
    yield _beside(
        model, [Stats([Stat(t("stats.seen"), f"{model.train_score:.1%}", tone="train")])], t
    )
    yield caption(t, "remembering")


def holding_back(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    first = fetch(patient_splits(NEIGHBOURS.default))[0]
    yield _beside(first, [_scores(first, t)], t)
    yield caption(t, "holding_back")


def splitting_again(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    count, every = max(s[SPLITS], 1), fetch(patient_splits(NEIGHBOURS.default))
    yield Controls([Action("again", t("actions.again"), {SPLITS: count % len(SEEDS) + 1})])
    drawn = every[:count]
    yield _beside(drawn[-1], [_scores(drawn[-1], t), scene.pile(drawn, every, t)], t)
    yield caption(t, "splitting_again")


def voting(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([NEIGHBOURS])
    every = fetch(patient_splits(s[NEIGHBOURS]))
    means, always = mean_scores(every), float(np.mean(patients()[0][1] != MALIGNANT))
    scores = (
        Bar(t("bars.train"), means["train"], "train"),
        Bar(t("bars.test"), means["test"], "honest"),
        Bar(t("bars.baseline"), always, "plain"),
    )
    note = t("bars.note", splits=len(every))
    yield _beside(every[:TOLD_SPLITS][-1], [bars(scores, t, 80, note)], t)
    yield caption(t, "voting")


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    count, is_playing = s[SPLITS], s[PLAY]
    buttons = Controls(_buttons(count, is_playing, t))
    yield Columns([2, 1], [[buttons], [Controls([NEIGHBOURS])] if count else []])
    if not count:
        fetch.if_ready(patient_splits(s[NEIGHBOURS]))  # so that the first press need not wait
        yield _beside(None, [], t)
        yield Text(t("sentence.unsplit", size=TEST_SIZE), "sentence")
    else:
        every = fetch(patient_splits(s[NEIGHBOURS]))
        drawn = every[:count]
        yield _beside(drawn[-1], [_scores(drawn[-1], t), scene.pile(drawn, every, t)], t)
        scores = summarise(np.array([each.test_score for each in drawn]))
        yield Text(
            t("sentence.spread" if scores.range else "sentence.once", all=scores), "sentence"
        )
    if is_playing:
        yield AutoStep({SPLITS: min(count + 1, len(SEEDS)), PLAY: count + 1 < len(SEEDS)})


def _buttons(count: int, is_playing: bool, t: Words) -> list[Action]:
    if count == len(SEEDS):
        return [Action("split", t("actions.restart"), {SPLITS: 0, PLAY: False})]
    label = t("actions.again" if count else "actions.split")
    playing: dict[Control[Any], Any] = (
        {PLAY: False} if is_playing else {PLAY: True, SPLITS: count + 1}
    )
    return [
        Action("split", label, {SPLITS: count + 1, PLAY: False}, is_main=True),
        Action("play", t("actions.pause" if is_playing else "actions.play"), playing),
    ]


def _scores(split: PatientSplit, t: Words) -> Stats:
    return Stats(
        [
            Stat(t("stats.train"), f"{split.train_score:.1%}", tone="train"),
            Stat(t("stats.test"), f"{split.test_score:.1%}", tone="honest"),
        ]
    )


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("why.mechanism"))
    yield folded("deeper", _every_count_of_neighbours(t, fetch), t)
    yield folded("method", [scene.sampling(t)], t)


def _every_count_of_neighbours(t: Words, fetch: Fetch) -> Blocks:
    studies = {str(k): patient_splits(k) for k in NEIGHBOURS.options}
    runs: dict[str, list[PatientSplit]] = fetch(together(studies, dict))
    means = {int(k): mean_scores(splits) for k, splits in runs.items()}
    yield Text(t("why.means", splits=len(SEEDS), new=len(patients()[1][1])))
    yield table(
        [t(f"why.table.{name}") for name in ("neighbours", "train", "test", "new")],
        [(count, *(f"{score:.1%}" for score in each.values())) for count, each in means.items()],
    )
    yield Text(t("why.estimate", patients=PATIENTS))


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("do"))
    yield recipe(t)
    code = f"""\
(X, y), (X_new, y_new) = patients()
model = make_pipeline(StandardScaler(), KNeighborsClassifier({s[NEIGHBOURS]}))

train, test, new = [], [], []
for seed in range({len(SEEDS)}):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size={TEST_SIZE}, stratify=y, random_state=seed
    )
    model.fit(X_train, y_train)
    train.append(model.score(X_train, y_train))
    test.append(model.score(X_test, y_test))
    new.append(model.score(X_new, y_new))

print(f"k = {s[NEIGHBOURS]}: training {{np.mean(train):.1%}}, test {{np.mean(test):.1%}}", end="")
print(f", new data {{np.mean(new):.1%}}")"""
    yield script("split", code, scene_data)


def _spam_filter(random: Random) -> Facts:
    train, test = random.randint(96, 99) / 100, random.randint(71, 84) / 100
    return {"train": train, "test": test, "middle": (train + test) / 2}


def _two_models(random: Random) -> Facts:
    test = random.randint(82, 88) / 100
    return {
        "a_train": random.randint(98, 100) / 100,
        "a_test": test - random.randint(9, 14) / 100,
        "b_train": test + random.randint(1, 3) / 100,
        "b_test": test,
    }


GUESS = Guess(
    tuple(GUESSED_SCORE),
    given,
    judge,
    fixes=(NEIGHBOURS,),
    scene=scene.opening,
)
CHECKS = (
    Check("report", "test", ("train", "middle"), _spam_filter, "slide=2"),
    Check("overfit", "a", ("b", "neither", "unknown"), _two_models, "slide=4"),
)


STEPS = (
    Step(remembering),
    Step(holding_back),
    Step(
        splitting_again,
        {SPLITS: TOLD_SPLITS, PLAY: False, NEIGHBOURS: NEIGHBOURS.default},
        settles=True,
    ),
    Step(voting, {NEIGHBOURS: 9}),
)
LESSON = Lesson(
    Path(__file__).parent,
    (SPLITS, PLAY, NEIGHBOURS),
    GUESS,
    see,
    why,
    do,
    STEPS,
    checks=CHECKS,
)
