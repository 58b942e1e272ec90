"""The rows are dealt and take their turns. Then what their mean can and cannot promise."""

from functools import partial

from core.lottery import lottery
from core.runtime.fetch import Fetch
from core.stats import summarise
from lessons.kit.blocks import Blocks
from lessons.kit.controls import Settings
from lessons.kit.setups import chosen, setup_of
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words
from lessons.kit.units import unit_of

from . import experiment, spreads
from .controls import STRATIFIED, K, rerun_count
from .diagram import DEALING, TURNS, diagram
from .experiment import Scheme


def _one_pass(s: Settings) -> Scheme:
    return Scheme(s[K], stratified=setup_of(s).has_classes and s[STRATIFIED])


def _playing(stage: int, name: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    (setup, t), scheme = chosen(s, t), _one_pass(s)
    yield diagram(fetch(experiment.cross_validation(setup, scheme)), setup, scheme, stage, t)
    yield caption(t, name, k=scheme.k)


def _scores(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    scores = fetch(experiment.cross_validation(setup, _one_pass(s))).scores
    yield spreads.one_run(scores, unit_of(setup), t)
    yield caption(t, "scores", folds=summarise(scores))


def _steadier(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    means = fetch(experiment.rerun_means(setup, _one_pass(s), rerun_count(setup)))
    splits, shown = fetch(lottery(setup)), unit_of(setup).shown
    yield spreads.many_runs(splits, means, t, width=1000)
    is_steadier = shown(summarise(means).sd) < shown(splits.summary.sd)
    yield caption(t, "steadier" if is_steadier else "not_steadier")


def _on_new_data(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    misses = fetch(experiment.misses())
    yield spreads.against_new_data(misses, t)
    miss = spreads.typical_miss(misses.folds)
    yield caption(t, "new_data", miss=miss, ratio=spreads.typical_miss(misses.split) / miss)


STEPS = (
    Step(partial(_playing, DEALING, "dealing")),
    Step(partial(_playing, TURNS, "turns")),
    Step(_scores),
    Step(_steadier, settles=True),
    Step(_on_new_data),
)
