import re
import time
from functools import partial
from urllib.parse import parse_qsl

import pyarrow as pa
import pytest

from lessons.course import COURSE, PARTS
from lessons.kit.blocks import Cards, Figure, Stats, Text, Waiting, walk
from lessons.kit.controls import Choice, Number, Settings
from lessons.kit.text import LANGUAGES, templates
from pages.shell import course
from tests.charts import unknown_fields
from tests.shortening import shortened

LESSONS = {lesson.path: lesson for lesson in COURSE}
CORE = [lesson.path for lesson in PARTS["core"]]


def enough_tasks(path):
    """To draw a lesson. A spread over datasets takes two, but these slow lessons do with one."""
    return 1 if path in ("compare-models", "leakage", "leak-catalogue", "test-size") else 2


def mostly_verified(cases, *in_make_test):
    """Cases for `parametrize`. All but the named ones are left to `make verify`, to save time."""
    return [
        pytest.param(each, marks=() if each in in_make_test else pytest.mark.verify)
        for each in cases
    ]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return met


def follow(link):
    """The lesson and the settings that a link such as 'folds?k=5' leads to."""
    path, _, query = link.partition("?")
    lesson, given = course.current().lessons[path], dict(parse_qsl(query))
    if lesson.branches:
        lesson = lesson.branches.lessons.get(given.get(lesson.branches.chooser.id), lesson)
    controls = {control.id: control for control in lesson.all_controls}
    values = {controls[name]: controls[name].parse(value) for name, value in given.items()}
    assert None not in values.values(), link
    return lesson, Settings(lesson.slide.from_link(given) | values)


def ends(control):
    if isinstance(control, Choice):
        return {control.options[0], control.options[-1]}
    return {control.low, control.high} if isinstance(control, Number) else {True, False}


def starts(lesson):
    """A link to the lesson, and to each of its branches."""
    yield f"{lesson.path}?"
    if lesson.branches:
        for name in lesson.branches.lessons:
            yield f"{lesson.path}?{lesson.branches.chooser.id}={name}"


def step_links(start):
    return [f"{start}&slide={name}" for name in follow(start)[0].numbered_steps]


def links_at_both_ends(root):
    for start in starts(root):
        yield start
        yield from step_links(start)
        for control in follow(start)[0].controls:
            if not root.branches or control is not root.branches.chooser:
                for value in sorted(ends(control) - {control.default}, key=control.spell):
                    yield f"{start}&{control.id}={control.spell(value)}"


def view_of(scheduler, link, lang="en", tasks=None):
    """The finished view at a link, with every study cut to `tasks` tasks if given."""
    lesson, settings = follow(link)
    with shortened(tasks):
        return scheduler.finish(partial(lesson.view, settings, lang))


def words_of(blocks):
    """Everything that can be read in the blocks, chart labels included."""
    parts = []
    for block in walk(blocks):
        if isinstance(block, Text):
            parts.append(block.markdown)
        elif isinstance(block, Stats):
            parts += [f"{stat.label} {stat.value} {stat.detail}" for stat in block.items]
        elif isinstance(block, Cards):
            cards = (card for group in block.groups.values() for card in group)
            parts += [f"{card.title} {card.text} {card.figure}" for card in cards]
        elif isinstance(block, Figure):
            parts.append(block.alt)
            labels = (text for rows in block.data.values() for text in rows.get("label", []))
            parts += [text.replace("\n", " ") for text in labels]
    return "\n".join(parts)


def sentence_of(view):
    (sentence,) = (b for b in walk(view.see) if isinstance(b, Text) and b.style == "sentence")
    return sentence.markdown


def captions_of(view):
    return [b.markdown for b in view.see if isinstance(b, Text) and b.style == "caption"]


def says(text, path, key, lang="en"):
    """Whether the text holds the lesson's text with this key, whatever its fields hold."""
    template = templates(LESSONS[path].folder, lang)[key]
    return bool(re.search(".*".join(map(re.escape, re.split(r"\{.*?\}", template))), text))


def numbers_in(text):
    return set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text)))


def figure(view, name):
    return next(b for b in walk(view.blocks) if isinstance(b, Figure) and b.name == name)


def right_options(scheduler, link, tasks=None):
    options = follow(link)[0].guess.options
    for lang in LANGUAGES:
        views = {each: view_of(scheduler, f"{link}&guess={each}", lang, tasks) for each in options}
    return [each for each, view in views.items() if view.verdict[0].style == "right"]


def assert_view_is_whole(view, link, lang):
    """Nothing is missing, misspelt or unfinished in its words and its charts."""
    assert not re.search(r"\b(nan|inf)\b|[{}]", words_of(view.blocks)), link
    assert not any(isinstance(block, Waiting) for block in walk(view.blocks)), link
    figures = [block for block in walk(view.blocks) if isinstance(block, Figure)]
    assert len({figure.name for figure in figures}) == len(figures), link
    has_none = link in ("reference?", "cases?") or re.search(
        "(case=.*slide=[23]|leak=.*slide=3)", link
    )
    assert figures or has_none, link
    assert [field for each in figures for field in unknown_fields(each)] == [], link
    for rows in (rows for each in figures for rows in each.data.values()):
        assert pa.table(rows).num_rows == len(rows), link
    t = follow(link)[0].words(lang)
    assert all(f"columns.{name}" in t for each in figures for name in each.table), link
