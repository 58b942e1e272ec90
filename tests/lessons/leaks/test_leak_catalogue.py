import itertools
import re

import numpy as np
import pytest
from sklearn.datasets import load_digits

from core.leaks import LEAKS
from core.leaks.runs import picture
from core.runtime.cache import MISSING
from core.runtime.fetch import Fetch
from lessons.kit.blocks import Code, Figure, Folded, Recipe, walk
from lessons.kit.controls import Settings
from lessons.kit.script_maker.bodies import body_of
from lessons.kit.text import LANGUAGES, templates
from lessons.leaks.leak_catalogue.entry import ENTRIES
from lessons.leaks.leak_catalogue.lesson import LESSON, MECHANISMS
from lessons.leaks.leak_catalogue.pictures import draw
from tests.charts import assert_chart_is_sound
from tests.core.leaks.test_scores import NEARLY_HARMLESS
from tests.helpers import figure, mostly_verified, right_options, view_of, words_of
from tests.scripts import assert_scripts_print_the_page, output_of

FORESTS = ("no-test-set", "imputation", "oversampling", "duplicates")  # slow to fit


@pytest.mark.parametrize("name", mostly_verified(LEAKS, *LEAKS.keys() - FORESTS))
def test_the_diff_and_the_script_are_the_code_that_ran(scheduler, name, tmp_path):
    dial = LEAKS[name].dial  # for a leak through choosing, it counts the fits
    quick = f"&{dial.name}={dial.stops[1]}" if LEAKS[name].kind == "reuse" else ""
    view = view_of(scheduler, f"leak-catalogue?leak={name}{quick}", tasks=2)
    (diff,) = (block.code.splitlines() for block in walk(view.why) if isinstance(block, Code))
    assert "\n".join(line[2:] for line in diff if line[0] != "+") == body_of(LEAKS[name].leaky)
    assert "\n".join(line[2:] for line in diff if line[0] != "-") == body_of(LEAKS[name].honest)
    assert_scripts_print_the_page(view, tmp_path, shorten={"seed in range(20)": "seed in range(2)"})


@pytest.mark.verify
@pytest.mark.parametrize("name", [name for name in LEAKS if LEAKS[name].kind == "reuse"])
def test_the_script_of_a_leak_through_choosing_prints_its_opening_page(scheduler, name, tmp_path):
    view = view_of(scheduler, f"leak-catalogue?leak={name}", tasks=2)
    assert_scripts_print_the_page(view, tmp_path, shorten={"seed in range(20)": "seed in range(2)"})


@pytest.mark.verify
def test_the_league_ranks_every_leak_and_covers_the_eight_kinds(scheduler):
    view = view_of(scheduler, "leak-catalogue", tasks=4)
    rows = figure(view, "league").data["rows"]
    assert set(rows["leak"]) == set(LEAKS)
    assert rows["mean"].is_monotonic_decreasing
    assert rows["leak"].iloc[-1] in NEARLY_HARMLESS
    assert len({leak.kind for leak in LEAKS.values()} - {"reuse"}) == 8


@pytest.mark.claims
@pytest.mark.parametrize(
    ("name", "right"),
    [("scaling", "nothing"), ("selection", "most")],
)
def test_the_guess_is_judged_by_the_run(scheduler, name, right):
    assert right_options(scheduler, f"leak-catalogue?leak={name}") == [right]


@pytest.mark.parametrize(
    ("name", "on", "off", "harmless"),
    [
        ("no-test-set", ".* 90 .* 90 .* 0 wrong", ".* 0 were", r".* 90 .* 90 .* \d\d wrong"),
        ("imputation", ".* 21 of 40", ".* 0 of 40", ".* 0 of 40"),
        ("selection", "10 of 10", "0 of 10", "0 of 10"),
        ("oversampling", "90 of 90", "0 of 10", "0 of 50"),
        ("duplicates", r"\d\d of 120", "0 of 60", "0 of 60"),
        ("augmentation", "72 of 72", "0 of 12", "0 of 12"),
        ("groups", ".* 120 of 120", ".* 0 of 120", r".* \d of 120"),
        ("time", "257 of 257", "0 of 213", "0 of 260"),
        ("proxy", ".* right in 75 of 80", ".* left out", r".* in [34]\d of 80"),
        ("test-tuning", ".* The best of 100", ".* The winner on untouched", ".*The only"),
        ("best-score", ".* The best of 24", ".* Its nested", ".*The only"),
        ("seed-picking", ".* The best of 100", ".* The mean", ".*The only"),
    ],
)
def test_the_picture_follows_the_switch_and_the_dial(name, on, off, harmless):
    dial, t = LEAKS[name].dial, ENTRIES[name].lesson().words("en")
    states = [(dial.default, True), (dial.default, False), (dial.harmless, True)]
    for state, caption in zip(states, (on, off, harmless), strict=True):
        drawn = draw(picture(name, *state).tasks[0].run(), state[1], t)
        assert "rows" not in drawn.data or name == "proxy" or drawn.data["rows"]["is_test"].any()
        assert re.match(caption, drawn.data["heading"]["label"][0])


