import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_diabetes, load_wine
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Ridge
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from core.comparison import compare
from core.stats import holm

X, y = load_wine(return_X_y=True)
MODELS = {"bayes": GaussianNB(), "tree": DecisionTreeClassifier(random_state=0)}


@pytest.mark.parametrize(
    ("ours", "theirs", "ratio", "groups"),
    [
        (KFold(5, shuffle=True, random_state=1), None, 1 / 4, None),
        (RepeatedStratifiedKFold(n_splits=4, n_repeats=3, random_state=1), None, 1 / 3, None),
        (ShuffleSplit(12, test_size=40, train_size=100, random_state=1), None, 0.4, None),
        (GroupKFold(3), None, 1 / 2, np.arange(178) % 9),
        (None, RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0), 1 / 9, None),
    ],
)
def test_pair_equals_the_corrected_test_from_cross_val_score(ours, theirs, ratio, groups):
    a, b = (cross_val_score(m, X, y, cv=theirs or ours, groups=groups) for m in MODELS.values())
    plain = stats.ttest_rel(a, b)
    t = plain.statistic / np.sqrt(1 + len(a) * ratio)
    interval = stats.t.interval(0.95, plain.df, np.mean(a - b), np.mean(a - b) / t)

    result = compare(MODELS, X, y, cv=ours, groups=groups)
    pair = result.pair("bayes", "tree")
    assert result.scores["tree"].tolist() == b.tolist()
    assert (pair.t, pair.p) == pytest.approx((t, 2 * stats.t.sf(abs(t), plain.df)))
    assert pair.interval == pytest.approx(interval)
    assert result.pair("tree", "bayes").difference == -pair.difference


def test_an_unseeded_splitter_is_shared_and_identical_scores_are_no_difference():
    twins = {"a": Ridge(), "b": Ridge()}
    result = compare(twins, *load_diabetes(return_X_y=True), cv=ShuffleSplit(5))
    assert vars(result.pair("a", "b")) == {"difference": 0, "interval": (0, 0), "t": 0, "p": 1}
    assert result.frame().shape == (5, 2)
    assert "5 shared splits" in repr(result)


def test_holm_on_a_worked_example_and_on_all_pairs():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    pairs = compare(MODELS | {"dummy": DummyClassifier()}, X, y, cv=5).pairs()
    assert len(pairs) == 3
    assert pairs["p_holm"].min() == 3 * pairs["p"].min()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compare({"only": GaussianNB()}, X, y), "at least two"),
        (lambda: compare(MODELS, X, y, cv=ShuffleSplit(1)), "One split"),
        (lambda: compare(MODELS, X, y, cv=2).pair("bayes", "svm"), "'bayes', 'tree'"),
    ],
)
def test_bad_input_names_the_way_out(call, message):
    with pytest.raises(ValueError, match=message):
        call()
