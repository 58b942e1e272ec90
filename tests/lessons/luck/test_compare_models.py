import re
from itertools import permutations

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from core.comparison import compare
from core.datasets import MODELS, Setup
from lessons.kit.answers import EDITIONS
from lessons.kit.blocks import Folded
from lessons.kit.scripts import recipe
from lessons.luck.compare_models.experiment import shared_splits
from lessons.luck.compare_models.lesson import FIRST, LESSON, SECOND
from tests.helpers import figure, right_options, view_of, words_of
from tests.scripts import assert_scripts_print_the_page, output_of


def fold(view, name):
    return next(each for each in view.why if isinstance(each, Folded) and each.id == name)


def test_the_podium_on_seed_zero(scheduler):
    view = view_of(scheduler, "compare-models", tasks=1)
    models = figure(view, "podium").data["models"].sort_values("lane")
    words = ", ".join(models["label"]) + words_of(view.see)
    assert "1. Logistic regression 95.91%, 2. Random forest 95.32%, 2. SVM 95.32%" in words
    assert "4. k-nearest neighbours 94.74%, 5. Decision tree 90.64%" in words


@pytest.mark.parametrize(
    ("b", "verdicts", "paper"),
    [
        ("tree", "**A is better** |\n", "was statistically significant"),
        ("svm", "**Cannot tell** | **Cannot tell**", "could not be distinguished"),
        ("logistic", "**No difference** | **No difference**", "no difference on any"),
    ],
)
def test_verdicts_and_script(scheduler, b, verdicts, paper, tmp_path):
    view = view_of(scheduler, f"compare-models?b={b}", tasks=2)
    assert verdicts in words_of(view.why)
    assert paper in words_of(view.why)
    assert_scripts_print_the_page(view, tmp_path, shorten={"range(200)": "range(20)"})


@pytest.mark.parametrize(("lang", "name"), [("en", "breast cancer"), ("zh", "乳腺癌")])
def test_the_dataset_is_named_even_if_the_guess_is_skipped(scheduler, lang, name):
    view = view_of(scheduler, "compare-models?reveal=1", lang, tasks=2)
    assert name in view.see[0].note.lower()
    assert name in words_of([fold(view, "pair")])


def test_each_span_is_said_of_the_model_that_has_it(scheduler):
    X, y = load_breast_cancer(return_X_y=True)
    rows = np.arange(len(y))
    splits = [train_test_split(rows, test_size=0.3, stratify=y, random_state=n) for n in range(20)]
    tree, logistic = (
        round(171 * np.ptp(cross_val_score(make_pipeline(StandardScaler(), each), X, y, cv=splits)))
        for each in (DecisionTreeClassifier(random_state=0), MODELS["logistic"]())
    )
    view = view_of(scheduler, "compare-models", tasks=2)
    assert tree != logistic
    assert f"Logistic regression {logistic} rows," in words_of([fold(view, "deeper")])
    assert f"Decision tree {tree} rows," in words_of([fold(view, "deeper")])


def test_one_split_names_a_winner_only_when_there_is_no_tie(scheduler, run):
    ahead = run(shared_splits(Setup.dataset, range(20))).ahead("logistic", "svm")
    for sign, verdict in (0, "Cannot tell"), (1, "A is better"), (-1, "B is better"):
        seed = np.flatnonzero(np.sign(ahead) == sign)[0]
        words = words_of(view_of(scheduler, f"compare-models?seed={seed}", tasks=2).why)
        assert f"| Verdict | **{verdict}** |" in words
        assert f"{np.sum(ahead == 0)} ties" in words
        assert "always names" not in words


def test_the_pair_and_holm_are_folded_and_a_link_can_open_the_pair(scheduler):
    view = view_of(scheduler, "compare-models", tasks=2)
    assert fold(view, "pair").controls == [FIRST, SECOND]
    assert "Holm" in words_of([fold(view, "all_pairs")])
    assert "Holm" not in words_of(b for b in view.blocks if not isinstance(b, Folded))


@pytest.mark.claims
def test_every_difference_equals_the_two_means_beside_it(scheduler):
    for a, b in permutations(MODELS, 2):
        words = words_of(view_of(scheduler, f"compare-models?a={a}&b={b}").why).replace("−", "-")
        found = re.search(r"was (\S+)% .+ and (\S+)% .+ difference of (\S+) points", words)
        first, second, gap = map(float, found.groups())
        assert first - second == pytest.approx(gap)


def test_a_checks_p_value_belongs_to_its_interval():
    for edition in range(EDITIONS):
        text = LESSON.exercises(edition, "en")[1].problem.text
        gap, behind, ahead, p = map(float, re.findall(r"\d+\.\d+", text))
        error = (ahead + behind) / 2 / stats.t.ppf(0.975, 99)
        assert gap == pytest.approx((ahead - behind) / 2)
        assert p == pytest.approx(2 * stats.t.sf(gap / error, 99), abs=0.005)
        assert p > 0.05


@pytest.mark.verify
def test_the_recipe_gives_what_compare_gives(tmp_path):
    models = {name: Setup(model=name).pipeline() for name in ("logistic", "svm")}
    cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=5, random_state=0)
    pair = compare(models, *Setup().rows(), cv=cv).pair(*models)
    printed = output_of(recipe(LESSON.words("en")).code, tmp_path)
    assert "({:.3f} to {:.3f}), p = {:.2f}".format(*pair.interval, pair.p) in printed


@pytest.mark.claims
def test_the_tree_is_worse_and_the_svm_is_not_on_other_seeds(run):
    every = run(shared_splits(Setup.dataset, range(1000, 1010)))
    assert every.comparison().pair("logistic", "tree").p < 0.05
    assert every.comparison().pair("logistic", "svm").p > 0.05
    assert every.scores.idxmax(axis=1).nunique() > 1
    assert every.wins.sum() == pytest.approx(10)


@pytest.mark.claims
def test_all_200_splits_match_the_reference(scheduler, run):
    every = run(shared_splits(Setup.dataset))
    assert (100 * every.scores.mean()).round(2).tolist() == [97.58, 96.42, 92.66, 95.77, 97.33]
    assert every.wins.tolist() == pytest.approx([107, 20, 0.5, 9, 64], abs=0.5)
    assert right_options(scheduler, "compare-models?") == ["half"]
    view = view_of(scheduler, "compare-models")
    assert (
        every.scores.min(axis=None)
        > figure(view, "podium").spec["layer"][2]["encoding"]["x"]["scale"]["domain"][0]
    )
    assert "Logistic regression 11 rows, " in words_of(view.why)
    assert "Decision tree 22 rows, Random forest 13 rows, " in words_of(view.why)
    assert "47 ties" in words_of(view.why)
    assert 0 < every.ahead("logistic", "svm").mean() < 1  # "less than one test row behind"
    assert every.scores.corr().min(axis=None) > 0  # "hard for every model"
