"""One outer fold at a time, step by step, as the page's switch has it: leaky or nested."""

import numpy as np

from core.runtime.fetch import Fetch
from lessons.kit.blocks import (
    Action,
    Block,
    Blocks,
    Columns,
    Controls,
    Figure,
    Stat,
    Stats,
    Text,
    table,
)
from lessons.kit.controls import Choice, Settings
from lessons.kit.text import Words, percent

from ..controls import METHOD
from ..experiments.steps import DEPTHS, WatchedFold, watched_fold
from ..experiments.tutorial import OUTER_FOLDS
from .lanes import Lane, diagram

STEPS = ("lock", "split", "tune", "refit", "score")
STEP = Choice("step", STEPS[0], STEPS)
FOLD = Choice("fold", 1, tuple(range(1, OUTER_FOLDS + 1)))


def show(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    method, done = s[METHOD], STEPS[: STEPS.index(s[STEP]) + 1]
    other = "leaky" if method == "nested" else "nested"
    yield Text(t(f"stepper.{method}.intro"))
    flip = Action("flip-method", t(f"stepper.{other}.flip"), {METHOD: other})
    yield Controls([FOLD, STEP, _onward(s, t), flip])

    *earlier, present = (watched_fold(method == "nested", fold) for fold in range(s[FOLD]))
    run = fetch(present)
    story = t(
        f"stepper.{method}.{s[STEP]}",
        train=len(run.train),
        test=len(run.test),
        folds=len(run.search_folds),
        fits=len(run.tuning),
        run=run,
    )
    yield Text(story, "honest" if method == "nested" else "leaky")
    side: list[Block] = [_counter(run, t), *([_candidates(run, t)] if "tune" in done else [])]
    yield Columns([5, 3], [[_diagram(run, s, done, t)], side])
    if "score" in done:
        scores = [*(fetch(fold).score for fold in earlier), run.score]
        lines = [t("stepper.so_far", scores=t.listing(map(percent, scores)))]
        if len(scores) == OUTER_FOLDS:
            lines.append(t(f"stepper.{method}.end", mean=np.mean(scores)))
        yield Text(t.join(lines))
    yield Text(t("stepper.note", rows=len(run.train) + len(run.test)), "note")


def _onward(s: Settings, t: Words) -> Action:
    if s[STEP] != STEPS[-1]:
        return Action("onward", t("stepper.next_step"), {STEP: STEPS[STEPS.index(s[STEP]) + 1]})
    label = t("stepper.next_fold" if s[FOLD] < OUTER_FOLDS else "stepper.again")
    return Action("onward", label, {STEP: STEPS[0], FOLD: s[FOLD] % OUTER_FOLDS + 1})


def _counter(run: WatchedFold, t: Words) -> Stats:
    seen = run.seen_in_tuning
    detail = t("stepper.out_of", test=len(run.test))
    return Stats([Stat(t("stepper.seen"), str(seen), detail, "leaky" if seen else "honest")])


def _candidates(run: WatchedFold, t: Words) -> Text:
    rows = [
        (depth, f"**{percent(score)}** ✓" if depth == run.depth else percent(score))
        for depth, score in zip(DEPTHS, run.candidate_scores, strict=True)
    ]
    return table(["`max_depth`", t("stepper.validation")], rows)


def _diagram(run: WatchedFold, s: Settings, done: tuple[str, ...], t: Words) -> Figure:
    outer = (run.train, run.test)
    lanes = [
        Lane(t("lanes.outer", number=s[FOLD]), outer, "test"),
        *(
            Lane(
                t("lanes.inner" if s[METHOD] == "nested" else "lanes.plain", number=i),
                split,
                "validation",
                "split" in done,
            )
            for i, split in enumerate(run.search_folds, 1)
        ),
        Lane(t("lanes.refit"), outer, "test", "refit" in done),
    ]
    # The folds are shuffled. Rows are drawn sorted by fold, so that each fold is a block.
    validated = np.concatenate([scored for _, scored in run.search_folds])
    others = validated[~np.isin(validated, run.test)]
    return diagram(lanes, np.insert(others, (s[FOLD] - 1) * len(run.test), run.test), t)
