"""The public functions, against plain scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from joblib import parallel_config
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.base import clone
from sklearn.datasets import load_diabetes, load_iris
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import get_scorer
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    LeaveOneOut,
    RepeatedStratifiedKFold,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from core.comparison import compare
from core.datasets import Setup
from core.errors import LeakWarning
from core.folds import fold_scores
from core.nested import nested_cv
from core.splits import sample_worth, split_spread

CANCER, MODEL = Setup().rows(), Setup().pipeline()
DIABETES, IRIS = load_diabetes(return_X_y=True), load_iris(return_X_y=True)
GROUPS = np.arange(150) % 15
KNN, NEIGHBOURS = KNeighborsClassifier(), {"n_neighbors": [1, 5, 15]}
RARE = np.random.default_rng(0).normal(size=(100, 2)), np.arange(100) < 3


@pytest.mark.parametrize(
    ("model", "rows", "scoring", "stratify"),
    [
        (MODEL, CANCER, "accuracy", True),
        (MODEL, CANCER, "roc_auc", True),
        (Ridge(), DIABETES, "neg_mean_absolute_error", False),
    ],
)
def test_split_spread_equals_a_plain_loop(model, rows, scoring, stratify):
    X, y = rows
    expected = []
    for seed in (7, 0, 3):
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=0.25, random_state=seed, stratify=y if stratify else None
        )
        expected.append(get_scorer(scoring)(clone(model).fit(X_train, y_train), X_test, y_test))
    spread = split_spread(model, X, y, test_size=0.25, seeds=iter((7, 0, 3)), scoring=scoring)
    assert spread.scores.tolist() == expected
    assert (spread.seeds.tolist(), spread.n_test) == ([7, 0, 3], len(y_test))


@given(st.integers(20, 3000), st.integers(1, 18))
def test_sample_worth_counts_as_the_real_split_does(rows, step):
    tested = len(train_test_split(range(rows), test_size=step / 20)[1])
    worth = sample_worth(rows, step / 20)
    assert (worth.n_test, worth.points) == (tested, 100 / tested)


def test_sample_worth_where_the_obvious_formula_is_off_by_one():
    assert sample_worth(100, 0.8).n_test == 80


@pytest.mark.parametrize(
    ("model", "rows", "ours", "theirs", "groups"),
    [
        (KNN, IRIS, None, StratifiedKFold(10, shuffle=True, random_state=0), None),
        (Ridge(), DIABETES, None, KFold(10, shuffle=True, random_state=0), None),
        (KNN, IRIS, 4, 4, None),
        (KNN, IRIS, GroupKFold(3), GroupKFold(3), GROUPS),
        (KNN, IRIS, 3, StratifiedGroupKFold(3), GROUPS),
        (Ridge(), DIABETES, TimeSeriesSplit(3), TimeSeriesSplit(3), None),
    ],
)
def test_fold_scores_equal_cross_validate(model, rows, ours, theirs, groups):
    expected = cross_validate(model, *rows, cv=theirs, groups=groups, return_train_score=True)
    folds = fold_scores(model, *rows, cv=ours, groups=groups)
    assert folds.scores.tolist() == expected["test_score"].tolist()
    assert folds.train_scores.tolist() == expected["train_score"].tolist()


@pytest.mark.parametrize(
    ("model", "grid", "rows", "scoring"),
    [
        (KNN, NEIGHBOURS, IRIS, "f1_macro"),
        (Ridge(), {"alpha": [0.01, 0.1, 1]}, DIABETES, None),
        (SVC(kernel="precomputed"), {"C": [0.01, 1]}, (IRIS[0] @ IRIS[0].T, IRIS[1]), None),
    ],
)
def test_nested_cv_equals_a_search_inside_cross_validation(model, grid, rows, scoring):
    inner, outer = KFold(3, shuffle=True, random_state=1), KFold(4, shuffle=True, random_state=2)
    search = GridSearchCV(model, grid, cv=inner, scoring=scoring)
    expected = cross_validate(search, *rows, cv=outer, return_estimator=True)
    nested = nested_cv(model, grid, *rows, inner_cv=inner, outer_cv=outer, scoring=scoring)
    assert nested.scores.tolist() == expected["test_score"].tolist()
    assert nested.best_params == [fitted.best_params_ for fitted in expected["estimator"]]
    assert nested.flat_score == search.set_params(cv=outer).fit(*rows).best_score_


def test_nested_cv_passes_groups_to_both_loops():
    search = GridSearchCV(KNN, NEIGHBOURS, cv=GroupKFold(3))
    expected = cross_val_score(
        search, *IRIS, cv=GroupKFold(5), groups=GROUPS, params={"groups": GROUPS}
    )
    nested = nested_cv(
        KNN, NEIGHBOURS, *IRIS, inner_cv=GroupKFold(3), outer_cv=GroupKFold(5), groups=GROUPS
    )
    assert nested.scores.tolist() == expected.tolist()


@pytest.mark.parametrize(
    "evaluate",
    [
        lambda *rows, **jobs: split_spread(KNN, *rows, seeds=range(4), **jobs),
        lambda *rows, **jobs: fold_scores(KNN, *rows, **jobs),
        lambda *rows, **jobs: nested_cv(KNN, NEIGHBOURS, *rows, **jobs),
    ],
)
def test_any_index_text_labels_and_parallel_jobs_change_nothing(evaluate):
    index = np.random.default_rng(0).integers(0, 40, 150)
    X, y = pd.DataFrame(IRIS[0], index), pd.Series(np.array(list("abc"))[IRIS[1]], index)
    with parallel_config(backend="threading"):
        result = evaluate(X, y, n_jobs=2)
    assert result.scores.tolist() == evaluate(*IRIS).scores.tolist()
    assert result.frame()["score"].tolist() == result.scores.tolist()
    assert f"mean {result.scores.mean():.4f}" in repr(result)
    assert not hasattr(KNN, "classes_")


@pytest.mark.parametrize(
    ("evaluate", "argument"),
    [
        (lambda **given: fold_scores(KNN, *IRIS, **given), "cv"),
        (lambda **given: compare({"a": KNN, "b": KNN}, *IRIS, **given), "cv"),
        (lambda **given: nested_cv(KNN, NEIGHBOURS, *IRIS, **given), "outer_cv"),
        (lambda **given: nested_cv(KNN, NEIGHBOURS, *IRIS, **given), "inner_cv"),
    ],
)
def test_a_splitter_that_parts_groups_gets_one_warning_that_counts_them(
    evaluate, argument, recwarn
):
    groups = np.arange(150)
    groups[[149, 148, 147]] = 0, 1, 2  # only these three groups reach from one end to the other
    evaluate(groups=groups, **{argument: GroupKFold(3)})
    assert not recwarn
    evaluate(groups=groups, **{argument: KFold(2)})
    (warning,) = recwarn
    assert (warning.category, warning.filename) == (LeakWarning, __file__)
    assert str(warning.message).startswith("3 of 147 groups")
    assert f"Leave {argument} out" in str(warning.message)


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("wrap", [clone, make_pipeline])
def test_a_grouped_search_inside_the_folds_gets_the_groups(wrap, routing):
    search = GridSearchCV(KNN, NEIGHBOURS, cv=GroupKFold(3))
    expected = cross_val_score(
        search, *IRIS, cv=GroupKFold(5), groups=GROUPS, params={"groups": GROUPS}
    )
    with config_context(enable_metadata_routing=routing):
        folds = fold_scores(wrap(search), *IRIS, cv=GroupKFold(5), groups=GROUPS)
    assert folds.scores.tolist() == expected.tolist()


def test_the_default_folds_give_way_to_fewer_groups():
    groups = np.arange(150) % 3
    assert len(fold_scores(KNN, *IRIS, groups=groups).scores) == 3
    assert len(nested_cv(KNN, NEIGHBOURS, *IRIS, groups=groups).scores) == 3


WORDS = ["ill", "well"] * 75


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fold_scores(KNN, *RARE), "class True has 3. Use at most 3 folds"),
        (lambda: fold_scores(KNN, *RARE, cv=RepeatedStratifiedKFold()), "at most 3 folds"),
        (lambda: nested_cv(KNN, NEIGHBOURS, *RARE, outer_cv=3), "at most 2 folds"),
        (lambda: split_spread(KNN, *IRIS, test_size=0.01), "test set of 2 rows.*Raise test_size"),
        (lambda: split_spread(KNN, *IRIS, test_size=0.99), "training set of 1 rows.*Lower"),
        (lambda: split_spread(KNN, RARE[0], np.arange(100) < 1), "Class True has one row"),
        (lambda: split_spread(KNN, *IRIS, seeds=200), "range"),
        (lambda: split_spread(KNN, *IRIS, seeds=[]), "at least one"),
        (lambda: fold_scores(KNN, IRIS[0], [None, *WORDS[1:]]), "y has missing.*Drop those"),
        (lambda: split_spread(KNN, IRIS[0], [*WORDS[1:], np.nan]), "first at position 149"),
        (lambda: fold_scores(KNN, *IRIS, groups=[pd.NA, *GROUPS[1:]]), "groups has missing"),
        (lambda: fold_scores(KNN, *IRIS, groups=iter(GROUPS)), "groups needs.*Pass a list"),
        (lambda: fold_scores(KNN, *IRIS, groups=np.zeros(150)), "one group"),
        (lambda: fold_scores(KNN, *IRIS, groups=np.arange(150) % 3, cv=5), "at most 3 folds"),
        (lambda: fold_scores(KNN, *IRIS, cv=iter([])), "generator can be used only once"),
        (lambda: nested_cv(KNN, NEIGHBOURS, *IRIS, outer_cv=iter([])), "only once"),
        (lambda: fold_scores(KNN, IRIS[0], csr_array(np.eye(3)[IRIS[1]])), "toarray"),
        (lambda: fold_scores(KNN, IRIS[0], WORDS, scoring="f1"), "f1_score, pos_label='well'"),
        (lambda: compare({1: KNN, 2: KNN}, IRIS[0], WORDS, scoring="recall"), "pos_label"),
        (lambda: sample_worth(100, 1.5), "between 0 and 1"),
        (lambda: sample_worth(100, float("nan")), "between 0 and 1"),
        (lambda: sample_worth(10, 0.99), "one row on each side"),
        (lambda: fold_scores(KNN, *IRIS, scoring=["accuracy"]), "one metric"),
        (lambda: fold_scores(KNN, *RARE, cv=KFold(2), scoring="roc_auc"), "one class|shape"),
        (lambda: fold_scores(Ridge(), *IRIS, cv=LeaveOneOut()), "a single row"),
        (lambda: fold_scores(LogisticRegression(), IRIS[0] * np.nan, IRIS[1]), "NaN"),
        (lambda: nested_cv(KNN, NEIGHBOURS, *IRIS, scoring=lambda *_: np.nan), "returned nan"),
    ],
)
def test_impossible_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_split_spread_keeps_groups_on_one_side():
    (X, y), groups = IRIS, np.arange(150) % 23
    splitters = [GroupShuffleSplit(1, test_size=0.3, random_state=seed) for seed in (4, 0)]
    expected = [cross_val_score(KNN, X, y, groups=groups, cv=cv)[0] for cv in splitters]
    assert split_spread(KNN, X, y, seeds=(4, 0), groups=groups).scores.tolist() == expected
    with pytest.raises(ValueError, match="none of the 23 to train on"):
        split_spread(KNN, X, y, test_size=40, groups=groups)
