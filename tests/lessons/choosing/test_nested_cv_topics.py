"""The topics under "Inside nested cross-validation"."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import model_selection
from sklearn.tree import DecisionTreeClassifier

from core.runtime.fetch import Fetch
from core.stats import paired_gap
from core.worlds import draw_rows
from lessons.choosing.nested_cv import lesson as nested_cv
from lessons.choosing.nested_cv.experiments import cost as search_cost
from lessons.choosing.nested_cv.experiments import deploy as nested_deploying
from lessons.choosing.nested_cv.experiments import splitters as nested_splitters
from lessons.choosing.nested_cv.experiments import tutorial as nested_tutorial
from lessons.choosing.nested_cv.experiments.steps import DEPTHS, watched_fold
from lessons.kit.blocks import Figure, Stats, walk
from lessons.kit.lesson import View
from lessons.kit.text import LANGUAGES
from tests.charts import assert_chart_is_sound
from tests.helpers import follow, words_of
from tests.scripts import assert_scripts_print_the_page
from tests.shortening import shortened


def topic(query, fetch, lang="en"):
    """The open topic alone, without the slow first screen."""
    lesson, s = follow(f"nested-cv?{query}")
    return list(nested_cv.TOPICS[s[nested_cv.TOPIC]](s, lesson.words(lang), fetch))


def finished(scheduler, query, lang="en", tasks=None):
    with shortened(tasks):
        return scheduler.finish(lambda fetch: topic(query, fetch, lang))


@pytest.mark.parametrize(("method", "seen"), [("nested", "0"), ("leaky", "200")])
def test_the_counter_follows_the_switch_at_every_step(scheduler, method, seen):
    for fold, step in enumerate(nested_cv.steps.STEPS, 1):
        for lang in LANGUAGES:
            blocks = finished(scheduler, f"method={method}&fold={fold}&step={step}", lang)
            (counter,) = (block for block in walk(blocks) if isinstance(block, Stats))
            assert counter.items[0].value == seen


def test_the_counter_notices_a_single_row(run):
    fold = run(watched_fold(True, 0))
    assert replace(fold, tuning=[*fold.tuning, (fold.train, fold.test[:1])]).seen_in_tuning == 1


def test_the_rows_go_800_200_then_533_267(scheduler):
    words = words_of(finished(scheduler, "method=nested&step=split"))
    assert "800 train, 200 test" in words
    assert "533 train, 267 validate" in words


def test_the_leaky_steps_add_up_to_best_score(run):
    search = model_selection.GridSearchCV(
        DecisionTreeClassifier(random_state=0),
        {"max_depth": DEPTHS},
        cv=nested_tutorial.outer_splits(),
    ).fit(*nested_tutorial.tutorial_rows())
    scores = [run(watched_fold(False, fold)).score for fold in range(5)]
    assert np.mean(scores) == pytest.approx(search.best_score_)


def test_the_loop_and_the_one_call_agree(scheduler):
    assert "5 of the 5 scores are identical" in words_of(finished(scheduler, "topic=loop"))


@pytest.mark.parametrize(
    ("name", "tasks", "shorten"),
    [
        ("loop", None, {}),
        ("ship", 2, {"range(20)": "range(2)"}),
        ("cost", 1, {"range(10)": "range(1)"}),
    ],
)
def test_the_script_prints_the_topics_numbers(scheduler, tmp_path, name, tasks, shorten):
    finished(scheduler, f"topic={name}", "zh", tasks)
    view = View([], [], finished(scheduler, f"topic={name}", tasks=tasks), [])
    assert_scripts_print_the_page(view, tmp_path, shorten)


@pytest.mark.parametrize("name", nested_splitters.STRUCTURES)
def test_the_code_shown_for_a_splitter_gives_the_score_shown(scheduler, name):
    X, y, groups = nested_splitters.STRUCTURES[name].draw(np.random.default_rng(0))
    model, grid = nested_splitters.scaled_knn(), nested_splitters.GRID
    names = vars(model_selection) | {"X": X, "y": y, "groups": groups, "model": model, "grid": grid}
    exec(nested_cv.splitters.recipe(name), names)
    for lang in LANGUAGES:
        blocks = finished(scheduler, f"topic=splitters&structure={name}", lang, tasks=1)
        assert f"{names['scores'].mean():.2%}" in words_of(blocks)
    (diagram,) = (block for block in blocks if isinstance(block, Figure))
    assert_chart_is_sound(diagram)


def test_the_counted_fits_are_the_fits_that_happen():
    fits = []

    class Counted(DecisionTreeClassifier):
        def fit(self, X, y):
            fits.append(len(y))
            return super().fit(X, y)

    search = model_selection.GridSearchCV(Counted(), {"max_depth": [1, 2]}, cv=3)
    model_selection.cross_val_score(search, *draw_rows(np.random.default_rng(0), 40), cv=4)
    assert len(fits) == search_cost.nested_fits(candidates=2, inner=3, outer=4)


def test_shortcuts_try_only_what_they_should():
    flat = {(row, column): 0.5 for row in range(7) for column in range(7)}
    grid = list(flat)
    assert search_cost.give_up(grid, flat) == grid[:11]
    assert search_cost.give_up(grid, flat | {grid[10]: 0.6}) == grid[:21]
    tried = search_cost.coarse_to_fine(flat | {(5, 3): 0.6, (0, 0): 0.9})
    assert len(set(tried)) == len(tried) == 9 + 8
    assert (6, 4) in tried
    assert (0, 0) not in tried


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_tutorial_states_its_cost_and_waits_to_be_asked(scheduler, lang):
    fetch = Fetch(scheduler.result)
    assert "185" in words_of(topic("topic=tutorial", fetch, lang))
    assert len(fetch.results) == 0
    topic("topic=tutorial&run=1", fetch, lang)
    assert len(fetch.results) >= 5 * 12
    assert not any(preset[nested_cv.tutorial.RUN] for preset in nested_cv.LESSON.presets)


@pytest.mark.claims
def test_the_tutorial_at_full_size(scheduler, tmp_path):
    blocks = finished(scheduler, "topic=tutorial&run=1")
    assert "The nested AUC is **0.9" in words_of(blocks)
    assert "different winners" in words_of(blocks)
    assert_scripts_print_the_page(View([], [], blocks, []), tmp_path)
    auc = float(words_of(blocks).partition("AUC is **")[2][:6])
    assert auc == pytest.approx(0.99, abs=0.006)


@pytest.mark.claims
def test_the_best_fold_flatters_and_one_test_set_misses_by_more_on_other_seeds(run):
    plans = run(nested_deploying.plans(range(1000, 1050)))
    refit, best_fold = plans["refit"], plans["best_fold"]
    assert paired_gap(best_fold.reported, best_fold.truth).direction == "above"
    assert refit.truth.mean() > best_fold.truth.mean()
    assert refit.miss < plans["three_way"].miss


@pytest.mark.claims
@pytest.mark.parametrize("name", nested_splitters.STRUCTURES)
def test_each_loop_needs_its_own_splitter_on_another_seed(run, name):
    both, outer, neither = run(nested_splitters.by_loops(name, seed=1000)).values()
    assert both.inner_flaw < outer.inner_flaw
    assert both.outer_flaw == outer.outer_flaw < neither.outer_flaw


@pytest.mark.claims
def test_stopping_in_grid_order_loses_far_more_than_coarse_to_fine_on_other_seeds(run):
    costs = run(search_cost.costs(range(1000, 1010)))
    assert costs["coarse_to_fine"].saved > 0.6
    assert abs(costs["coarse_to_fine"].lost) < 0.01
    assert costs["stop_in_order"].lost > 0.2
