import re

import numpy as np
import pytest
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from core.datasets import Setup
from core.stats import corrected_error, t_quantile
from lessons.kit.answers import EDITIONS
from lessons.kit.blocks import Recipe, walk
from lessons.luck.folds.lesson import shuffling_flatters
from tests.helpers import LESSONS, says, view_of, words_of
from tests.scripts import output_of


@pytest.mark.verify
@pytest.mark.parametrize("repeats", [1, 3])
def test_the_sd_of_the_mean_is_that_of_the_chosen_repeats(scheduler, repeats):
    setup = Setup("wine", "tree")
    shuffles = (StratifiedKFold(3, shuffle=True, random_state=n) for n in range(10 * repeats))
    means = [cross_val_score(setup.pipeline(), *setup.rows(), cv=cv).mean() for cv in shuffles]
    sd = np.reshape(means, (10, repeats)).mean(axis=1).std(ddof=1)
    view = view_of(scheduler, f"folds?dataset=wine&model=tree&k=3&repeats={repeats}")
    assert f"cross-validation means SD {100 * sd:.2f} points" in words_of(view.see)


@pytest.mark.parametrize(
    ("query", "notice"),
    [
        ("dataset=digits&k=3", "rise"),
        ("dataset=wine&k=3&stratified=0", "rise_unstratified"),
        ("", None),
    ],
)
def test_a_rise_on_shuffling_is_a_warning(scheduler, query, notice):
    words = words_of(view_of(scheduler, f"folds?shuffled=0&train=1&{query}", tasks=2).see)
    for key in "rise", "rise_unstratified":
        assert says(words, "folds", f"notice.{key}") == (key == notice)


@pytest.mark.parametrize(("rise", "warns"), [(0.019, False), (0.021, True)])
def test_a_rise_counts_from_two_points(rise, warns):
    assert shuffling_flatters(np.array([0.9]), np.array([0.9 + rise])) == warns


@pytest.mark.parametrize(("k", "most"), [(12, 12), (13, 12), (20, 12)])
def test_the_advice_for_folds_without_a_class_can_be_followed(scheduler, k, most):
    def page(folds, stratified):
        link = f"folds?dataset=imbalanced&model=tree&k={folds}&stratified={stratified}"
        return words_of(view_of(scheduler, link, tasks=2).see)

    advice = page(k, 0)
    assert "No positives in" in advice
    assert ("Switch on Stratified to give" in advice) == (k == most)
    assert (f"Use at most {most} folds, and then" in advice) == (k > most)
    assert f"The {most} folds score" in page(most, 1)
    assert "No positives" not in page(most, 1)


@pytest.mark.parametrize(("model", "is_overfit"), [("logistic", False), ("tree", True)])
def test_only_a_large_gap_is_called_overfitting(scheduler, model, is_overfit):
    words = words_of(view_of(scheduler, f"folds?train=1&model={model}", tasks=2).see)
    assert ("is overfitting" in words) == is_overfit


def test_the_recipes_error_bar_is_the_corrected_t(scheduler, tmp_path):
    view = view_of(scheduler, "folds", tasks=2)
    (code,) = (block.code for block in walk(view.do) if isinstance(block, Recipe))
    cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=3, random_state=0)
    scores = cross_val_score(KNeighborsClassifier(), *Setup().rows(), cv=cv)
    bar = float(output_of(code, tmp_path).split()[2])
    assert bar == pytest.approx(100 * t_quantile(30) * corrected_error(scores, 1 / 9), abs=0.1)


def test_the_right_number_of_training_rows_is_the_splitters():
    for edition in range(EDITIONS):
        problem = LESSONS["folds"].exercises(edition, "en")[0].problem
        rows, k = map(int, re.findall(r"\d+", problem.text.replace(",", "")))
        train, _ = next(StratifiedKFold(k).split(np.zeros(rows), np.arange(rows) % 2))
        assert problem.options[min(problem.right)] == f"{len(train):,}"
