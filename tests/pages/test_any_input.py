"""No link and no widget can break a page, or ask for unbounded work."""

import random
from urllib.parse import parse_qsl

import pytest
from streamlit.runtime.context import ContextProxy

from core.runtime.cache import Cache
from core.runtime.fetch import Fetch
from core.runtime.scheduler import Scheduler
from lessons.choosing.nested_cv.lesson import TOPIC
from lessons.choosing.nested_cv.topics.splitters import STRUCTURE
from lessons.choosing.nested_cv.topics.tutorial import RUN
from lessons.kit.controls import LANG, PRESENT, Choice, Number
from lessons.kit.text import LANGUAGES
from pages.audit.jobs import Job, Queue
from pages.audit.steps import NotReady
from pages.audit.upload import Upload
from pages.room import CODE
from pages.room.rooms import Leader
from pages.room.shared import ROOMS
from pages.shell import identity, visitor, work
from tests.helpers import (
    CORE,
    LESSONS,
    ends,
    enough_tasks,
    follow,
    links_at_both_ends,
    mostly_verified,
    starts,
)
from tests.pages.driving import go, page_at
from tests.shortening import shortened

MOST_TASKS = 500  # that one link can ask for
LARGEST_NUMBER = 2**53 - 1  # that a number field takes
MALFORMED = (
    *("", " ", "-1", "-0", "0.5", "1e308", "1e-320", "9" * 5000),
    *("nan", "-inf", "0x10", "1_0", "１"),
    *("None", "TRUE", "[]", "%", "%00", "\0", "a\nb", "{value}", "<b>", "`", "种子🎲", ["1", "x"]),
)
WIDGETS = ("toggle", "checkbox", "number_input", "selectbox", "select_slider", "button_group")


def widgets(page):
    return {each.key: each for kind in WIDGETS for each in page.get(kind)}


def name_of(key):
    return key.rpartition("-")[0]  # less the generation


def controls_of(root):
    return {control for start in starts(root) for control in follow(start)[0].controls}


def random_value(control, dice):
    if isinstance(control, Choice):
        return control.spell(dice.choice(control.options))
    if isinstance(control, Number):
        return str(dice.uniform(control.low, control.high))
    return dice.choice("01")


@pytest.fixture
def no_results(monkeypatch, tmp_path):
    """A closed scheduler computes nothing and keeps nobody waiting."""
    scheduler = Scheduler(Cache(tmp_path), workers=1)
    scheduler.close()
    monkeypatch.setattr(work, "shared_scheduler", lambda: scheduler)


@pytest.fixture
def short_results(monkeypatch, scheduler):
    def build(key, make, **_):
        with shortened(enough_tasks(visitor.current().path)):
            return work.Progress(scheduler.finish(make), [], 0)

    monkeypatch.setattr(work, "build", build)
    monkeypatch.setattr(work, "shared_scheduler", lambda: scheduler)


@pytest.mark.usefixtures("no_results")
@pytest.mark.parametrize("path", LESSONS)
def test_a_lesson_takes_random_and_malformed_links(path):
    page, dice = page_at(path), random.Random(path)
    for start in starts(LESSONS[path]):
        controls = (LANG, PRESENT, *follow(start)[0].all_controls)
        branch = dict(parse_qsl(start.partition("?")[2]))
        if branches := follow(start)[0].branches:  # each branch has slides of its own
            branch[branches.chooser.id] = branches.chooser.default
        query = {each.id: random_value(each, dice) for each in controls} | branch
        who = go(page, query).session_state["visitor"]
        assert who.rejected == []
        for each in controls:
            assert who[each] == pytest.approx(each.parse(query[each.id])), each.id
        go(page, {each.id: dice.choice(MALFORMED) for each in controls} | branch | {"reveal": "1"})
        assert who.rejected


@pytest.mark.usefixtures("no_results")
@pytest.mark.parametrize("path", ["", "your-code", "your-data", "room"])
def test_the_other_pages_take_random_and_malformed_links(path, monkeypatch):
    monkeypatch.setattr(ContextProxy, "cookies", {identity.COOKIE: "s" * 22})
    page, dice = page_at(path), random.Random(path)
    for _ in range(5):
        go(page, {name: dice.choice(MALFORMED) for name in (LANG.id, PRESENT.id, CODE.id, "?")})
    code = ROOMS.lead("teacher", Leader("tab", is_presenting=False)).code
    try:
        go(page, {CODE.id: code, LANG.id: "en", PRESENT.id: random_value(PRESENT, dice)})
        for lang in "zh", "en":
            for name in LANGUAGES:
                page.session_state[f"header-menu-{name}-False"] = True
                page.session_state[f"header-menu-{name}-True"] = True
            assert not page.run().button_group[0].set_value(lang).run().exception
        assert len(ROOMS.find(code).seats) == (path == "room")
    finally:
        ROOMS.close("teacher")


