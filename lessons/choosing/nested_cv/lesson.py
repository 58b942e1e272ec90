"""A search's best score is a maximum, and a maximum flatters."""

from pathlib import Path

from core.datasets import Setup
from core.nested import NestedScores
from core.runtime.fetch import Fetch
from core.stats import summarise
from lessons.kit.blocks import (
    Block,
    Blocks,
    Code,
    Columns,
    Controls,
    Stat,
    Stats,
    Text,
    table,
)
from lessons.kit.controls import Choice, Settings
from lessons.kit.gaps import points_above, shown_gap
from lessons.kit.guess import Guess, nearest
from lessons.kit.lesson import Lesson
from lessons.kit.population import introduction
from lessons.kit.repairs import side_by_side
from lessons.kit.scripts import recipe
from lessons.kit.sections import Facts, folded
from lessons.kit.text import Words, percent

from . import figures, scripts
from .checks import CHECKS
from .controls import CANDIDATES, METHOD, PRESET, is_generated
from .experiments import penalty, search, tuning
from .procedure import procedure
from .repairs import STRUCTURED, TUNING
from .steps import STEPS
from .topics import cost, deploy, loop, splitters, steps, tutorial

TOPICS = {
    "steps": steps.show,
    "loop": loop.show,
    "ship": deploy.show,
    "splitters": splitters.show,
    "cost": cost.show,
    "tutorial": tutorial.show,
}
TOPIC = Choice("topic", "steps", tuple(TOPICS))
GUESSED_GAP = {"lower": -0.05, "same": 0.0, "little": 0.03, "much": 0.1}


def given() -> Facts:
    return {"rows": search.ROWS, "candidates": CANDIDATES.default}


def opening(t: Words) -> list[Block]:
    classes = dict.fromkeys([t("classes.ill"), t("classes.well")], search.ROWS // 2)
    return introduction(t("opening", **given()), classes, t)


def judge(fetch: Fetch) -> tuple[str, Facts]:
    runs = fetch(search.datasets()).searches(CANDIDATES.default)
    inflation = points_above(runs.leaky.mean(), runs.truth.mean())
    return nearest(GUESSED_GAP, inflation / 100), {"points": inflation}


def see(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield from (_see_generated if is_generated(s) else _see_cancer)(s, t, fetch)


def _see_generated(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([METHOD, CANDIDATES, PRESET])
    method, count = s[METHOD], s[CANDIDATES]
    every = fetch.partial(search.datasets())
    runs = every.searches(count)
    leaky, nested, new = (f"{each.mean():.1%}" for each in (runs.leaky, runs.nested, runs.truth))
    means = Stats(
        [*_two_scores(leaky, nested, method, t), Stat(t("stats.truth"), new, tone="truth")]
    )
    folds = procedure(tuning.INNER_FOLDS, t, is_nested=method == "nested")
    yield Columns([1, 1], [[folds], [means, figures.by_candidates(every, t, count, height=260)]])
    gap = shown_gap(runs.leaky if method == "leaky" else runs.nested, runs.truth)
    who = t(f"sentence.{method}")
    yield Text(t(f"sentence.{gap.direction}", who=who, points=gap.points), "sentence")


def _see_cancer(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([METHOD, PRESET])
    run = fetch(tuning.cancer_search())
    runs = fetch.partial(tuning.cancer_searches(), at_least=2)
    scores = run.flat_score, run.scores.mean()
    means = Stats(_two_scores(percent(scores[0]), percent(scores[1]), s[METHOD], t))
    folds = procedure(tuning.OUTER_FOLDS, t, is_nested=s[METHOD] == "nested")
    yield Columns([1, 1], [[folds], [means, figures.by_shuffle(runs, s[METHOD], t)]])
    facts = {"points": points_above(*scores, decimals=2), "none": runs.not_inflated}
    yield Text(t("sentence.cancer", gaps=summarise(runs.leaky - runs.nested), **facts), "sentence")
    yield Text(t("key.cancer", count=len(penalty.VALUES)), "note")


def _two_scores(leaky: str, nested: str, method: str, t: Words) -> list[Stat]:
    return [
        Stat(t("stats.leaky"), leaky, tone="leaky", muted=method != "leaky"),
        Stat(t("stats.nested"), nested, tone="honest", muted=method != "nested"),
    ]


def why(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("why.mechanism"))
    yield folded("deeper", _deeper(s, t, fetch), t)
    yield folded("topics", _topic(s, t, fetch), t)
    yield folded("method", _method(s, t, fetch), t)


def _deeper(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    if is_generated(s):
        searches = fetch.partial(search.datasets()).searches(s[CANDIDATES])
        run, story = searches.runs[0], t("why.generated", rows=search.ROWS)
    else:
        run = fetch(tuning.cancer_search())
        story = t("why.cancer", rows=len(Setup().rows()[1]), count=len(penalty.VALUES))
    yield Text(story)
    yield Text(t("why.folds_generated" if is_generated(s) else "why.folds", run=run))
    yield _outer_folds(run, t)
    yield Text(t("why.names", name=penalty.PARAMETER))


def _topic(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([TOPIC])
    yield from TOPICS[s[TOPIC]](s, t, fetch)


def _method(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    if is_generated(s):
        facts = {"datasets": len(search.DATASET_SEEDS), "search": search, "tuning": tuning}
        yield Text(t("note.generated", **facts))
        yield Code(f"grid = {search.GRIDS[s[CANDIDATES]]}", {})
    else:
        nested, values = summarise(fetch(tuning.cancer_search()).scores), t.listing(penalty.VALUES)
        yield Text(t("note.cancer", name=penalty.PARAMETER, values=values, nested=nested))


def _outer_folds(run: NestedScores, t: Words) -> Text:
    rows = [
        (
            str(fold),
            ", ".join(f"`{name}={value}`" for name, value in chosen.items()),
            percent(score),
        )
        for fold, score, chosen in run.frame().itertuples(index=False)
    ]
    mean = (t("stats.mean"), "", f"**{percent(run.scores.mean())}**")
    return table([t("table.fold"), t("table.chosen"), t("table.score")], [*rows, mean])


def do(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("do.recipe"))
    yield recipe(t)
    yield folded("structured", _structured(t), t)
    yield folded("repair", [Text(t("do.tuning")), side_by_side(TUNING, t)], t)
    yield scripts.generated(s[CANDIDATES]) if is_generated(s) else scripts.cancer()


def _structured(t: Words) -> Blocks:
    for name, code in STRUCTURED.items():
        yield Text(t(f"do.{name}"))
        yield Code(code, {})


LESSON = Lesson(
    Path(__file__).parent,
    (METHOD, CANDIDATES, PRESET, TOPIC, steps.FOLD, steps.STEP, splitters.STRUCTURE, tutorial.RUN),
    Guess(tuple(GUESSED_GAP), given, judge, fixes=(CANDIDATES, PRESET), scene=opening),
    see,
    why,
    do,
    STEPS,
    presets=[
        Settings({PRESET: "breast-cancer"}),
        *(Settings({TOPIC: topic}) for topic in ("loop", "ship", "splitters", "cost")),
    ],
    checks=CHECKS,
)
