"""From three sets of rows to nested cross-validation, and what each way of scoring claims."""

from functools import partial

from core.runtime.fetch import Fetch
from lessons.kit.bars import Bar, bars
from lessons.kit.blocks import Blocks, Columns, Controls
from lessons.kit.controls import Settings, Values
from lessons.kit.gaps import points_above
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words

from . import figures
from .controls import CANDIDATES, METHOD, PRESET
from .experiments.search import datasets
from .experiments.tuning import INNER_FOLDS
from .procedure import procedure
from .three_way import BOXES, RACE, TESTED, three_way

_AS_ASKED: Values = {CANDIDATES: CANDIDATES.default, PRESET: PRESET.default}


def _one_split(stage: int, name: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield three_way(fetch(datasets()).race(), stage, t)
    yield caption(t, name)


def _every_fold(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    yield Controls([METHOD])
    runs, is_nested = fetch(datasets()).searches(CANDIDATES.default), s[METHOD] == "nested"
    reported = Bar(t("bars.leaky"), runs.leaky.mean(), "leaky")
    if is_nested:
        reported = Bar(t("bars.nested"), runs.nested.mean(), "honest")
    new = Bar(t("bars.new"), runs.truth.mean(), "truth")
    scores = bars([reported, new], t, lane=80, chance=0.5)
    yield Columns([5, 3], [[procedure(INNER_FOLDS, t, is_nested=is_nested)], [scores]])
    yield caption(t, s[METHOD])


def _curve(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    every = fetch(datasets())
    runs = every.searches(CANDIDATES.default)
    gain, claim = (points_above(each.mean(), every.untuned) for each in (runs.truth, runs.leaky))
    yield figures.by_candidates(every, t)
    yield caption(t, "curve", gain=gain, claim=claim)


STEPS = (
    Step(partial(_one_split, BOXES, "boxes")),
    Step(partial(_one_split, RACE, "race")),
    Step(partial(_one_split, TESTED, "tested")),
    Step(_every_fold, {**_AS_ASKED, METHOD: "leaky"}, settles=True),
    Step(_every_fold, {**_AS_ASKED, METHOD: "nested"}),
    Step(_curve),
)
