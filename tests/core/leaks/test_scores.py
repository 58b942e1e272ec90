import numpy as np
import pytest
from scipy import stats

from core.leaks import LEAKS, leak
from core.leaks.runs import leak_runs
from tests.helpers import mostly_verified

# Leaky, honest and truth in percent: means of 50 seeds, measured by an independent implementation.
REFERENCE = {
    "no-test-set": (99.9, 71.7, 72.7),
    "scaling": (70.0, 69.9, 69.7),
    "imputation": (94.1, 64.3, 65.5),
    "selection": (98.9, 47.6, 50),
    "oversampling": (98.4, 57.0, 57.5),
    "target-encoding": (87.8, 67.5, 68.0),
    "duplicates": (94.1, 71.7, 72.7),
    "augmentation": (99.0, 83.4, 86.5),  # of 12 seeds
    "groups": (98.6, 65.6, 64.4),
    "time": (84.8, 50.1, 50),
    "proxy": (94.8, 76.5, 76.7),
    "sampling-bias": (95.5, 75.6, 76.8),
    "test-tuning": (70.7, 57.9, 58.3),
    "best-score": (62.9, 50.7, 51.2),
    "seed-picking": (90.2, 75.6, 75.6),
}
SHIPPED = {"proxy": 56.4, "target-encoding": 59.0}
NEARLY_HARMLESS = ["scaling"]
HARMFUL = [name for name in LEAKS if name not in NEARLY_HARMLESS]
FEW, UNUSED = range(4), range(1000, 1050)


def test_every_reference_belongs_to_a_leak():
    assert set(REFERENCE) <= set(LEAKS)


@pytest.mark.parametrize("name", mostly_verified(HARMFUL, "groups", "proxy", "selection"))
def test_the_leak_inflates_and_its_harmless_end_inflates_less(run, name):
    inflation = run(leak_runs(name, datasets=FEW)).inflation.mean
    assert inflation > 0.03
    assert run(leak_runs(name, LEAKS[name].dial.harmless, FEW[:2])).inflation.mean < inflation


def test_a_seed_gives_the_pages_numbers_and_another_seed_does_not(run):
    scores = leak("proxy", seed=1)
    assert scores == run(leak_runs("proxy", datasets=FEW)).runs[1] != leak("proxy", seed=2)
    assert scores.frame().iloc[0].to_dict() == vars(scores)
    assert leak("groups", noise=0.45) != leak("groups")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("scale", {}, "Choose from: .*no-test-set, .*scaling, .*seed-picking"),
        ("groups", {"noise": 9}, "noise, a number from 0.3 to 4.0"),
        ("groups", {"noise": float("nan")}, "from 0.3 to 4.0"),
        ("time", {"horizon": 2.5}, "a whole number from 1 to 20"),
        ("time", {"horizon": "5"}, "a whole number from 1 to 20"),
        ("time", {"days": 5}, "no dial 'days'. Its dial is horizon"),
        ("time", {"seed": -1}, "from 0 up"),
    ],
)
def test_bad_input_lists_what_is_allowed(name, options, message):
    with pytest.raises(ValueError, match=message):
        leak(name, **options)


@pytest.mark.verify
@pytest.mark.parametrize("name", REFERENCE)
def test_a_few_datasets_agree_with_the_reference_within_their_own_error(run, name):
    runs = run(leak_runs(name, datasets=range(10)))
    for which, reference in zip(("leaky", "honest", "truth"), REFERENCE[name], strict=True):
        scores = 100 * runs.scores(which)
        assert scores.mean() == pytest.approx(reference, abs=1 + 3 * stats.sem(scores)), which


@pytest.mark.claims
@pytest.mark.parametrize("name", REFERENCE)
def test_means_agree_with_the_reference_on_unused_seeds(run, name):
    runs = run(leak_runs(name, datasets=UNUSED))
    leaky, honest, truth = (100 * runs.mean(which) for which in ("leaky", "honest", "truth"))
    assert np.allclose([leaky, honest, truth], REFERENCE[name], rtol=0, atol=3)
    if name in SHIPPED:
        assert abs(100 * runs.mean("shipped") - SHIPPED[name]) < 3


@pytest.mark.claims
@pytest.mark.parametrize("name", LEAKS)
def test_the_honest_score_is_close_to_the_truth(run, name):
    assert run(leak_runs(name, datasets=UNUSED)).gap("honest", "truth").size < 0.04


@pytest.mark.claims
@pytest.mark.parametrize("name", HARMFUL)
def test_the_leaky_score_is_clearly_above_the_truth(run, name):
    assert run(leak_runs(name, datasets=UNUSED)).gap("leaky", "truth").direction == "above"


@pytest.mark.claims
@pytest.mark.parametrize("name", HARMFUL)
def test_the_harmless_end_removes_most_of_the_effect(run, name):
    harmless = run(leak_runs(name, LEAKS[name].dial.harmless, UNUSED)).inflation.mean
    assert abs(harmless) < run(leak_runs(name, datasets=UNUSED)).inflation.mean / 3


@pytest.mark.claims
@pytest.mark.parametrize("decades", LEAKS["scaling"].dial.stops)
def test_scaling_stays_near_zero(run, decades):
    assert abs(run(leak_runs("scaling", decades, UNUSED)).inflation.mean) < 0.01
