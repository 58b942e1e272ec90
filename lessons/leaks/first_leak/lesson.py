"""Copy the rows before splitting, and the test score measures memory."""

from pathlib import Path

import numpy as np

from core import patients as scene_data
from core.leaks.pictures import copies
from core.patients import PATIENTS, SEEDS, PatientSplit, mean_scores, patient_splits
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE
from lessons.kit import scene
from lessons.kit.blocks import Blocks, Columns, Controls, Figure, Text
from lessons.kit.controls import Settings, Switch
from lessons.kit.gaps import points_above
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.relatives import FAMILIES, relatives
from lessons.kit.scripts import recipe, script
from lessons.kit.sections import Facts, folded
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words

from . import figures
from .checks import CHECKS

COPY = Switch("copy", False, large=True)
NEIGHBOURS = 1
NOTICEABLE = 0.03  # less than one of the 24 test rows
# Whether the test score and the score on new data rise.
GUESSED_RISES = {
    "test": (True, False),
    "new": (False, True),
    "both": (True, True),
    "neither": (False, False),
}


def given() -> Facts:
    return {"patients": PATIENTS}


def _splits(fetch: Fetch, *, copied: bool) -> list[PatientSplit]:
    return fetch(patient_splits(NEIGHBOURS, copies=2 if copied else 1))


def _both(fetch: Fetch) -> Facts:
    return {
        "off": mean_scores(_splits(fetch, copied=False)),
        "on": mean_scores(_splits(fetch, copied=True)),
    }


def judge(fetch: Fetch) -> tuple[str, Facts]:
    means = _both(fetch)
    rises = tuple(means["on"][name] - means["off"][name] > NOTICEABLE for name in ("test", "new"))
    return next(option for option, each in GUESSED_RISES.items() if each == rises), means


def _twins(s: Settings, t: Words, fetch: Fetch) -> Figure:
    """The first patients of the table, in the first split."""
    split = _splits(fetch, copied=s[COPY])[0]
    picture = copies((split.train, split.test), np.arange(PATIENTS).repeat(split.copies))
    facts = {"twins": len(picture.recognised), "rows": len(split.test)}
    return relatives(picture, range(FAMILIES), t("chart.twins", **facts), "chart.patient", t)


def _scores(s: Settings, t: Words, fetch: Fetch) -> Figure:
    runs = [_splits(fetch, copied=each) for each in (False, True)[: 1 + s[COPY]]]
    return figures.piles(runs, t)


def scores(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield _scores(s, t, fetch)
    means = mean_scores(_splits(fetch, copied=s[COPY]))
    inflation = points_above(means["test"], means["new"])
    yield caption(t, "leaps" if s[COPY] else "lands", splits=len(SEEDS), inflation=inflation)


def crossing(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([COPY])
    yield _twins(s, t, fetch)
    yield caption(t, "cross" if s[COPY] else "apart")


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([COPY])
    yield Columns([1, 1], [[_twins(s, t, fetch)], [_scores(s, t, fetch)]])
    means = mean_scores(_splits(fetch, copied=s[COPY]))
    yield Text(t("sentence", **means), "sentence")


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    copied = _splits(fetch, copied=True)
    twins = np.concatenate([np.isin(each.test, each.with_twins) for each in copied])
    right = np.concatenate([~np.isin(each.test, each.wrong) for each in copied])
    yield Text(t("why.mechanism", with_twin=right[twins].mean(), alone=right[~twins].mean()))
    yield folded("deeper", [Text(t("why.finding"))], t)
    yield folded("method", [scene.sampling(t), Text(t("method", drawn=FAMILIES))], t)


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("do"))
    yield recipe(t)
    copying = "X, y = X.repeat(2, axis=0), y.repeat(2)  # the leak\n" if s[COPY] else ""
    code = f"""\
(X, y), (X_new, y_new) = patients()
{copying}model = make_pipeline(StandardScaler(), KNeighborsClassifier({NEIGHBOURS}))

test, new = [], []
for seed in range({len(SEEDS)}):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size={TEST_SIZE}, stratify=y, random_state=seed
    )
    model.fit(X_train, y_train)
    test.append(model.score(X_test, y_test))
    new.append(model.score(X_new, y_new))

print(f"Mean test score {{np.mean(test):.1%}}")
print(f"On new data {{np.mean(new):.1%}}")"""
    yield script("first_leak", code, scene_data)


STEPS = (
    Step(scores, {COPY: False}),
    Step(crossing, {COPY: True}),
    Step(scores, {COPY: True}, settles=True),
)
GUESS = Guess(tuple(GUESSED_RISES), given, judge, scene=scene.opening)
LESSON = Lesson(Path(__file__).parent, (COPY,), GUESS, see, why, do, STEPS, checks=CHECKS)
