import re
from functools import cache

import numpy as np
import pytest

from core.leaks.runs import leak_runs
from core.runtime.fetch import Fetch, Pending
from core.runtime.tasks import Task
from lessons.kit.blocks import Action, Code, Controls, Recipe, Stats, Text, walk
from lessons.kit.text import LANGUAGES
from lessons.leaks.leakage.experiment import ClinicScores, Switches, switchboard
from lessons.leaks.leakage.lesson import BATCH, LESSON, leaks_of
from tests.helpers import (
    figure,
    follow,
    mostly_verified,
    right_options,
    sentence_of,
    view_of,
    words_of,
)
from tests.scripts import output_of, scripts_of

ALL_ON = "scale=1&select=1&oversample=1&visits=1&followup=1"
run_once = cache(Task.run)


class Invented(Fetch):
    """Answers each combination with the reported and fresh means that `means` gives it."""

    def __init__(self, means):
        wobble = np.resize([0.02, -0.02], 20)  # a sampling error of about a point in any gap
        self.scores = {}
        for leaks in map(leaks_of, LESSON.presets):
            reported, fresh = means(leaks)
            noise = wobble * sum(leaks)
            self.scores[switchboard(leaks).tasks] = ClinicScores(
                reported + noise, fresh + noise / 2
            )

    def partial(self, study, at_least=1):
        if study.tasks in self.scores:
            return self.scores[study.tasks]
        if len(study.tasks) > 1:
            raise Pending  # the catalogue's oversampling
        return run_once(*study.tasks)  # the picture's first fold


def first(view, kind):
    return next(block for block in walk(view.blocks) if isinstance(block, kind))


def test_all_32_combinations_are_warmed():
    assert len({leaks_of(preset) for preset in LESSON.presets}) == 32


def test_selecting_first_is_the_right_guess(scheduler):
    assert right_options(scheduler, "leakage?reveal=1", tasks=1) == ["select"]


FIRST_SEEDS = {"oversample=1&visits=1": 0, "followup=1": 0, "select=1&batch=1": 20}


@pytest.mark.parametrize("query", mostly_verified(FIRST_SEEDS, "oversample=1&visits=1"))
def test_the_script_prints_the_three_numbers(scheduler, tmp_path, query):
    start = FIRST_SEEDS[query]
    view = view_of(scheduler, f"leakage?{query}", tasks=1)
    (script,) = scripts_of(view)
    code = script.code.replace(f"range({start}, {start + 20})", f"range({start}, {start + 5})")
    shown = [f"{stat.label.lower()} {stat.value}" for stat in first(view, Stats).items]
    assert output_of(code, tmp_path).splitlines() == shown


def test_the_follow_up_feature_harms_the_deployed_model(scheduler):
    assert "points worse**" in sentence_of(view_of(scheduler, "leakage?followup=1", tasks=1))
    assert "points worse**" not in sentence_of(view_of(scheduler, "leakage?visits=1", tasks=1))


@pytest.mark.verify
def test_a_report_that_no_leak_inflates_is_called_an_estimate():
    fetch = Invented(lambda _: (0.56, 0.6))
    sentences = {
        leaks_of(each): sentence_of(LESSON.view(each, "en", fetch)) for each in LESSON.presets
    }
    assert "4.0 points below" in sentences[Switches()]
    assert {leaks for leaks, text in sentences.items() if "only an estimate" in text} == {
        Switches(scale=scale, oversample=copies) for scale in (0, 1) for copies in (0, 1)
    }


@pytest.mark.claims
def test_oversampling_is_mild_here_and_the_page_says_why_it_is_not_in_the_catalogue(scheduler, run):
    see = view_of(scheduler, "leakage?oversample=1").see
    unfolded = words_of(block for block in see if isinstance(block, Text))
    assert "by 0.1 points, and gives no answer away: copies stay with their patient" in unfolded
    runs = run(leak_runs("oversampling"))
    assert 100 * np.mean(runs.scores("leaky") - runs.scores("honest")) == pytest.approx(42, abs=0.5)
    assert "it adds 42 points. There the rows are unrelated and are split at random" in unfolded


