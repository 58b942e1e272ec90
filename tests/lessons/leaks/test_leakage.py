from itertools import product

import numpy as np
import pytest

from core.runtime.fetch import Fetch
from lessons.kit.blocks import Action, Controls, Recipe, walk
from lessons.leaks.leakage.code_wall import SPLIT, lines
from lessons.leaks.leakage.controls import BATCH, leaks_of
from lessons.leaks.leakage.experiment import Switches, seeds_of, switchboard
from lessons.leaks.leakage.lesson import LESSON
from lessons.leaks.leakage.scripts import two_scores
from tests.helpers import (
    figure,
    follow,
    mostly_verified,
    numbers_in,
    right_options,
    says,
    sentence_of,
    view_of,
)
from tests.scripts import output_of
from tests.shortening import shortened

EVERY = [Switches(*each) for each in product([False, True], repeat=5)]
ALONE = {name: Switches().flip(name) for name in Switches._fields}


def test_all_32_combinations_are_warmed():
    assert {leaks_of(preset) for preset in LESSON.presets} == set(EVERY)


def test_batches_share_no_dataset():
    assert [*seeds_of(0), *seeds_of(1)] == list(range(40))


def test_scaling_first_is_the_right_guess(scheduler):
    assert right_options(scheduler, "leakage?reveal=1", tasks=1) == ["scale"]


@pytest.mark.parametrize("leaks", mostly_verified(EVERY, EVERY[0], EVERY[5], EVERY[26]), ids=str)
def test_the_lines_on_the_wall_give_the_scores_that_shared_fits_do(run, tmp_path, leaks):
    """The script runs those lines in plain scikit-learn, with nothing shared."""
    with shortened(1):
        scores = run(switchboard(leaks))
    code = two_scores(leaks, 0).code.replace("range(0, 20)", "range(1)").replace(":.1%", ":.12f")
    printed = [float(line.split()[-1]) for line in output_of(code, tmp_path).splitlines()]
    assert printed == pytest.approx([scores.reported[0], scores.fresh[0]], abs=1e-11)


@pytest.mark.parametrize("leaks", EVERY, ids=str)
def test_a_step_stands_above_the_split_only_if_it_leaks(leaks):
    wall = lines(leaks)
    above = list(wall)[: list(wall.values()).index(SPLIT)]
    assert len(wall) == 7
    for step in "scale", "select", "oversample":
        assert (step in above) == getattr(leaks, step) != ("train" in wall[step])


def test_each_step_has_its_own_switch_on_and_no_other():
    states = [leaks_of(follow(f"leakage?slide={step}")[1]) for step in range(1, 7)]
    assert states == [Switches(), *ALONE.values()]


@pytest.mark.parametrize(("step", "name"), [(4, "oversample"), (5, "visits")])
def test_relatives_cross_the_wall_only_with_the_switch_on(scheduler, step, name):
    on, off = (
        figure(view_of(scheduler, f"leakage?slide={step}&{name}={value}", tasks=1), "relatives")
        for value in (1, 0)
    )
    assert on.data["ties"]["leaks"].sum() >= 3
    assert not off.data["ties"]["leaks"].any()
    assert list(on.data["ties"]["family"]) == list(off.data["ties"]["family"])


def gaps_between_classes(scheduler, link):
    means = figure(view_of(scheduler, link, tasks=1), "strips").data["strips"]
    return list(means.groupby("side")["value"].diff().dropna())


def test_each_picture_shows_what_its_caption_says(scheduler):
    after, before = gaps_between_classes(scheduler, "leakage?slide=2")
    assert before == pytest.approx(after, rel=0.1)
    tested, new = gaps_between_classes(scheduler, "leakage?slide=3")
    honestly_tested, _ = gaps_between_classes(scheduler, "leakage?slide=3&select=0")
    assert tested > 3 * max(abs(new), abs(honestly_tested))
    in_table, new = gaps_between_classes(scheduler, "leakage?slide=6")
    assert (in_table > 0.8, new) == (True, 0)


def test_the_sentence_has_the_gap_of_the_two_bars(scheduler):
    view = view_of(scheduler, "leakage?followup=1", tasks=1)
    reported, new = (float(each[:-1]) for each in figure(view, "bars").data["bars"]["value"])
    assert says(sentence_of(view), "leakage", "sentence.above")
    assert numbers_in(sentence_of(view)) == {f"{reported - new:.1f}"}


@pytest.mark.claims
@pytest.mark.parametrize("batches", [[0], range(100, 108)], ids=["page", "long run"])
def test_the_honest_score_is_useful_and_true_and_each_leak_but_scaling_inflates(run, batches):
    def means(leaks):
        runs = [run(switchboard(leaks, batch)) for batch in batches]
        return 100 * np.mean([(each.reported, each.fresh) for each in runs], axis=(0, 2))

    honest, new = means(Switches())
    assert new > 75
    assert honest == pytest.approx(new, abs=3.5)
    added = {name: means(leaks)[0] - honest for name, leaks in ALONE.items()}
    assert abs(added.pop("scale")) < 1
    assert min(added.values()) > 8
    assert means(ALONE["followup"])[1] < new - 10


def test_the_recipe_is_a_pipeline_that_is_tested_on_other_patients(scheduler, tmp_path):
    blocks = view_of(scheduler, "leakage?", tasks=1).do
    (code,) = (block.code for block in blocks if isinstance(block, Recipe))
    code = code.replace('LogisticRegression(class_weight="balanced")', "KNeighborsClassifier(1)")
    code = f"from sklearn.neighbors import KNeighborsClassifier\n{code}"
    by_visit = code.replace('cv=cv, groups=df["patient"]', "cv=5")
    assert "make_pipeline(" in code
    assert float(output_of(code, tmp_path)) < float(output_of(by_visit, tmp_path)) == 1


def test_other_clinics_start_with_the_present_combination_and_wrap_round(scheduler):
    fetch, settings = Fetch(scheduler.result), follow("leakage?visits=1&batch=999")[1]
    view = LESSON.view(settings, "en", fetch)
    tasks = switchboard(leaks_of(settings), 999).tasks
    wanted = [task for task in tasks if task in fetch.missing]  # another test may have run some
    assert wanted
    assert set(fetch.missing[: len(wanted)]) == set(wanted)
    items = [item for b in walk(view.see) if isinstance(b, Controls) for item in b.shown]
    (new,) = (item for item in items if isinstance(item, Action) and BATCH in item.changes)
    assert new.changes == {BATCH: 0}