def test_any_spelling_means_an_allowed_value_or_none_and_its_own_means_that_value():
    for control in set().union(*map(controls_of, LESSONS.values())):
        for value in {control.parse(str(spelled)) for spelled in MALFORMED} - {None}:
            if isinstance(control, Number):
                assert control.low <= value <= control.high
            else:
                assert value in getattr(control, "options", (True, False))
        for value in getattr(control, "options", ends(control)):
            assert control.parse(control.spell(value)) == value


def move_to_both_ends(page, link, wanted):
    """Move the widget of each wanted control, and return the controls that the page had."""
    lesson, settings = follow(link)
    controls = {each.id: each for each in (LANG, *lesson.all_controls)}
    query = {name: each.spell(settings[each]) for name, each in controls.items()} | {"reveal": "1"}
    shown = {name_of(key): controls[key.split("-")[1]] for key in widgets(go(page, query))}
    for name, control in shown.items():
        for value in ends(control) - {settings[control]} if control in wanted else ():
            if name not in map(name_of, widgets(page)):  # the last move took it away
                go(page, query)
            (widget,) = (each for key, each in widgets(page).items() if name_of(key) == name)
            assert not widget.set_value(value).run().exception, (name, value)
            who = page.session_state["visitor"]
            assert who[control] == value
            who.change({control: settings[control]})  # one at a time, as other tests compute them
    return set(shown.values())


@pytest.mark.usefixtures("short_results")
@pytest.mark.parametrize("path", mostly_verified(LESSONS, *CORE))
def test_a_lessons_widgets_move_to_both_ends(path):
    page, left = page_at(path), controls_of(LESSONS[path]) - {RUN, STRUCTURE}
    left = {control for control in left if control.has_widget}
    for start in starts(LESSONS[path]):
        start += "splits=1" * (path == "split")  # its slider comes with the first split
        if left.intersection(follow(start)[0].controls):
            left -= move_to_both_ends(page, start, left)
    assert not left  # the next test has the other two


@pytest.mark.usefixtures("short_results")
@pytest.mark.verify
def test_the_widgets_inside_a_topic_move_to_both_ends():
    page, left = page_at("nested-cv"), {RUN, STRUCTURE}
    for topic in TOPIC.options:
        left -= move_to_both_ends(page, f"nested-cv?topic={topic}", left)
    assert not left


def test_the_widgets_for_a_table_move_to_both_ends(monkeypatch):
    def still_auditing(*_):
        raise NotReady("auditing", Job(Queue(), 0, lambda: True))

    monkeypatch.setattr(Job, "call", lambda _, function, *args: function(*args))
    monkeypatch.setattr(Upload, "audit", still_auditing)
    monkeypatch.setattr("pages.audit.steps.FIRST_WAIT_SECONDS", 60)
    page = go(page_at("your-data"), {})
    page.button[0].click().run()
    names = [each.key.split("-")[1] for each in (*page.selectbox, *page.number_input)]
    assert {"encoding", "header", "target", "time", "metric"} <= set(names)
    for name in reversed(names):  # an early answer can take a later question away
        for end in -1, 0:
            (widget,) = (each for key, each in widgets(page).items() if key.split("-")[1] == name)
            if widget.type == "selectbox":
                widget.set_value(range(len(widget.options))[end])
            else:
                widget.set_value(LARGEST_NUMBER if end else int(widget.min))
            assert not page.run().exception, (name, end)
    for columns in page.multiselect[0].options, []:
        assert not page.multiselect[0].set_value(columns).run().exception


def tasks_asked_for(scheduler, link):
    """Counts every task of a study, but waits only for the first ones."""
    (lesson, settings), asked = follow(link), set()
    with shortened(lambda study: asked.update(study.tasks) or enough_tasks(lesson.path)):
        scheduler.finish(lambda fetch: lesson.view(settings, "en", fetch))
    return len(asked)


def with_everything_turned_up(start):
    """Every number at its highest and every switch on, at once."""
    for control in follow(start)[0].controls:
        if not isinstance(control.default, str):
            start += f"&{control.id}={control.spell(max(ends(control)))}"
    return start


@pytest.mark.verify
@pytest.mark.parametrize("path", LESSONS)
def test_no_link_asks_for_unbounded_work(scheduler, path):
    links = {*links_at_both_ends(LESSONS[path])}
    links |= set(map(with_everything_turned_up, starts(LESSONS[path])))
    for link in links:
        assert tasks_asked_for(scheduler, link) <= MOST_TASKS, link


@pytest.mark.usefixtures("no_results")
def test_the_slow_tutorial_is_bounded_too():
    lesson, settings = follow("nested-cv?topic=tutorial&run=1")
    lesson.view(settings, "en", fetch := Fetch(work.shared_scheduler().result))
    assert 0 < len(fetch.results) <= MOST_TASKS
