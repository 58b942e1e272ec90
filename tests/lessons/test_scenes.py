"""Every scene is drawn from the indices and predictions that plain scikit-learn gives."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    KFold,
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.patients import patients
from lessons import home
from lessons.kit.controls import TEST_SIZES
from tests.charts import assert_chart_is_sound
from tests.helpers import figure, view_of, words_of

X, y = load_breast_cancer(return_X_y=True)
MODEL = make_pipeline(StandardScaler(), LogisticRegression(max_iter=5000))


def split(seed, size=0.3, labels=y):
    rows = np.arange(len(labels))
    return train_test_split(rows, test_size=size, stratify=labels, random_state=seed)


def rows_and_errors(seed, size=0.3):
    train, test = split(seed, size)
    return test, test[MODEL.fit(X[train], y[train]).predict(X[test]) != y[test]]


def test_home_splits_the_first_lessons_patients():
    picture = home.splitting("en")
    assert_chart_is_sound(picture)
    tested = picture.data["rows"].query("is_test").groupby("turn")["patient"]
    assert [set(each - 1) for _, each in tested] == [
        set(split(seed, labels=patients()[0][1])[1]) for seed in home.SEEDS
    ]


@pytest.mark.parametrize(("seed", "draws"), [(22, 200), (22, 1), (5000, 10)])
def test_the_lottery_shows_and_names_the_chosen_seeds_split(scheduler, seed, draws):
    view = view_of(scheduler, f"seed-lottery?seed={seed}&draws={draws}")
    test, wrong = rows_and_errors(seed)
    rows = figure(view, "split").data
    assert (set(rows["tested"]["row"]), set(rows["wrong"]["row"])) == (set(test), set(wrong))
    assert f"={seed}` “Our model is **{1 - len(wrong) / len(test):.2%}" in words_of(view.see)


def test_the_lotterys_steps_go_to_the_worst_seed_and_then_to_the_best(scheduler):
    views = [view_of(scheduler, f"seed-lottery?slide={step}") for step in range(2, 7)]
    piles = [figure(view, "seeds") for view in views]
    assert "6.43" not in words_of(views[0].blocks)
    assert [len(each.data["seeds"]) for each in piles] == [10, 200, 200, 200, 200]
    assert [list(each.data["chosen"]["seed"]) for each in piles] == [[], [], [22], [125], []]
    assert all(each.spec == piles[0].spec for each in piles)


def test_no_dot_stands_beyond_a_perfect_score(scheduler):
    dots = figure(view_of(scheduler, "test-size?size=0.05", tasks=2), "seeds").data["seeds"]
    perfect = dots[dots["score"] > 0.9999]
    assert perfect["across"].min() < perfect["across"].max() == 0


def test_the_squares_are_the_test_rows_of_the_worst_seed(scheduler):
    grid = figure(view_of(scheduler, "one-sample"), "worst").data["grid"]
    test, wrong = rows_and_errors(22)
    assert (list(grid["row"]), list(grid.query("wrong")["row"])) == (list(test), list(wrong))


def test_the_sliders_charts_hold_every_size_and_keep_their_specs(scheduler):
    usual, large = (view_of(scheduler, f"test-size?size={size}", tasks=2) for size in (0.3, 0.9))
    rows, dots = figure(usual, "sides").data["rows"], figure(usual, "seeds").data["seeds"]
    for stop, size in enumerate(TEST_SIZES):
        test, wrong = rows_and_errors(0, size)
        assert set(rows["row"][rows["tested"].str[stop] == "y"]) == set(test) & set(rows["row"])
        assert (rows["tested"].str[stop] == "y").mean() == pytest.approx(size, abs=0.01)
        (score,) = dots.query(f"stop == {stop} and seed == 0")["score"]
        assert score == pytest.approx(1 - len(wrong) / len(test))
    for name in "sides", "seeds", "sd", "mean":
        before, after = figure(usual, name), figure(large, name)
        assert (before.spec, before.alt) == (after.spec, after.alt)


@pytest.mark.parametrize(
    ("query", "cv"),
    [
        ("", StratifiedKFold(10, shuffle=True, random_state=0)),
        ("k=3&stratified=0&shuffled=0", KFold(3)),
    ],
)
def test_the_folds_are_the_splitters(scheduler, query, cv):
    data = figure(view_of(scheduler, f"folds?{query}", tasks=2), "folds").data
    tests = [test for _, test in cv.split(X, y)]
    drawn = data["rows"]
    assert list(drawn["shade"] == 1) == list(y[drawn["row"]] == 0)
    for test, (_, rows) in zip(tests, drawn.groupby("fold")["row"], strict=True):
        assert set(rows) <= set(test)
        assert y[rows].mean() == pytest.approx(y[test].mean(), abs=0.06)
    assert list(data["lanes"]["solid"]) == [np.sum(y[test] == 0) for test in tests]
    assert list(data["lanes"]["label"]) == [f"{s:.1%}" for s in cross_val_score(MODEL, X, y, cv=cv)]
    assert sorted(data["rows"]["shuffled"]) == list(range(len(drawn)))
    assert data["rows"]["shuffled"].is_monotonic_increasing == (not cv.shuffle)
