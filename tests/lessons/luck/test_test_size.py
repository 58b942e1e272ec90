import numpy as np
import pytest
from sklearn.model_selection import cross_val_score, train_test_split

from core.datasets import Setup
from tests.helpers import figure, sentence_of, view_of, words_of


@pytest.mark.claims
def test_a_size_has_one_sd_in_the_sentence_the_pile_the_curve_and_the_why(scheduler):
    setup = Setup("wine")
    X, y = setup.rows()
    rows = np.arange(len(y))
    cv = [train_test_split(rows, test_size=0.05, stratify=y, random_state=n) for n in range(30)]
    sd = f"{100 * cross_val_score(setup.pipeline(), X, y, cv=cv).std(ddof=1):.2f}"

    view = view_of(scheduler, "test-size?dataset=wine&size=0.05")
    assert f"an SD of **{sd} points**" in sentence_of(view)
    assert f"SD {sd} points" in figure(view, "seeds").data["stops"]["words"][0]
    assert f"{100 * figure(view, 'sd').table['sd'][0]:.2f}" == sd
    assert f"the SD is {sd} points when 5% of the rows are tested" in words_of(view.why)


@pytest.mark.claims
def test_a_model_with_one_answer_has_a_flat_curve_on_an_axis_with_a_length(scheduler):
    view = view_of(scheduler, "test-size?dataset=imbalanced&model=svm&size=0.05")
    assert "**0.00 points**" in sentence_of(view)
    assert "gives every test row the same answer" in words_of(view.see)
    assert "At 18 of the 18 test sizes, the model gives every" in words_of(view.why)
    curve = figure(view, "sd")
    assert set(curve.table["sd"]) == {0}
    assert curve.spec["layer"][0]["encoding"]["y"]["scale"]["domain"] == {"unionWith": [0, 0.01]}


@pytest.mark.claims
def test_a_low_sd_comes_with_a_warning_where_one_class_is_rare(scheduler):
    warning = "no sign of a good model"
    assert warning in words_of(view_of(scheduler, "test-size?dataset=imbalanced").why)
    assert warning not in words_of(view_of(scheduler, "test-size?").why)