@pytest.mark.claims
def test_at_every_combination_the_gap_is_that_of_the_two_bars(scheduler):
    for preset in LESSON.presets:
        view = scheduler.finish(lambda fetch, s=preset: LESSON.view(s, "en", fetch))
        leaks, bars = leaks_of(preset), figure(view, "bars").data["bars"]
        reported, new = (float(value.rstrip("%")) for value in bars["value"])
        inflation = re.findall(r"\*\*([\d.]+) points above", sentence_of(view))
        gives_labels_away = leaks.select or leaks.visits or leaks.followup
        assert inflation == [f"{reported - new:.1f}"] * gives_labels_away


def test_the_recipe_is_a_pipeline_that_is_tested_on_other_patients(tmp_path):
    blocks = LESSON.view(LESSON.presets[0], "en", Invented(lambda _: (0.6, 0.6))).do
    (code,) = (block.code for block in blocks if isinstance(block, Recipe))
    code = code.replace('LogisticRegression(class_weight="balanced")', "KNeighborsClassifier(1)")
    code = f"from sklearn.neighbors import KNeighborsClassifier\n{code}"
    by_visit = code.replace('cv=cv, groups=df["patient"]', "cv=5")
    assert "make_pipeline(" in code
    assert float(output_of(code, tmp_path)) < float(output_of(by_visit, tmp_path)) == 1


@pytest.mark.parametrize(
    ("query", "phrases"),
    [
        ("", ["Every switch is off", "no clear gap"]),
        ("scale=1", ["no clear gap", "Scaling first makes no clear change"]),
        ("oversample=1", ["by 0.1 points", "stay with their patient"]),
        ("visits=1", ["20.0 points above", "not clearly better or worse"]),
        ("oversample=1&visits=1", ["25.1 points above", "Copies cross the wall", "5.1 points:"]),
        ("scale=1&select=1", ["4.9 points below", "Scaling first takes off 4.9"]),
        ("followup=1", ["8.0 points worse**"]),
    ],
)
def test_the_sentence_follows_the_result(query, phrases):
    def means(on):
        reported = 0.6 + 0.001 * (on.scale + on.oversample) + 0.2 * on.visits
        reported += 0.05 * (on.oversample and on.visits) - 0.05 * (on.scale and on.select)
        return reported, 0.6 - 0.08 * on.followup

    sentence = sentence_of(LESSON.view(follow("leakage?" + query)[1], "en", Invented(means)))
    assert [phrase for phrase in phrases if phrase not in sentence] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_picture_and_code_put_each_step_on_the_same_side(lang):
    fetch = Invented(lambda _: (0.7, 0.6))
    for preset in LESSON.presets:
        view, leaks = LESSON.view(preset, lang, fetch), leaks_of(preset)
        code, steps = first(view, Code), figure(view, "wall").data["steps"]
        above_the_split = code.code.partition("for train, test")[0]
        for step in Switches().after_split:
            (crosses,) = steps["crosses"][steps["step"] == step]
            assert crosses == (f"{step}(" in above_the_split) == getattr(leaks, step)
        assert list(code.marks.values()).count("leaky") == sum(leaks)


def test_new_patients_start_with_the_present_combination(scheduler):
    fetch = Fetch(scheduler.result)
    settings = follow("leakage?" + f"{ALL_ON}&batch=998")[1]
    LESSON.view(settings, "en", fetch)
    tasks = switchboard(leaks_of(settings), 998).tasks
    pictures = 3
    assert tuple(fetch.missing[pictures : pictures + len(tasks)]) == tasks


def test_new_patients_wrap_round_after_the_last_batch(scheduler):
    view = LESSON.view(follow("leakage?" + "batch=999")[1], "en", Fetch(scheduler.result))
    items = [item for b in walk(view.see) if isinstance(b, Controls) for item in b.shown]
    (new,) = (item for item in items if isinstance(item, Action) and BATCH in item.changes)
    assert new.changes == {BATCH: 0}
