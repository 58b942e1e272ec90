"""The manual loop beside `cross_val_score(GridSearchCV(...))`."""

from collections.abc import Callable

import numpy as np

from core.datasets import Setup
from core.runtime.fetch import Fetch
from lessons.kit.blocks import Block, Blocks, Code, Columns, Script, Text, table
from lessons.kit.controls import Settings
from lessons.kit.script_maker.bodies import before_return
from lessons.kit.scripts import script, setup_code
from lessons.kit.text import Words, percent

from ..experiments import loop as experiment
from ..experiments import penalty, tuning


def show(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Text(t("loop.intro"))
    names = [t("loop.by_hand"), t("loop.in_one_call")]
    ways = experiment.by_hand, experiment.in_one_call
    yield Columns([1, 1], [_listing(name, way) for name, way in zip(names, ways, strict=True)])
    by_hand, in_one_call = fetch(experiment.both_ways())
    rows = enumerate(zip(by_hand, in_one_call, strict=True), 1)
    yield table([t("table.fold"), *names], [(i, percent(a), percent(b)) for i, (a, b) in rows])
    yield Text(t("loop.result", same=int(np.sum(by_hand == in_one_call)), folds=len(by_hand)))
    yield _script()


def _listing(name: str, way: Callable[..., object]) -> list[Block]:
    return [Text(f"**{name}**"), Code(before_return(way), {})]


def _script() -> Script:
    code = f"""\
{setup_code(Setup())}
search = GridSearchCV(model, penalty_grid("clf__"), cv=shuffled_folds({tuning.INNER_FOLDS}))

for way in by_hand, in_one_call:
    scores = way(search, X, y, shuffled_folds({tuning.OUTER_FOLDS}))
    print(way.__name__, *(f"{{score:.2%}}" for score in scores))"""
    return script("two_ways", code, experiment, penalty)
