import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

from core.datasets import Setup
from core.stats import corrected_error, t_quantile
from core.worlds import draw_rows, shuffled_folds
from lessons.kit.scripts import recipe
from lessons.luck.error_bars.experiment import (
    HOLDOUT,
    SCHEMES,
    Coverage,
    cover,
    reshuffles,
    trials,
)
from lessons.luck.error_bars.figures import DRAWN, REACH
from lessons.luck.error_bars.lesson import LESSON
from tests.helpers import figure, right_options, sentence_of, view_of, words_of
from tests.scripts import assert_scripts_print_the_page, output_of

METHODS = [(rule, each) for rule in ("sd", "plain", "corrected") for each in SCHEMES]
METHODS.append(("wilson", HOLDOUT))
# From a separate simulation of 2,000 datasets.
LONG_RUN = {
    ("sd", "10-folds"): 1,
    ("plain", "10-folds"): 0.945,
    ("corrected", "10-folds"): 0.987,
    ("sd", "10x10"): 1,
    ("plain", "10x10"): 0.434,
    ("corrected", "10x10"): 0.96,
    ("sd", "30-splits"): 0.995,
    ("plain", "30-splits"): 0.435,
    ("corrected", "30-splits"): 0.96,
    ("wilson", HOLDOUT): 0.944,
}


@pytest.fixture(scope="module")
def others(run):
    """The coverage of a method on datasets that the page does not use."""
    return lambda rule, scheme, count=20: cover(
        run(trials(scheme, range(1000, 1000 + count))), rule, scheme
    )


@pytest.mark.claims
def test_repeats_break_the_plain_interval_but_not_the_corrected_one(others):
    plain, corrected, sd = (others(rule, "10x10") for rule in ("plain", "corrected", "sd"))
    assert (plain.verdict, corrected.verdict) == ("narrow", "fits")
    assert plain.half_width < others("plain", "10-folds").half_width / 3
    assert sd.share == 1
    assert sd.half_width > 2 * corrected.half_width


@pytest.mark.claims
def test_reshuffling_shows_less_spread_than_new_datasets(run, others):
    assert run(reshuffles(1000, range(10))).std() < others("plain", "10-folds").score.std() / 2


@pytest.mark.parametrize(
    ("hits", "count", "verdict"),
    [(180, 200, "narrow"), (190, 200, "fits"), (200, 200, "wide"), (9, 10, "fits")],
)
def test_the_verdict_allows_for_the_luck_of_the_count(hits, count, verdict):
    truth = np.where(np.arange(count) < hits, 0.75, 0.9)
    assert Coverage(0.75, 0.7, 0.8, truth).verdict == verdict


@pytest.mark.claims
def test_the_axis_holds_the_middle_of_every_interval_that_is_drawn(run):
    for rule, scheme in METHODS:
        each = cover(run(trials(scheme, range(DRAWN))), rule, scheme)
        assert 100 * np.abs(each.score - each.truth).max() <= REACH


@pytest.mark.verify
def test_the_marked_misses_are_the_intervals_that_leave_out_the_truth(scheduler):
    view = view_of(scheduler, "error-bars", tasks=4)
    bars = figure(view, "intervals").data["bars"]
    hits, misses = bars.query("covers"), bars.query("not covers")
    assert bars["words"].iloc[-1].startswith(f"Of the first 8, {len(hits)} reach")
    assert len(hits) > 0 < len(misses)
    assert (hits["low"] * hits["high"] <= 0).all()
    assert (misses["low"] * misses["high"] > 0).all()
    assert f"{len(hits)} of 8" in sentence_of(view)


@pytest.mark.parametrize(
    "query",
    [
        "rule=plain&scheme=10x10",
        "rule=sd&scheme=10-folds",
        "rule=corrected&scheme=10-folds",
        "rule=corrected&scheme=30-splits",
        "rule=wilson",
    ],
)
def test_the_script_prints_the_page(scheduler, tmp_path, query):
    view = view_of(scheduler, f"error-bars?{query}", tasks=1)
    one_task = {"range(200)": "range(2)", "range(1000)": "range(10)"}
    assert_scripts_print_the_page(view, tmp_path, shorten=one_task)


@pytest.mark.claims
def test_about_half_is_the_right_guess(scheduler):
    assert right_options(scheduler, "error-bars?") == ["half"]


@pytest.mark.claims
def test_coverage_at_full_size(others):
    for scheme in "10x10", "30-splits":
        assert 0.33 < others("plain", scheme, 200).share < 0.54
        assert others("corrected", scheme, 200).share > 0.92
        assert others("sd", scheme, 200).verdict == "wide"
    assert others("plain", "10-folds", 200).share > 0.9
    assert others("wilson", HOLDOUT, 200).verdict == "fits"


@pytest.mark.claims
@pytest.mark.parametrize(("rule", "scheme"), METHODS)
def test_the_page_says_how_sure_its_coverage_is_and_is_right(scheduler, run, rule, scheme):
    shown = cover(run(trials(scheme)), rule, scheme)
    low, high = stats.binomtest(shown.hits, shown.count).proportion_ci(method="wilson")
    link = f"error-bars?rule={rule}" + ("" if scheme == HOLDOUT else f"&scheme={scheme}")
    assert f"luck: {low:.1%} to {high:.1%}" in words_of(view_of(scheduler, link).see)
    assert low <= LONG_RUN[rule, scheme] <= high


@pytest.mark.claims
def test_one_pass_of_ten_folds_is_not_called_too_wide_on_a_fluke(scheduler, run):
    assert cover(run(trials("10-folds", range(200))), "plain", "10-folds").verdict == "wide"
    assert cover(run(trials("10-folds")), "plain", "10-folds").share == pytest.approx(
        0.94, abs=0.01
    )
    assert "as close to 95%" in sentence_of(view_of(scheduler, "error-bars?scheme=10-folds"))


@pytest.mark.claims
def test_the_sd_rule_is_too_narrow_with_three_folds():
    trial_rows = []
    for seed in range(1000):
        rng = np.random.default_rng(seed)
        X, y = draw_rows(rng, 200)
        scores = cross_val_score(LogisticRegression(), X, y, cv=shuffled_folds(3, seed))
        mean, reach = scores.mean(), 1.96 * scores.std(ddof=1)
        on_new_data = LogisticRegression().fit(X, y).score(*draw_rows(rng, 10_000))
        trial_rows.append((mean, mean - reach, mean + reach, on_new_data))
    coverage = Coverage(*np.transpose(trial_rows))
    assert coverage.verdict == "narrow"
    assert coverage.share == pytest.approx(0.88, abs=0.03)


@pytest.mark.verify
def test_the_recipe_prints_the_corrected_interval(tmp_path):
    cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    scores = cross_val_score(Setup().pipeline(), *Setup().rows(), cv=cv)
    mean, reach = scores.mean(), t_quantile(100) * corrected_error(scores, 1 / 9)
    printed = output_of(recipe(LESSON.words("en")).code, tmp_path)
    assert f"{mean - reach:.1%} to {mean + reach:.1%}" in printed
