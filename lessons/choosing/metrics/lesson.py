"""When positives are rare, a model that finds none of them can still be nearly always right."""

from functools import partial
from pathlib import Path

from core.runtime.fetch import Fetch
from lessons.kit.blocks import Block, Blocks, Columns, Controls, Stat, Stats, Text, table
from lessons.kit.charts import CROSS
from lessons.kit.controls import Choice, Settings
from lessons.kit.guess import Guess, nearest
from lessons.kit.lesson import Lesson
from lessons.kit.population import population
from lessons.kit.scripts import recipe
from lessons.kit.sections import Facts, folded
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words, percent

from . import experiment, figures, scripts
from .checks import CHECKS
from .experiment import Performance, Tunings

METRICS = tuple(experiment.SCORERS)
TUNE = Choice("tune", "accuracy", METRICS)
JUDGE = Choice("judge", "balanced-accuracy", METRICS)
TOPIC = Choice("topic", "few-positives", ("few-positives", "auc"))
GUESSED_RECALL = {"few": 0.1, "half": 0.5, "most": 0.75, "nearly-all": 0.98}
POSITIVES = round(experiment.ROWS * experiment.SHARE)


def given() -> Facts:
    return {"experiment": experiment, "positives": POSITIVES}


def opening(t: Words) -> list[Block]:
    picture = figures.rare_rows(POSITIVES, experiment.ROWS, t)
    return [Columns([1, 1], [[Text(t("opening", **given()))], [picture]])]


def judge(fetch: Fetch) -> tuple[str, Facts]:
    run = fetch(experiment.tunings())
    model = run.tuned[TUNE.default]
    facts = {"model": model.scores, "no": run.always_no.scores}
    return nearest(GUESSED_RECALL, model.scores["recall"]), facts


def catching(metric: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    run = fetch(experiment.tunings())
    model = run.tuned[metric]
    ill = population({t("ill.caught"): model.caught, t("ill.missed"): model.missed}, t, 360, CROSS)
    stats = [
        Stat(t("headings.accuracy"), percent(model.scores["accuracy"]), tone="honest"),
        Stat(t("models.false_alarms"), f"{model.false_alarms:,}", tone="train"),
    ]
    yield Columns([2, 1], [[ill], [Stats(stats)]])
    yield caption(t, metric, model=model, no=run.always_no, **given())


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([TUNE, JUDGE])
    run, tuned_for, judged_by = fetch(experiment.tunings()), s[TUNE], s[JUDGE]
    yield Columns(
        [2, 1],
        [
            [figures.scorecard(run, tuned_for, judged_by, t)],
            [_confusion(run.tuned[tuned_for], t), Text(t("always_no", no=run.always_no))],
        ],
    )
    yield Text(_sentence(run, tuned_for, judged_by, t), "sentence")
    yield Text(t("note", chosen=run.weights[tuned_for], experiment=experiment), "note")


def _sentence(run: Tunings, tuned_for: str, judged_by: str, t: Words) -> str:
    # Rounded as they are printed, so that a reader can check their difference.
    score, rival = (round(run.tuned[each].scores[judged_by], 4) for each in (tuned_for, judged_by))
    if tuned_for == judged_by:
        outcome = "own"
    else:
        outcome = "free" if score == rival else "costs" if score < rival else "gains"
    facts = {
        "model": run.tuned[tuned_for],
        "tuned": t(f"names.{tuned_for}"),
        "judged": t(f"names.{judged_by}"),
        "score": score,
        "rival": rival,
        "gap": abs(rival - score),
    }
    return t.join(t(f"sentence.{part}", **facts) for part in ("catches", outcome))


def _confusion(model: Performance, t: Words) -> Text:
    return table(
        [t("matrix.truly"), t("matrix.yes"), t("matrix.no")],
        [
            [t(f"matrix.{key}", model=model) for key in row]
            for row in (("positive", "caught", "missed"), ("negative", "false_alarms", "cleared"))
        ],
    )


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("why.metrics"))
    yield folded("deeper", _every_tuning(t, fetch), t)
    yield folded("topics", _topic(s, t, fetch), t)
    method = t("why.method", weights=t.listing(experiment.WEIGHTS), **given())
    yield folded("method", [Text(method)], t)


def _every_tuning(t: Words, fetch: Fetch) -> Blocks:
    run = fetch(experiment.tunings())
    models = {t("models.no"): run.always_no, t("models.yes"): run.always_yes} | {
        t("models.tuned", name=t(f"names.{metric}")): run.tuned[metric] for metric in METRICS
    }
    yield Text(t("why.tuning", yes=run.always_yes.scores, no=run.always_no.scores))
    yield table(
        [t("models.name"), t("models.missed"), t("models.false_alarms")],
        [[name, f"{each.missed:,}", f"{each.false_alarms:,}"] for name, each in models.items()],
    )
    yield Text(t("why.threshold"))


def _topic(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([TOPIC])
    if s[TOPIC] == "auc":
        yield Text(t("why.svm", auc=fetch(experiment.svm_auc())))
    else:
        yield from _too_few_positives(t, fetch)


def _too_few_positives(t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("why.few", experiment=experiment))
    rows = [
        (t(f"splitters.{name}", experiment=experiment), f"{share:.0%}")
        for name, share in fetch(experiment.empty_test_sets()).items()
    ]
    yield table([t("splitters.name"), t("splitters.empty")], rows)
    yield Text(t("why.few_remedy", experiment=experiment))


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("do"))
    yield recipe(t)
    yield scripts.tune_and_judge(s[TUNE])


GUESS = Guess(tuple(GUESSED_RECALL), given, judge, fixes=(TUNE,), scene=opening)
STEPS = tuple(
    Step(partial(catching, metric), {TUNE: metric}, settles=metric == "accuracy")
    for metric in ("accuracy", "balanced-accuracy")
)
LESSON = Lesson(
    Path(__file__).parent,
    (TUNE, JUDGE, TOPIC),
    GUESS,
    see,
    why,
    do,
    STEPS,
    presets=[Settings({TOPIC: "auc"})],
    checks=CHECKS,
)
