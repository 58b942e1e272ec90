import re

import numpy as np
import pytest

from core.leaks import seed_picking, test_tuning
from lessons.choosing.winners_curse.experiment import (
    SCENES,
    Contests,
    best_by_luck,
    contests,
    sharpe_ratio,
)
from lessons.kit.text import LANGUAGES
from tests.helpers import figure, follow, right_options, sentence_of, view_of, words_of
from tests.scripts import assert_scripts_print_the_page


def played(scheduler, scene, tries, datasets):
    """On seeds that the page does not use."""
    return scheduler.finish(lambda fetch: fetch(contests(scene, tries, range(100, 100 + datasets))))


def test_the_winner_is_picked_by_the_seen_score_and_ties_go_to_the_first():
    run = Contests(
        seen=np.array([[0.6, 0.9, 0.9], [0.8, 0.5, 0.5]]),
        fresh=np.array([[0.7, 0.5, 0.9], [0.7, 0.7, 0.4]]),
    )
    expected = [[1, 0.7, 0.7, 0.7], [2, 0.85, 0.6, 0.65], [3, 0.85, 0.6, 0.65]]
    assert run.curve().to_numpy() == pytest.approx(np.array(expected))
    assert (run.lead.mean, run.gain.mean, run.curse.mean) == pytest.approx((0.15, -0.05, 0.25))
    assert run.ranks(0).to_numpy().tolist() == [[1, 3], [2, 1], [3, 2]]
    assert run.stayed_first == 1


@pytest.mark.parametrize(("scene", "leak"), [("seed", seed_picking), ("settings", test_tuning)])
def test_the_best_score_is_the_catalogues_leaky_score(scene, leak):
    sample, _ = leak.draw(np.random.default_rng(7), 5)
    assert max(SCENES[scene](np.random.default_rng(7), 5))[0] == leak.leaky(*sample)


def test_the_luck_bar_and_the_sharpe_ratio_match_known_values():
    known = {1: 0, 2: 1 / np.sqrt(np.pi), 10: 1.53875, 100: 2.50759, 1000: 3.24144}
    assert {n: best_by_luck(n) for n in known} == pytest.approx(known, abs=1e-5)
    assert sharpe_ratio(np.array([0.0, 0.01, 0.02])) == pytest.approx(np.sqrt(252))


@pytest.mark.claims
@pytest.mark.parametrize("scene", ["seed", "settings", "leaderboard"])
def test_the_best_score_flatters_on_other_seeds(scheduler, scene):
    run = played(scheduler, scene, tries=15, datasets=12)
    assert run.curse.direction == "above"
    assert run.lead.mean > 1.5 * run.gain.mean
    if scene == "seed":
        assert run.gain.size < 0.01
    if scene == "leaderboard":
        assert run.stayed_first < run.datasets / 2


@pytest.mark.claims
def test_the_best_coin_reaches_the_luck_bar_and_keeps_nothing(scheduler):
    run = played(scheduler, "backtest", tries=30, datasets=100)
    assert run.best.mean() == pytest.approx(best_by_luck(30), abs=0.15)
    assert run.winner_fresh.mean() == pytest.approx(0, abs=0.3)


@pytest.mark.claims
@pytest.mark.parametrize("scene", ["settings", "leaderboard"])
def test_picking_among_trees_brings_a_real_gain_that_the_score_overstates(scheduler, scene):
    run = played(scheduler, scene, tries=100, datasets=40)
    assert run.gain.direction == run.curse.direction == "above"
    assert run.gain.mean < run.lead.mean / 2


@pytest.mark.parametrize("scene", SCENES)
def test_a_short_script_prints_what_the_page_reads_off_the_long_run(scheduler, scene, tmp_path):
    view = view_of(scheduler, f"winners-curse?scene={scene}&tries=10", tasks=2)
    assert_scripts_print_the_page(view, tmp_path, shorten={"range(20)": "range(2)"})


@pytest.mark.parametrize("scene", SCENES)
def test_one_try_claims_no_curse_and_leaves_the_axes_still(scheduler, scene):
    one, many = (
        view_of(scheduler, f"winners-curse?scene={scene}&tries={n}", tasks=2) for n in (1, 100)
    )
    assert "nothing to pick" in sentence_of(one)
    assert "best of 100" in sentence_of(many)
    assert figure(one, "curve").spec == figure(many, "curve").spec


class Canned:
    """Answers every study with tries that score 60% and 80%, and these on fresh rows."""

    def __init__(self, fresh):
        self.run = Contests(
            np.tile([0.6, 0.8], (2, 50)), np.tile(np.broadcast_to(fresh, (2, 2)), 50)
        )

    def partial(self, study, at_least=1):
        return self.run

    __call__ = partial


@pytest.mark.parametrize(
    ("fresh", "phrases"),
    [
        ((0.6, 0.602), ["19.8 points** were luck", "next to nothing"]),
        ([[0.6, 0.7], [0.7, 0.6]], ["not clearly better"]),
        ((0.6, 0.8), ["could be chance", "beats the average try by 10.0 points"]),
        ((1.0, 0.9), ["favoured the second", "5.0 points behind"]),
    ],
)
def test_the_sentence_follows_the_result(fresh, phrases):
    lesson, settings = follow("winners-curse?")
    said = {lang: sentence_of(lesson.view(settings, lang, Canned(fresh))) for lang in LANGUAGES}
    assert all(phrase in said["en"] for phrase in phrases)
    assert "**80.0%**" in said["zh"]


def test_the_best_seed_keeps_nothing_of_its_lead(scheduler):
    assert right_options(scheduler, "winners-curse?", tasks=2) == ["nothing"]


@pytest.mark.claims
@pytest.mark.parametrize(
    ("lang", "both_sides"),
    [("en", "are tested, and so also which are left to learn from"), ("zh", "哪些用来训练")],
)
def test_a_seed_also_decides_the_training_rows(scheduler, lang, both_sides):
    run = played(scheduler, "seed", tries=15, datasets=12)
    on_new_data, on_test_rows = run.fresh.std(axis=1), run.seen.std(axis=1)
    assert (on_new_data > 0).all()  # so the models differ,
    assert (on_new_data < on_test_rows / 3).all()  # though far less than their test sets do
    assert both_sides in words_of(view_of(scheduler, "winners-curse?", lang, tasks=2).why)


@pytest.mark.claims
@pytest.mark.parametrize("scene", ["seed", "settings", "leaderboard"])
@pytest.mark.parametrize("tries", [3, 10, 30, 100])
def test_each_difference_equals_the_numbers_beside_it(scheduler, scene, tries):
    view = view_of(scheduler, f"winners-curse?scene={scene}&tries={tries}")
    best, winner, average = (float(each.value[:-1]) for each in view.see[1].columns[-1][0].items)
    said = [float(each) for each in re.findall(r"([\d.]+) points", sentence_of(view))]
    assert said == pytest.approx([best - winner, winner - average][: len(said)])
    assert said or "could be chance" in sentence_of(view)
