import numpy as np
import pytest
from sklearn import model_selection
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_validate
from sklearn.neighbors import KNeighborsClassifier

from core.leaks import groups, time
from lessons.choosing.nested_cv.controls import CANDIDATES
from lessons.choosing.nested_cv.experiments import search
from lessons.choosing.nested_cv.experiments.penalty import PARAMETER
from lessons.choosing.nested_cv.repairs import STRUCTURED
from lessons.kit.blocks import Stats, walk
from tests.helpers import figure, mostly_verified, numbers_in, says, sentence_of, view_of, words_of
from tests.scripts import assert_scripts_print_the_page


def test_the_search_on_real_data_is_right_and_silent_in_this_scikit_learn(scheduler, tmp_path):
    """1.10 renamed the parameter, and warns about the old name. Here a warning is an error."""
    view = view_of(scheduler, "nested-cv?preset=breast-cancer&topic=loop", tasks=2)
    words = words_of(view.blocks)
    assert all(each in words for each in ("98.07%", "97.72% ± 0.78", f"`clf__{PARAMETER}="))
    assert ("alpha" in words) == (PARAMETER == "alpha") != ("`C`" in words)
    assert_scripts_print_the_page(view, tmp_path)


@pytest.mark.claims
@pytest.mark.parametrize("count", CANDIDATES.options)
def test_at_every_stop_the_gap_is_that_of_the_numbers_shown(scheduler, count):
    for place, method in enumerate(["leaky", "nested"]):
        view = view_of(scheduler, f"nested-cv?candidates={count}&method={method}")
        (stats,) = (block for block in walk(view.see) if isinstance(block, Stats))
        shown = [float(stat.value.rstrip("%")) for stat in stats.items]
        sentence = sentence_of(view)
        assert numbers_in(sentence) <= {f"{abs(shown[place] - shown[2]):.1f}"}
        assert says(sentence, "nested-cv", "sentence.above") == (method == "leaky" and count > 1)


@pytest.mark.parametrize("count", mostly_verified(search.GRIDS, 6))
def test_the_shared_fits_give_what_grid_search_does(run, count):
    inner, outer = (StratifiedKFold(k, shuffle=True, random_state=0) for k in (3, 5))
    model, grid = search.select_then_vote(), search.GRIDS[count]
    every = run(search.datasets(range(5)))
    for seed, dataset in enumerate(every.each[:2]):
        rng = np.random.default_rng(seed)
        (X, y), new = search.draw(rng, 60), search.draw(rng, 2000)
        plain = GridSearchCV(model, grid, cv=outer).fit(X, y)
        nested = cross_validate(
            GridSearchCV(model, grid, cv=inner), X, y, cv=outer, return_estimator=True
        )
        ours, on_new = dataset.search(count)
        assert (ours.flat_score, on_new) == (plain.best_score_, plain.score(*new))
        assert list(ours.scores) == list(nested["test_score"])
        assert ours.best_params == [each.best_params_ for each in nested["estimator"]]


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(1000, 1200), marks=pytest.mark.claims)]
)
def test_tuning_gains_and_claims_more_and_the_nested_score_is_true(run, seeds):
    every = run(search.datasets(seeds))
    runs = every.searches(24)
    leaky, nested, new = (100 * each.mean() for each in (runs.leaky, runs.nested, runs.truth))
    assert (leaky, nested, new, 100 * every.untuned) == pytest.approx((71, 63, 63.5, 56.7), abs=2.1)
    assert nested == pytest.approx(new, abs=3)
    winner = every.race().query("is_winner").iloc[0]
    assert winner["test"] < winner["validation"] - 0.1


def test_the_switch_changes_the_procedure_that_is_drawn(scheduler):
    leaky, nested = (
        figure(view_of(scheduler, f"nested-cv?method={method}", tasks=1), "procedure").data[
            "blocks"
        ]
        for method in ("leaky", "nested")
    )
    assert (set(leaky["job"]), leaky["is_inner"].any()) == ({"train", "validation"}, False)
    tested = nested.query("job == 'test'").sort_values("start")
    assert list(tested["start"]) == pytest.approx([0, 0.2, 0.4, 0.6, 0.8])
    assert nested.query("is_inner")["end"].max() == pytest.approx(tested["start"].max())
    assert len(nested.query("job == 'validation'")) == 3


@pytest.mark.parametrize(
    ("name", "leak", "truth"), [("groups", groups, 0.644), ("time", time, 0.5)]
)
def test_the_calls_for_groups_and_dates_run_and_do_not_leak(name, leak, truth):
    means = []
    for seed in range(4):
        (X, y, third), _ = leak.draw(np.random.default_rng(seed), leak.LEAK.dial.default)
        names = {"X": X, "y": y, "person": third, "horizon": third, **vars(model_selection)}
        names |= {"model": KNeighborsClassifier(), "grid": {"n_neighbors": [1, 5]}}
        exec(STRUCTURED[name], names)
        means.append(names["scores"].mean())
    assert np.mean(means) == pytest.approx(truth, abs=0.08)  # shuffled, they are 98% and 85%
