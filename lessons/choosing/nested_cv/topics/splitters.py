"""Splitters that suit the data, in both loops."""

import numpy as np

from core.runtime.fetch import Fetch
from lessons.kit.blocks import Blocks, Code, Controls, Figure, Text, table
from lessons.kit.controls import Choice, Settings
from lessons.kit.text import Words, percent, points

from ..experiments import splitters as experiment
from .lanes import Lane, diagram

STRUCTURE = Choice("structure", "groups", tuple(experiment.STRUCTURES))


def show(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    name = s[STRUCTURE]
    yield Text(t("splitters.intro"))
    yield Controls([STRUCTURE])
    yield Text(t(f"splitters.{name}.story", horizon=experiment.HORIZON))
    yield Code(recipe(name), {})
    runs = fetch.partial(experiment.by_loops(name))
    yield _diagram(runs["both"], t)

    flaw = points if name == "classes" else percent
    columns = ("loops", "outer", "inner", "chosen", "score")
    rows = [
        (
            t(f"splitters.loops.{loops}"),
            flaw(run.outer_flaw),
            flaw(run.inner_flaw),
            t.listing(run.neighbours),
            percent(run.score),
        )
        for loops, run in runs.items()
    ]
    yield table([t(f"splitters.table.{column}") for column in columns], rows)
    yield Text(t.join([t(f"splitters.{name}.flaw"), t("splitters.note")]), "note")


def recipe(name: str) -> str:
    """Code that leaves the outer scores in `scores`, given `model`, `grid` and the rows."""
    structure = experiment.STRUCTURES[name]
    groups = ', groups=groups, params={"groups": groups}' if name == "groups" else ""
    return f"""\
outer = {structure.splitter(experiment.OUTER_FOLDS)}
inner = {structure.splitter(experiment.INNER_FOLDS)}
search = GridSearchCV(model, grid, cv=inner, scoring="{structure.scoring}")
scores = cross_val_score(search, X, y, cv=outer{groups})"""


def _diagram(run: experiment.SplitRun, t: Words) -> Figure:
    last = run.outer[-1]
    lanes = [
        Lane(t("lanes.outer", number=len(run.outer)), last, "test"),
        *(
            Lane(t("lanes.inner", number=number), split, "validation")
            for number, split in enumerate(run.inner[-1], 1)
        ),
    ]
    return diagram(lanes, np.arange(np.concatenate(last).max() + 1), t)
