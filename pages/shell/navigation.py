"""The pages and their addresses, and the steps of one run."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st

from core.runtime.cache import default_folder, folder_fault
from lessons.courses.definition import Course
from lessons.kit.controls import LANG
from lessons.kit.lesson import Lesson
from lessons.kit.text import common_words
from lessons.practice.audit import PATH as AUDIT_PATH
from lessons.practice.check import PATH as CHECK_PATH
from pages import check, home, lesson, room
from pages.audit import page as audit
from pages.audit.jobs import shared_queue
from pages.audit.memory import shared_memory
from pages.presenting import clicker, keys, slides
from pages.room import leading, presenter, student
from pages.room.news import await_news as await_news
from pages.room.register import Register
from pages.room.rooms import Stage
from pages.room.shared import ROOMS
from pages.streamlit_internals import came_by_history

from . import course, identity, menu, recall, tab, visitor, warming
from .workers import shared_scheduler


@dataclass(frozen=True)
class Page:
    render: Callable[[], None]
    controls_at: visitor.ControlsAt = lambda _: ()
    keys: Callable[[], Mapping[str, Callable[[], None]]] = dict  # what each key does now
    topic: Callable[[], tuple[Lesson | None, Stage]] = lambda: (None, "telling")  # for a room
    is_slide: bool = False  # in the presenter view


def _lesson_page(root: Lesson) -> Page:
    return Page(
        partial(lesson.render, root),
        lambda s: root.branch(s).all_controls,
        partial(lesson.key_actions, root),
        partial(lesson.topic, root),
        is_slide=True,
    )


@cache
def pages_of(served: Course) -> dict[str, Page]:
    """Every page, by its path, whether or not the course teaches it."""
    return {
        menu.HOME: Page(home.render),
        room.PATH: Page(student.render, lambda _: (room.CODE,)),
        AUDIT_PATH: Page(audit.render, lambda _: (clicker.PLAIN_SLIDE,), is_slide=True),
        CHECK_PATH: Page(check.render, lambda _: (clicker.PLAIN_SLIDE,), is_slide=True),
        **{path: _lesson_page(each) for path, each in served.lessons.items()},
    }


def run() -> None:
    """Take in what the visitor did, then show the outcome in the address bar and on the page."""
    who, their_tab, pages = visitor.current(), tab.current(), pages_of(course.current())
    link = st.query_params.to_dict()
    follows_link = who.path is None or came_by_history()
    if follows_link and (lang := LANG.parse(link.get(LANG.id, ""))):
        who.change({LANG: lang})  # ahead of the rest, because the menu needs it
    chosen = menu.draw({path: page.render for path, page in pages.items()}, who.lang)
    path, page = chosen.url_path, pages[chosen.url_path]
    if follows_link or path != who.path:
        who.arrive(path, link, page.controls_at)
        _recall(who)
        their_tab.arrive(path, who.link_to(path, page.controls_at))
    _check_in(path)
    lang = who.lang
    their_tab.answer_presses(partial(_act_on, page))
    _recall(who)  # again, since a press may have opened another branch
    if who.lang != lang:  # the browser has recalled it, and the menu is already drawn
        st.rerun()

    their_tab.show_address(who.link_to(path, page.controls_at), is_passing=who.take_passing())
    their_tab.needs = tab.Needs(keys=list(_page_keys(page)))
    unseen = st.container(key="unseen")  # first, so that it has the same place on every page
    connect = partial(their_tab.connect, unseen, who, _address_of(their_tab.destination))
    try:
        _draw(page, chosen)
    except Exception:
        connect()  # or the menu's links would wait for an answer for ever
        raise
    connect()


def _recall(who: visitor.Visitor) -> None:
    if root := course.current().lessons.get(who.path or ""):
        recall.settle_guess(root, who)
        recall.note_place(root, who)


def _check_in(path: str | None) -> None:
    """A presenter who looks at the students' page is a student there."""
    if path != room.PATH and (identity.lasting() or visitor.current().is_heard):
        leading.check_in()


def _draw(page: Page, chosen: st.Page) -> None:
    is_closing = clicker.is_closing()
    presenter.bring_along(*((None, "over") if is_closing else page.topic()))
    with st.container(key="room-state"):
        if chosen.url_path != room.PATH:
            presenter.attend()
    if is_closing:
        slides.closing()
    else:
        chosen.run()


def _page_keys(page: Page) -> keys.Actions:
    is_slide = page.is_slide and visitor.current().is_presenting
    return keys.actions_of(keys.page_groups()) if is_slide else {}


def _act_on(page: Page, press: str) -> None:
    who, pages = visitor.current(), pages_of(course.current())
    if press.startswith("/"):
        link = urlsplit(press)
        linked = link.path.rpartition("/")[2]
        linked = linked if linked in pages else menu.HOME
        who.read_link(linked, dict(parse_qsl(link.query)), pages[linked].controls_at)
        tab.current().turn_to(linked)
    elif press.startswith("{"):
        recall.hear(who, press)
        _recall(who)
        _check_in(who.path)
    elif action := _page_keys(page).get(press) or (
        not clicker.is_closing() and page.keys().get(press)
    ):
        action()
        _recall(who)
        presenter.bring_along(*page.topic())  # at once, or a quick reveal and reset would go unseen


def _address_of(path: str | None) -> str | None:
    if path is None:
        return None
    query = visitor.current().link_to(path, pages_of(course.current())[path].controls_at)
    return f"./{path}?{urlencode(query)}"


def prepare() -> None:
    """Runs once, before the first page."""
    folder = default_folder()
    if fault := folder_fault(folder):
        print(f"splitlab: {fault} Until then, every start computes them anew.", file=sys.stderr)
    ROOMS.resume(Register(folder / f"rooms-{st.get_option('server.port')}.json"))


def start_work() -> None:
    warming.run()


def stop_work() -> None:
    shared_memory().close()
    shared_queue().close()
    shared_scheduler().close()


def apologise(_: Exception) -> bool:
    """Stands in for a traceback, which goes to the server's log."""
    st.error(common_words(visitor.current().lang)("failed"))
    return True