@pytest.mark.parametrize("name", ["scaling", "imputation", "target-encoding", "sampling-bias"])
def test_a_heading_counts_no_more_test_rows_than_are_drawn(name):
    for lang, is_leaky in itertools.product(LANGUAGES, (True, False)):
        column = picture(name, LEAKS[name].dial.default, is_leaky).tasks[0].run()
        drawn = draw(column, is_leaky, ENTRIES[name].lesson().words(lang)).data
        counts = map(int, re.findall(r"\d+", drawn["heading"]["label"][0]))
        assert max(counts, default=0) <= drawn["rows"]["is_test"].sum()


@pytest.mark.parametrize("name", ["target-encoding", "sampling-bias"])
def test_the_tested_classes_draw_together_at_the_harmless_end(name):
    def apart(dial):
        column = picture(name, dial, True).tasks[0].run()
        values, y = column.values[column.split[1]], column.y[column.split[1]]
        return abs(values[y == 1].mean() - values[y == 0].mean())

    assert apart(LEAKS[name].dial.harmless) < 0.6 * apart(LEAKS[name].dial.default)


def test_the_overview_opens_on_a_card_for_every_leak_and_needs_no_result():
    view = LESSON.view(Settings(), "en", Fetch(lambda task: MISSING))
    cards = [card for group in view.see[-1].groups.values() for card in group]
    assert sorted(card.link.partition("=")[2] for card in cards) == sorted(LEAKS)
    assert isinstance(view.do[-1], Folded)


@pytest.mark.parametrize("name", LEAKS)
def test_the_scene_draws_the_rows_that_it_speaks_of(name):
    (_, y, *_), _ = LEAKS[name].draw(np.random.default_rng(0), LEAKS[name].dial.default)
    lesson = ENTRIES[name].lesson()
    for lang in LANGUAGES:
        _, drawn = walk(lesson.guess.scene(lesson.words(lang)))
        assert sorted(drawn.table["count"]) == sorted(np.bincount(y))


def test_the_scene_names_the_rare_class_as_fraud():
    lesson = ENTRIES["oversampling"].lesson()
    assert "450 genuine, 50 fraud" in words_of(lesson.guess.scene(lesson.words("en")))


@pytest.mark.parametrize("name", mostly_verified(LEAKS, "augmentation", "scaling", "time"))
def test_the_recipe_is_short_and_runs_and_only_its_comments_are_translated(name, tmp_path):
    lesson = ENTRIES[name].lesson()
    english, chinese = (
        next(b.code for b in lesson.do(Settings(), lesson.words(lang), None) if type(b) is Recipe)
        for lang in LANGUAGES
    )
    assert english != chinese
    assert re.sub("#.*", "", english) == re.sub("#.*", "", chinese)
    assert len(re.findall(r"(?m)^(?!from |import ).+", english)) <= 12
    assert 0 < float(output_of(english, tmp_path).splitlines()[-1].split()[0]) <= 1


@pytest.mark.parametrize("is_leaky", [True, False])
def test_each_test_digit_is_drawn_beside_the_training_images_nearest_to_it(is_leaky):
    digits = picture("augmentation", 5, is_leaky).tasks[0].run()
    drawn = draw(digits, is_leaky, ENTRIES["augmentation"].lesson().words("en"))
    assert_chart_is_sound(drawn)
    (train, test), pixels = digits.split, digits.images.reshape(-1, 64)
    for lane, images in drawn.data["images"].groupby("lane"):
        distances = np.linalg.norm(pixels[train] - pixels[test[lane]], axis=1)
        expected = [test[lane], *train[distances.argsort()[:3]]]
        ink = np.array([list(map(int, each)) for each in images["ink"]])
        assert np.abs(ink * 16 / 9 - pixels[expected].clip(0, 16)).max() < 0.9
        twins = digits.original[expected[1:]] == digits.original[expected[0]]
        assert list(images["is_leaked"]) == [twins[0], *twins]
    assert drawn.data["readings"]["label"].str.contains("twin").all() == is_leaky


def test_the_gallery_holds_real_digits():
    lesson = ENTRIES["augmentation"].lesson()
    (gallery,) = (b for b in walk(lesson.guess.scene(lesson.words("en"))) if type(b) is Figure)
    real = {"".join(f"{round(9 * x / 16)}" for x in image) for image in load_digits().data}
    assert len(set(gallery.data["images"]["ink"]) & real) == 60


def test_every_mechanism_has_a_real_case_and_both_languages_link_to_the_same_source():
    def sources(lang):
        texts = templates(LESSON.folder, lang)
        return {key: re.findall(r"\]\((http.*?)\)", text) for key, text in texts.items()}

    english, chinese = map(sources, LANGUAGES)
    assert english.items() <= chinese.items()
    documented = [name for name in LEAKS if f"{name}.real" in english]
    assert all(english[f"{name}.real"] for name in documented)
    kinds = {LEAKS[name].kind for name in documented}
    assert all(kinds & set(each) for each in MECHANISMS.values())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_overview_ends_in_two_checks_whose_numbers_vary(lang):
    editions = [LESSON.exercises(edition, lang) for edition in range(6)]
    assert LESSON.problem_keys == ["leak-catalogue/photos", "leak-catalogue/refund"]
    for versions in zip(*editions, strict=True):
        assert len({each.problem.text for each in versions}) > 3
