"""What must hold for every lesson."""

from itertools import zip_longest

import pytest

from core.datasets import DATASETS, MODELS, Setup
from lessons.kit.blocks import Figure, walk
from lessons.kit.controls import Settings
from lessons.kit.scripts import script, setup_code
from lessons.kit.setups import DATASET, MODEL
from lessons.kit.text import LANGUAGES
from tests.charts import assert_chart_is_sound
from tests.helpers import (
    CORE,
    LESSONS,
    assert_view_is_whole,
    ends,
    enough_tasks,
    follow,
    links_at_both_ends,
    mostly_verified,
    starts,
    step_links,
    view_of,
    words_of,
)
from tests.scripts import output_of
from tests.shortening import shortened


@pytest.mark.parametrize("path", mostly_verified(LESSONS, *CORE))
def test_every_control_works_at_both_ends_in_both_languages(scheduler, path):
    for link in links_at_both_ends(LESSONS[path]):
        for lang in LANGUAGES:
            assert_view_is_whole(view_of(scheduler, link, lang, enough_tasks(path)), link, lang)


@pytest.mark.parametrize("path", LESSONS)
def test_charts_are_valid_vega_lite(scheduler, path):
    links = [each for start in starts(LESSONS[path]) for each in (start, *step_links(start))]
    views = (view_of(scheduler, link, tasks=enough_tasks(path)) for link in links)
    blocks = [block for view in views for block in view.blocks]
    distinct = {str(block.spec): block for block in walk(blocks) if isinstance(block, Figure)}
    for figure in distinct.values():
        assert_chart_is_sound(figure)


@pytest.mark.parametrize(("dataset", "model"), list(zip_longest(DATASETS, MODELS)))
def test_script_snippets_build_the_same_data_and_model(dataset, model, tmp_path):
    setup = Setup(dataset or Setup.dataset, model or Setup.model)
    X, y = setup.rows()
    code = script("check", f"{setup_code(setup)}\nprint(X.sum(), y.sum(), model)").code
    assert output_of(code, tmp_path) == f"{X.sum()} {y.sum()} {setup.pipeline()}\n"


@pytest.mark.parametrize(
    "link", [link for each in LESSONS.values() for link in starts(each) if follow(link)[0].guess]
)
def test_a_guess_reveals_the_setting_that_it_asked_about_and_names_it_once_it_is_left(
    scheduler, link
):
    lesson = follow(link)[0]
    guess, t = lesson.guess, lesson.words("en")
    assert {DATASET, MODEL} & set(lesson.controls) <= set(guess.fixes)
    if not guess.fixes:
        return
    moved = {each: max(ends(each) - {each.default}) for each in guess.fixes}
    chosen = moved | lesson.answering(Settings(moved), guess.options[0])
    assert all(chosen[each] == each.default for each in guess.fixes)

    def verdict(values):
        s = Settings(values | {guess.answer: guess.options[0]})
        with shortened(enough_tasks(lesson.path)):
            return words_of(scheduler.finish(lambda fetch: list(guess.verdict(s, t, fetch))))

    assert verdict(moved).startswith(verdict({}))
    assert verdict(moved).removeprefix(verdict({})).startswith(" The question was about ")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("path", LESSONS)
def test_the_menu_the_question_and_the_controls_have_their_texts(path, lang):
    assert LESSONS[path].words(lang)("blurb")
    for lesson, _ in map(follow, starts(LESSONS[path])):
        t = lesson.words(lang)
        assert t("title")
        if lesson.guess:
            assert lesson.guess.question(t).text
            assert "guess.reply" in t or all(
                f"guess.replies.{each}" in t for each in lesson.guess.options
            )
        for control in (each for each in lesson.controls if each.has_widget):
            assert control.label(t)
            assert all(control.option_label(each, t) for each in getattr(control, "options", ()))
