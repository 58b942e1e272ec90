import re
from decimal import Decimal

import pytest
from sklearn.model_selection import train_test_split

from core.datasets import Setup
from core.lottery import lottery
from lessons.luck.shared import gives_one_answer
from tests.helpers import captions_of, figure, says, sentence_of, view_of, words_of


def test_the_scene_introduces_the_whole_table(scheduler):
    scene = words_of(view_of(scheduler, "seed-lottery?", tasks=1).scene)
    assert "212 malignant, 357 benign" in scene


@pytest.mark.parametrize("draws", [10, 50, 200])
def test_the_range_is_the_difference_of_the_two_ends_as_printed(scheduler, draws):
    view = view_of(scheduler, f"seed-lottery?dataset=wine&model=tree&draws={draws}")
    lowest, highest, gap, *_ = map(Decimal, re.findall(r"\d+\.\d+", sentence_of(view)))
    assert gap == highest - lowest
    assert f"{gap} points = " in words_of(view.see)
    assert f"| {draws} | {gap} |" in words_of(view.why)


@pytest.mark.parametrize(
    ("setup", "size"),
    [
        (Setup("small", "knn"), 0.9),
        (Setup("small", "knn"), 0.3),
        (Setup("imbalanced", "svm"), 0.3),
        (Setup("imbalanced", "tree"), 0.3),
    ],
)
def test_a_model_with_one_answer_is_recognised_from_its_errors(run, setup, size):
    X, y = setup.rows()
    answers = set()
    for seed in range(10):
        X_train, X_test, y_train, _ = train_test_split(
            X, y, test_size=size, stratify=y, random_state=seed
        )
        answers.add(len(set(setup.pipeline().fit(X_train, y_train).predict(X_test))))
    assert gives_one_answer(run(lottery(setup, size, range(10))), setup) == (answers == {1})


def test_equal_scores_are_explained_and_draw_no_rounding_noise(scheduler):
    view = view_of(scheduler, "seed-lottery?dataset=imbalanced&model=svm&draws=10")
    step = view_of(scheduler, "seed-lottery?dataset=imbalanced&model=svm&slide=2", tasks=1)
    assert says(*captions_of(step), "seed-lottery", "captions.flat")
    assert "gives every test row the same answer" in words_of(view.see)
    assert set(figure(view, "growth").table["sd"]) == {0}
