"""The lessons with a dataset menu, for a numeric target and for a teacher's own table."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessons.courses.reading import load
from lessons.export.variants import told
from lessons.kit.blocks import Controls, Figure, Folded, Recipe, Script, Text, walk
from lessons.kit.controls import Settings
from lessons.kit.setups import DATASET, MODEL
from lessons.kit.text import LANGUAGES
from pages.shell import course
from tests.charts import assert_chart_is_sound
from tests.courses import lessons_text, write_course
from tests.helpers import (
    LESSONS,
    assert_view_is_whole,
    enough_tasks,
    figure,
    links_at_both_ends,
    mostly_verified,
    numbers_in,
    sentence_of,
    view_of,
    words_of,
)
from tests.scripts import assert_scripts_print_the_page, output_of
from tests.shortening import shortened

PATHS = [path for path, lesson in LESSONS.items() if DATASET in lesson.controls]
ONLY_FOR_CLASSES = {
    "en": r"accura|\bpoints?\b|stratif|\bclass|logistic|\bwrong\b|\d\.\d\d%",
    "zh": r"准确率|百分点|分层|类别|逻辑回归|判[对错]|\d\.\d\d%",
}
# The loops of a script, cut to the two tasks that a view is.
SHORTER = {f"range({count})": "range(20)" for count in (200, 50, 30)} | {"((200,": "((20,"}


def table(kind, rows=120):
    """It has a category and missing values, and is sorted by its target."""
    random = np.random.default_rng(0)
    area, town = random.normal(90, 20, rows).round(), random.choice(["a", "b", "c"], rows)
    price = (3000 * area + 40_000 * (town == "a") + random.normal(0, 40_000, rows)).round()
    frame = pd.DataFrame({"area": area, "town": town, "rooms": random.integers(1, 6, rows)})
    frame.loc[::9, "area"], frame.loc[::13, "town"] = np.nan, None
    classes = {"two": ["cheap", "dear"], "three": ["cheap", "dear", "very dear"]}.get(kind)
    return frame.assign(y=pd.qcut(price, len(classes), classes) if classes else price).sort_values(
        "y"
    )


@pytest.fixture
def course_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a script is run beside its table

    def serve(frame):
        course.serve(load(write_course(tmp_path, lessons_text(*PATHS), table=frame)))
        return course.current()

    return serve


def all_words(view, t):
    """With the controls' labels, the charts' titles and the code, but no general advice."""
    general = [each for each in view.why + view.do if isinstance(each, Folded)]
    general = [each for each in general if t.folder.name == "folds"]
    blocks = [each for each in view.blocks if not any(each is other for other in general)]
    parts = [words_of(blocks)]
    for block in walk(blocks):
        if isinstance(block, Controls):
            shown = (*block.shown, *block.more)
            parts += [block.note, *(c.label(block.words or t) for c in shown if callable(c.label))]
        elif isinstance(block, Figure):
            parts += re.findall(r"'(?:title|text)': '([^']+)'", str(block.spec))
            parts += [str(text) for rows in block.data.values() for text in rows.get("words", [])]
        elif isinstance(block, Recipe | Script):
            parts.append(block.code)
    return "\n".join(parts)


def ridge():
    return make_pipeline(StandardScaler(), Ridge())


def test_the_diabetes_lottery_matches_the_published_figures(scheduler):
    words = words_of(view_of(scheduler, "seed-lottery?dataset=diabetes").see)
    assert {"0.324", "0.631", "0.307", "0.483", "0.051"} <= numbers_in(words)
    assert "Unluckiest: seed 38" in words
    assert "Luckiest: seed 72" in words


def test_the_folds_of_a_numeric_target_are_plain_k_fold(scheduler):
    cv = KFold(10, shuffle=True, random_state=0)
    scores = cross_val_score(ridge(), *load_diabetes(return_X_y=True), cv=cv)
    view = view_of(scheduler, "folds?dataset=diabetes&stratified=1", tasks=2)
    assert f"**{scores.mean():.3f} ± {scores.std(ddof=1):.3f}**" in sentence_of(view)


def test_a_squares_share_is_what_a_perfect_prediction_would_gain(scheduler):
    view = view_of(scheduler, "one-sample?dataset=diabetes")
    X_train, X_test, y_train, y_test = train_test_split(
        *load_diabetes(return_X_y=True), test_size=0.3, random_state=38
    )
    predicted = ridge().fit(X_train, y_train).predict(X_test)
    squares, grid = (predicted - y_test) ** 2, figure(view, "worst").data["grid"]
    assert np.allclose(grid["area"] / grid["area"].max(), squares / squares.max())
    assert set(np.flatnonzero(grid["is_worst"])) == set(np.argsort(squares)[-13:])
    first = grid[grid["place"] == 0].iloc[0]
    mended = r2_score(y_test, np.where(squares == squares.max(), y_test, predicted))
    assert first["score"] + (1 - first["score"]) * first["share"] == pytest.approx(mended)


def test_no_bar_of_the_differences_mixes_wins_with_losses(scheduler):
    view = view_of(scheduler, "compare-models?dataset=diabetes&b=forest", tasks=1)
    bars = figure(view, "differences").table
    wins, losses = (bars["splits"][sign * bars["lead"] > 0].sum() for sign in (1, -1))
    assert f"**{wins} win" in words_of(view.why)
    assert f"and {losses} loss" in words_of(view.why)


@pytest.mark.parametrize("path", PATHS)
def test_regression_has_its_own_words_charts_and_code(scheduler, path):
    for lang in LANGUAGES:
        lesson = LESSONS[path].opened_at({DATASET: "diabetes"})
        t, s = lesson.words(lang), lesson.start()
        s[lesson.guess.answer] = lesson.guess.options[0]
        with shortened(enough_tasks(path)):
            view = scheduler.finish(partial(lesson.view, s, lang))
        question = lesson.guess.question(t)
        with shortened(enough_tasks(path)):
            steps = [
                scheduler.finish(partial(lesson.view, each, lang)) for each in told(lesson)[:-1]
            ]
        # The last step of /folds is about generated tables of classes, whatever the menu says.
        views = [view, *steps[: 4 if path == "folds" else None]]
        words = "\n".join(
            [*(all_words(each, t) for each in views), question.text, *question.options.values()]
        )
        assert re.findall(ONLY_FOR_CLASSES[lang], words, re.IGNORECASE) == []
        assert "R²" in words_of(view.scene)
    for each in (block for block in walk(view.blocks) if isinstance(block, Figure)):
        assert_chart_is_sound(each)


@pytest.mark.parametrize("path", mostly_verified(PATHS, "one-sample"))
def test_a_regression_script_prints_the_page_and_the_recipe_runs(scheduler, path, tmp_path):
    view = view_of(scheduler, f"{path}?dataset=diabetes", tasks=2)
    assert_scripts_print_the_page(view, tmp_path, SHORTER)
    for recipe in (block for block in walk(view.do) if isinstance(block, Recipe)):
        assert re.search(r"0\.\d{2}", output_of(recipe.code, tmp_path))


@pytest.mark.verify
@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("kind", ["number", "three"])
def test_every_control_and_the_script_work_on_an_own_table(
    scheduler, course_of, kind, path, tmp_path
):
    course_of(table(kind))
    links = [each for each in links_at_both_ends(LESSONS[path]) if "dataset=" not in each]
    for link in (f"{each}&dataset=course" for each in links):
        for lang in LANGUAGES:
            view = view_of(scheduler, link, lang, tasks=2)
            assert_view_is_whole(view, link, lang)
            assert not re.search("patient|cancer|患者|乳腺", words_of(view.see)), link
    view = view_of(scheduler, f"{path}?dataset=course", tasks=2)
    assert_scripts_print_the_page(view, tmp_path, SHORTER)


@pytest.mark.verify
@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("kind", ["number", "three"])
def test_a_course_asks_about_its_own_table(scheduler, course_of, kind, path):
    lesson = course_of(table(kind)).lessons[path]
    guess = lesson.guess
    for lang in LANGUAGES:
        t, styles = lesson.words(lang), []
        question = guess.question(t)
        assert len(set(question.options.values())) == len(guess.options)
        for option in guess.options:
            s = Settings(guess.setting | {guess.answer: option})
            with shortened(2):
                (verdict,) = scheduler.finish(lambda f, s=s, t=t: list(guess.verdict(s, t, f)))
            words = words_of([*guess.scene(t), Text(question.text), verdict])
            assert not re.search("patient|cancer|was about|患者|乳腺", words)
            styles.append(verdict.style)
        assert {"right", "wrong"} == set(styles)


@pytest.mark.parametrize(
    ("path", "values", "right"),
    [
        ("seed-lottery", {DATASET: "diabetes"}, "over-20"),  # 0.307
        ("seed-lottery", {DATASET: "imbalanced", MODEL: "svm"}, "under-1"),  # always says no
        ("one-sample", {DATASET: "diabetes"}, "much"),  # normal errors give 44%
        ("folds", {DATASET: "diabetes"}, "less"),
    ],
)
def test_the_right_answer_is_that_of_the_opening(scheduler, path, values, right):
    assert scheduler.finish(LESSONS[path].opened_at(values).guess.judge)[0] == right


def test_folds_that_leave_one_class_to_learn_from_get_a_notice(scheduler, course_of):
    course_of(table("two"))
    view = view_of(scheduler, "folds?dataset=course&k=2&stratified=0&shuffled=0", tasks=2)
    assert "Switch on Stratified" in words_of(view.see)


@pytest.mark.verify
def test_scores_far_below_the_axis_are_drawn_at_its_end_and_said_to_be(scheduler, course_of):
    course_of(table("number", rows=50))
    view = view_of(scheduler, "test-size?dataset=course&size=0.05", tasks=2)
    pile = figure(view, "seeds")
    floor = pile.spec["layer"][0]["encoding"]["x"]["scale"]["domain"][0]
    assert pile.table["score"].min() < floor - 1
    assert pile.data["seeds"]["score"].min() == pytest.approx(floor, abs=0.05)
    assert f"R² falls below −{-floor:.3f}" in words_of(view.see)


def test_a_rows_number_leads_to_that_row_of_the_teachers_file(scheduler, course_of):
    frame = table("number").reset_index(drop=True)
    frame.loc[[3, 8], "y"], frame.loc[70, "y"] = np.nan, 1e7
    course_of(frame)
    view = view_of(scheduler, "one-sample?dataset=course", tasks=2)
    assert figure(view, "hard-rows").table["row"].iloc[0] == 70
    for name in "worst", "best":
        assert not {3, 8} & set(figure(view, name).table["row"])


def test_the_fall_of_the_mean_r2_is_measured_from_its_peak(scheduler):
    view = view_of(scheduler, "test-size?dataset=diabetes", tasks=1)
    means = next(b.table for b in walk(view.see) if isinstance(b, Figure) and "mean" in b.table)
    assert means["mean"].idxmax() > 0
    assert f"the mean falls from {means['mean'].max():.3f}" in words_of(view.why)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_course_on_regression_checks_what_its_page_on_one_row_teaches(lang):
    lesson = LESSONS["one-sample"].opened_at({DATASET: "diabetes"})
    assert lesson.problem_keys == ["one-sample/square", "one-sample/spread"]
    _, spread = lesson.exercises(0, lang)
    error, narrow, wide = map(int, re.findall(r"\d+", spread.problem.text))
    for sd in narrow, wide:
        score = r2_score([-sd, sd], [error - sd, sd - error])
        assert f"{score:.2f}" in words_of(spread.replies["wide"])
