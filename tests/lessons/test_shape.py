"""The shape and the words that a beginner is promised, in every lesson."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from lessons.course import COURSE
from lessons.export.variants import paper_settings
from lessons.kit.answers import EDITIONS
from lessons.kit.blocks import Columns, Recipe, Text, walk
from lessons.kit.controls import Settings
from lessons.kit.terms import occurrences
from lessons.kit.text import LANGUAGES, templates
from tests.helpers import CORE, LESSONS, view_of
from tests.scripts import output_of
from tests.shortening import shortened

# The lessons with one idea each. The rest are collections.
TAUGHT = [path for path, lesson in LESSONS.items() if lesson.guess]
ADVANCED = {"wilson", "mcnemar", "holm", "p_value", "corrected_t", "power"}
RETIRED_NAMES = {
    "en": r"\bfresh (?:data|rows|patients)|\bTruth\b|\b[Ii]llusion|\bship(?:s|ped|ping)?\b",
    "zh": "病人|交付|量纲|泄底|取值很粗|确有其事|省钱|打开泄漏|影响不大",
}


def unfolded_texts(blocks):
    for block in blocks:
        if isinstance(block, Columns):
            yield from unfolded_texts(each for column in block.columns for each in column)
        elif isinstance(block, Text):
            yield block.markdown


def reading_order(scheduler, lesson, lang):
    """The prose that a learner meets who opens no fold."""
    with shortened(2):
        first, played = (
            scheduler.finish(lambda fetch, s=s: lesson.view(s, lang, fetch))
            for s in (Settings(), paper_settings(lesson))
        )
    yield from unfolded_texts(first.scene + first.prompt)
    if lesson.guess:
        yield lesson.guess.question(lesson.words(lang)).text
    yield from unfolded_texts(first.see + played.see + played.why + played.do)
    for exercise in lesson.exercises(0, lang):
        yield exercise.problem.text
        yield from exercise.problem.options.values()
        yield from unfolded_texts(each for reply in exercise.replies.values() for each in reply)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_core_path_explains_each_term_where_it_first_appears(scheduler, lang):
    first_uses = {}
    for path in CORE:
        for text in reading_order(scheduler, LESSONS[path], lang):
            for term, is_bold, _ in occurrences(text, lang):
                first_uses.setdefault(term, (is_bold, path, text[:60]))
    assert {term: use[1:] for term, use in first_uses.items() if not use[0]} == {}
    assert not ADVANCED & first_uses.keys()
    assert {"hyperparameter", "pipeline", "overfitting", "target_leakage"} <= first_uses.keys()


def every_text(lang):
    files = list(Path(COURSE[0].folder).parents[2].glob(f"[lp]*/**/{lang}.toml"))
    assert len(files) > len(COURSE)
    return {
        (file.parent.name, key): text
        for file in files
        for key, text in templates(file.parent, lang).items()
    }


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_idea_has_one_name(lang):
    found = [
        (place, name)
        for place, text in every_text(lang).items()
        for name in re.findall(RETIRED_NAMES[lang], re.sub(r"\{.*?\}|\]\(.*?\)", "", text))
    ]
    assert found == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_link_in_the_text_keeps_the_language_in_its_new_tab(lang):
    links = re.findall(r"\]\(([a-z-]+(?:\?[^)]*)?)\)", " ".join(every_text(lang).values()))
    assert links
    assert [link for link in links if not link.endswith(f"lang={lang}")] == []


@pytest.mark.parametrize("path", TAUGHT)
def test_a_lesson_opens_on_a_scene_and_gives_a_short_recipe_that_runs(scheduler, path, tmp_path):
    view = view_of(scheduler, f"{path}?", tasks=2)
    assert list(unfolded_texts(view.scene))
    recipes = [block.code for block in walk(view.do) if isinstance(block, Recipe)]
    assert recipes
    for code in recipes:
        imports = (node for node in ast.parse(code).body if "Import" in type(node).__name__)
        after_imports = code.splitlines()[max(node.end_lineno for node in imports) :]
        assert len([line for line in after_imports if line]) <= 12
        assert re.search(r"\d", output_of(code, tmp_path))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("path", TAUGHT)
def test_a_lesson_ends_in_two_checks_whose_numbers_and_order_vary(path, lang):
    editions = [LESSONS[path].exercises(edition, lang) for edition in range(EDITIONS)]
    assert {len(exercises) for exercises in editions} == {2}
    for versions in zip(*editions, strict=True):
        assert len({each.problem.text for each in versions}) > EDITIONS / 4
        places = {list(each.problem.options).index(*each.problem.right) for each in versions}
        assert len(places) >= 3
        for each in versions:
            options = each.problem.options
            assert len(set(options.values())) == len(options)
            assert len({reply[0].markdown for reply in each.replies.values()}) == len(options)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_longest_option_is_usually_not_the_right_one(lang):
    problems = [each.problem for lesson in COURSE for each in lesson.exercises(0, lang)]
    longest = [max(each.options, key=lambda id_: len(each.options[id_])) for each in problems]
    given_away = [
        each.key for each, id_ in zip(problems, longest, strict=True) if id_ in each.right
    ]
    assert len(given_away) <= len(problems) / 2, given_away


@pytest.mark.claims
def test_the_right_guess_is_in_no_one_place(scheduler):
    guesses = [LESSONS[path].guess for path in TAUGHT]
    places = [each.options.index(scheduler.finish(each.judge)[0]) for each in guesses]
    assert max(Counter(places).values()) <= len(places) / 2, places
    assert all(len(set(places[at : at + 3])) > 1 for at in range(len(places) - 2)), places
