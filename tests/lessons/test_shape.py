"""The shape and the words that a beginner is promised, in every lesson."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from lessons import home
from lessons.course import COURSE
from lessons.export.variants import told
from lessons.kit.answers import EDITIONS
from lessons.kit.blocks import Columns, Controls, Exercise, Figure, Recipe, Text, walk
from lessons.kit.controls import Settings
from lessons.kit.terms import occurrences
from lessons.kit.text import LANGUAGES, templates
from tests.helpers import CORE, LESSONS, captions_of, follow, starts, step_links, view_of
from tests.scripts import output_of
from tests.shortening import shortened

# The lessons with one idea each. The rest are collections.
TAUGHT = [path for path, lesson in LESSONS.items() if lesson.guess]
ADVANCED = {"wilson", "mcnemar", "holm", "p_value", "corrected_t", "power"}
RETIRED_NAMES = {
    "en": r"\bfresh (?:data|rows|patients)|\bTruth\b|\b[Ii]llusion|\bship(?:s|ped|ping)?\b",
    "zh": "病人|交付|量纲|泄底|取值很粗|确有其事|省钱|打开泄漏|影响不大|公正|开关板",
}


def unfolded_texts(blocks):
    for block in blocks:
        if isinstance(block, Columns):
            yield from unfolded_texts(each for column in block.columns for each in column)
        elif isinstance(block, Text):
            yield block.markdown


def question_slide(scheduler, lesson, lang):
    with shortened(2):
        first = scheduler.finish(lambda fetch: lesson.view(Settings(), lang, fetch))
    yield from unfolded_texts(first.scene + first.prompt)
    if lesson.guess:
        question = lesson.guess.question(lesson.words(lang))
        yield from (question.text, *question.options.values())


def reading_order(scheduler, lesson, lang):
    """The prose that a learner meets who opens no fold, and answers the checks rightly."""
    yield from question_slide(scheduler, lesson, lang)
    guessed = {lesson.guess.answer: lesson.guess.options[0]} if lesson.guess else {}
    with shortened(2):
        *steps, last = (
            scheduler.finish(lambda fetch, s=s: lesson.view(s.changed(guessed), lang, fetch))
            for s in told(lesson)
        )
    yield from unfolded_texts(block for step in steps for block in step.see + step.verdict)
    yield from unfolded_texts(last.see + last.why + last.do)
    for exercise in lesson.exercises(0, lang):
        yield exercise.problem.text
        yield from exercise.problem.options.values()
        yield from unfolded_texts(exercise.replies[min(exercise.problem.right)])


def count_words(texts):
    """Numbers count, and code does not."""
    prose = re.sub(r"(?s)```.*?```|`[^`]*`|\]\(.*?\)", "", "\n".join(texts))
    return len([word for word in prose.split() if re.search(r"\w", word)])


@pytest.mark.parametrize("path", [path for path in CORE if path != "cases"])
def test_a_core_lesson_has_at_most_400_words(scheduler, path):
    assert (
        250 < count_words(reading_order(scheduler, LESSONS[path], "en")) <= home.MOST_WORDS == 400
    )


def test_home_gives_the_time_that_the_core_path_takes():
    assert home.minutes([LESSONS[path] for path in CORE]) == 45
    assert home.minutes([LESSONS["split"]]) == 5


@pytest.mark.parametrize("path", LESSONS)
def test_a_question_slide_has_at_most_45_words(scheduler, path):
    lessons = {link: follow(link)[0] for link in starts(LESSONS[path])}
    counts = {
        link: count_words(question_slide(scheduler, each, "en")) for link, each in lessons.items()
    }
    assert {link: count for link, count in counts.items() if count > 45} == {}


@pytest.mark.parametrize("path", LESSONS)
def test_a_step_has_a_short_caption_and_at_most_one_control(scheduler, path):
    for start in (start for start in starts(LESSONS[path]) if follow(start)[0].guess):
        steps = follow(start)[0].steps
        assert 2 <= len(steps) <= (6 if path in CORE else 3)
        assert sum(step.settles for step in steps) == 1
        for link, step in zip(step_links(start), steps, strict=True):
            view = view_of(scheduler, link, tasks=2)
            blocks = list(walk(view.see))
            asks = any(isinstance(block, Exercise) for block in blocks)
            assert len(captions_of(view)) == (not asks), link
            assert count_words(captions_of(view)) <= 30, link
            assert sum(len(b.shown) for b in blocks if isinstance(b, Controls)) <= 1, link
            assert len([b for b in blocks if isinstance(b, Figure)]) <= 3, link
            assert (bool(view.verdict), view.why, view.do) == (step.settles, [], []), link


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_core_path_explains_each_term_where_it_first_appears(scheduler, lang):
    first_uses = {}
    for path in CORE:
        for text in reading_order(scheduler, LESSONS[path], lang):
            for term, is_bold, _ in occurrences(text, lang):
                first_uses.setdefault(term, (is_bold, path, text[:60]))
    assert {term: use[1:] for term, use in first_uses.items() if not use[0]} == {}
    assert not ADVANCED & first_uses.keys()
    assert {
        "hyperparameter",
        "pipeline",
        "baseline",
        "overfitting",
        "target_leakage",
    } <= first_uses.keys()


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


HEDGED = r"(?i)cannot|perhaps|could be|somewhere|无法|不能判断|可能|之间"
RULES_OF_THUMB = {
    "longest": lambda options: [max(options, key=lambda id_: len(options[id_]))],
    "shortest": lambda options: [min(options, key=lambda id_: len(options[id_]))],
    "first": lambda options: list(options)[:1],
    "last": lambda options: list(options)[-1:],
    "hedged": lambda options: [id_ for id_, label in options.items() if re.search(HEDGED, label)],
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("rule", RULES_OF_THUMB)
@pytest.mark.parametrize("kind", ["checks", "repairs"])
def test_no_rule_of_thumb_beats_chance_by_much(kind, rule, lang):
    problems = [
        problem
        for edition in range(EDITIONS)
        for lesson in COURSE
        for topic in lesson.topics(edition, lang)
        for problem in topic.problems
        if (problem.key.endswith("/repair") if kind == "repairs" else lesson.checks)
        and (kind == "checks" or lesson.path == "cases")
    ]
    picks = [(each, RULES_OF_THUMB[rule](each.options)) for each in problems]
    tried = [(each, picked) for each, picked in picks if picked]
    beyond_chance = [(picked[0] in each.right) - 1 / len(each.options) for each, picked in tried]
    assert problems
    assert sum(beyond_chance) <= 0.2 * len(tried)


@pytest.mark.claims
def test_the_right_guess_is_in_no_one_place(scheduler):
    guesses = [LESSONS[path].guess for path in TAUGHT]
    places = [each.options.index(scheduler.finish(each.judge)[0]) for each in guesses]
    assert max(Counter(places).values()) <= len(places) / 2, places
    assert all(len(set(places[at : at + 3])) > 1 for at in range(len(places) - 2)), places
