from dataclasses import replace

import pytest

from lessons import warm_up
from lessons.course import PARTS
from lessons.courses.reading import load
from lessons.kit import slides
from lessons.kit.controls import Settings
from lessons.kit.text import LANGUAGES
from tests.courses import lessons_text, write_course
from tests.helpers import LESSONS, follow


def walked(root, s=None):
    """The settings at each slide that a clicker shows, from the page's first."""
    states = [s or root.start().changed(slides.beginning(root))]
    while changes := slides.forward(root, states[-1]):
        states.append(states[-1].changed(changes))
    return states


def names(root, states):
    def name(s):
        lesson = root.branch(s)
        return (
            "overview"
            if lesson.branches
            else "question"
            if lesson.open_question(s)
            else s[lesson.slide]
        )

    return list(map(name, states))


@pytest.mark.parametrize(
    ("path", "order"),
    [
        ("first-leak", ["question", "1", "2", "3", "takeaway"]),
        ("cases", ["overview", "question", "1", "2", "3", "takeaway"]),
        ("reference", ["", "takeaway"]),
    ],
)
def test_a_clicker_walks_a_page_and_back(path, order):
    root = LESSONS[path]
    states = walked(root)
    assert names(root, states) == order
    backwards = states[-1:]
    while changes := slides.back(root, backwards[-1]):
        backwards.append(backwards[-1].changed(changes))
    assert names(root, backwards) == order[::-1]


@pytest.mark.parametrize("path", LESSONS)
def test_each_slide_comes_back_from_its_own_address(path):
    root = LESSONS[path]
    for s in walked(root):
        link = root.link(s, "en").replace("lang=en&present=0", "")
        lesson, again = follow(link)
        assert [again[each] for each in lesson.all_controls] == [
            s[each] for each in lesson.all_controls
        ]
        assert all(lesson.takeaway(lang) for lang in LANGUAGES)


def test_from_try_it_yourself_the_clicker_goes_to_the_takeaway_or_the_last_step():
    root, s = follow("leakage?reveal=1")
    assert slides.forward(root, s)[root.slide] == "takeaway"
    assert slides.back(root, s)[root.slide] == "6"


@pytest.mark.parametrize(
    ("link", "option", "slide"),
    [
        ("seed-lottery?", "about-2", "1"),
        ("seed-lottery?", "none", "1"),
        ("seed-lottery?dataset=wine", "about-2", "1"),  # the guess puts the dataset back
        ("seed-lottery?dataset=wine", "none", ""),
        ("seed-lottery?draws=10", "about-2", ""),
        ("leak-catalogue?leak=time", "some", "1"),
    ],
)
def test_a_guess_leads_to_the_steps_unless_the_link_has_a_setting_to_show(link, option, slide):
    lesson, s = follow(link)
    after = s.changed(lesson.answering(s, option))
    assert (after[lesson.slide], lesson.open_question(after)) == (slide, None)


def test_the_slides_begin_where_the_course_opens_a_lesson(tmp_path):
    text = lessons_text("first-leak") + "settings = { reveal = true }\n"
    text += lessons_text("cases") + "settings = { case = 'seedlings' }\n"
    leak, cases = load(write_course(tmp_path, text)).taught
    assert names(leak, walked(leak)) == ["1", "2", "3", "takeaway"]
    assert names(cases, walked(cases)) == ["question", "1", "2", "takeaway"]
    assert slides.back(cases, cases.start()) is None


def test_the_warm_up_has_every_step_and_finishes_the_core_path_first():
    states = warm_up.states()
    warmed = {(lesson, s[lesson.slide]) for lesson, s in states}
    for root in LESSONS.values():
        assert {(root, name) for name in root.numbered_steps} <= warmed
    first = {lesson.path for lesson, _ in states[: len(warm_up.core_states())]}
    assert first == {lesson.path for lesson in PARTS["core"]}


def test_the_warm_up_goes_on_after_a_failure(scheduler, caplog):
    def fail(*_):
        raise RuntimeError("The worker died.")

    good = LESSONS["reference"]
    states = [(replace(good, see=fail), Settings()), (good, Settings())]
    assert list(warm_up.warming(scheduler, states)) == [False, True]
    assert "/reference could not be computed: The worker died." in caplog.text
