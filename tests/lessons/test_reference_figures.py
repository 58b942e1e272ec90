"""The figures that the first five lessons show, against independently measured values."""

import numpy as np
import pytest

from lessons.kit.blocks import Script, walk
from lessons.luck.folds import experiment as passes
from tests.helpers import figure, numbers_in, right_options, sentence_of, view_of, words_of
from tests.scripts import assert_scripts_print_the_page


@pytest.mark.parametrize(
    ("link", "right"),
    [
        ("seed-lottery?draws=200", "about-6"),
        ("one-sample?", "test-rows"),
        pytest.param("test-size?", "tenth", marks=pytest.mark.claims),
        pytest.param("folds?", "less", marks=pytest.mark.claims),
        pytest.param("nested-cv?", "much", marks=pytest.mark.claims),
    ],
)
def test_the_computed_answer_is_the_one_that_the_replies_assume(scheduler, link, right):
    assert right_options(scheduler, link) == [right]


@pytest.mark.parametrize(
    "link",
    [
        "seed-lottery?draws=200",
        "seed-lottery?draws=1",
        "seed-lottery?draws=50&dataset=wine&model=tree",
        "one-sample",
        "one-sample?size=0.5&dataset=small&model=tree",
        pytest.param("test-size?size=0.9", marks=pytest.mark.claims),
        pytest.param("test-size?size=0.05&dataset=wine&model=tree", marks=pytest.mark.verify),
        pytest.param("folds", marks=pytest.mark.claims),
        pytest.param(
            "folds?k=3&repeats=2&train=1&dataset=wine&model=tree", marks=pytest.mark.claims
        ),
        pytest.param("nested-cv?preset=breast-cancer", marks=pytest.mark.claims),
    ],
)
def test_the_script_prints_the_numbers_on_screen(scheduler, link, tmp_path):
    assert_scripts_print_the_page(view_of(scheduler, link), tmp_path)


def test_the_script_of_unshuffled_folds_prints_the_numbers_on_screen(scheduler, tmp_path):
    link = "folds?k=4&repeats=2&stratified=0&shuffled=0&dataset=small&model=tree"
    assert_scripts_print_the_page(view_of(scheduler, link, tasks=2), tmp_path)


@pytest.mark.verify
def test_the_generated_search_its_guess_and_its_script(scheduler, tmp_path):
    assert right_options(scheduler, "nested-cv?") == ["much"]
    view = view_of(scheduler, "nested-cv?candidates=3", tasks=1)
    assert_scripts_print_the_page(view, tmp_path, shorten={"seed in range(40)": "seed in range(5)"})


def test_impossible_folds_get_one_plain_message_and_no_script(scheduler):
    view = view_of(scheduler, "folds?k=13&dataset=imbalanced", tasks=2)
    assert words_of(view.blocks).count("Use at most 12 folds") == 1
    assert not any(isinstance(block, Script) for block in walk(view.blocks))
    assert "12" in words_of(view_of(scheduler, "folds?k=13&dataset=imbalanced", "zh", tasks=2).see)


@pytest.mark.parametrize(
    ("link", "figures"),
    [
        ("seed-lottery?draws=200", "93.57 100.00 97.58 1.09 6.43 11 22 125 2.92 1.06 5.85 1.21"),
        ("one-sample", "569 171 0.58 6.43 11 535 65 6745"),
        pytest.param("folds", "97.72 2.03 0.27 1.09", marks=pytest.mark.claims),
        pytest.param(
            "nested-cv?preset=breast-cancer", "98.07 97.72 0.78 0.25 0.32", marks=pytest.mark.claims
        ),
    ],
)
def test_the_page_has_the_published_figures(scheduler, link, figures):
    assert set(figures.split()) <= numbers_in(words_of(view_of(scheduler, link).blocks))


@pytest.mark.claims
@pytest.mark.parametrize(
    ("size", "sd", "spread", "mean"),
    [
        (0.1, "1.84", "8.77", "97.90"),
        (0.2, "1.32", "6.14", "97.82"),
        (0.3, "1.09", "6.43", "97.58"),
        (0.5, "0.78", "4.21", "97.49"),
        (0.7, "0.75", "4.26", "96.90"),
        (0.9, "1.13", "5.26", "95.63"),
    ],
)
def test_each_test_size_on_one_axis(scheduler, size, sd, spread, mean):
    view = view_of(scheduler, f"test-size?size={size}")
    assert f"**{mean}%**, with an SD of **{sd} points**" in sentence_of(view)
    assert f"a range of {spread} points" in words_of(view.why)
    assert figure(view, "seeds").spec == figure(view_of(scheduler, "test-size"), "seeds").spec


def test_the_pile_has_a_dot_for_each_seed_and_none_hides_another(scheduler):
    dots = figure(view_of(scheduler, "seed-lottery?draws=200"), "seeds").data["seeds"]
    assert dots["score"].nunique() == 11
    assert len(dots.drop_duplicates(["score", "level", "across"])) == 200


def test_the_ten_folds_score_as_published(scheduler):
    scores = " ".join(figure(view_of(scheduler, "folds", tasks=2), "folds").data["lanes"]["label"])
    assert scores == "94.7% 94.7% 96.5% 100.0% 100.0% 96.5% 98.2% 100.0% 98.2% 98.2%"


@pytest.mark.claims
def test_against_new_data_ten_folds_are_under_twice_as_precise_on_other_seeds(run):
    misses = run(passes.misses(range(1000, 1300)))
    split, folds = (100 * np.sqrt(np.mean(each**2)) for each in (misses.split, misses.folds))
    assert (split, folds) == pytest.approx((1.25, 0.73), abs=0.15)
