"""The question screen of the tab that leads a room: the options, the votes and the way in."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from lessons.kit.lesson import Lesson
from lessons.kit.markup import render
from lessons.kit.text import Words
from pages.render.blocks import draw
from pages.render.inputs import button
from pages.render.text import text
from pages.shell import identity, network, visitor

from . import figures, leading
from .polls import Showing
from .presenter import invitation
from .rooms import Room
from .shared import ROOMS, scores, words
from .tickets import class_scores, has_tickets, tickets

_KEY_TEXTS = {"V": "votes", "P": "scores", "R": "again", "X": "clear"}


def draw_board(room: Room[Lesson], lesson: Lesson) -> None:
    t, poll = words(), room.poll(lesson)
    with st.container(key="room-board"):
        with st.container(key="room-result", gap=None):
            _result(room, lesson, t)
        with st.container(key="room-keys", horizontal=True, vertical_alignment="center"):
            for key, action in key_actions(lesson).items():
                button(f"{t(f'projector.{_KEY_TEXTS[key]}')} `{key}`", f"room-key-{key}", action)
            count = "second_count" if poll.is_second else "count"
            said = t(f"projector.{count}", votes=len(poll.votes), students=len(room.seats))
            text(said if poll.is_open else t("projector.closed", count=said), "sentence")
        with st.container(key="room-door", gap=None):
            invitation(room, t)
            if not network.reaches_others():
                text(t("projector.local"), "note")


def key_actions(lesson: Lesson) -> dict[str, Callable[[], None]]:
    me, room = identity.current(), _asking_room(lesson)
    if room is None:
        return {}
    actions: dict[str, Callable[[], None]] = {"V": partial(ROOMS.show, me, lesson, "votes")}
    if has_tickets(lesson):
        actions["P"] = partial(ROOMS.show, me, lesson, "scores")
    if room.poll(lesson).can_ask_again:
        actions["R"] = partial(ROOMS.ask_again, me, lesson)
    return actions | {"X": partial(ROOMS.clear, me, lesson)}


def step(lesson: Lesson, by: int) -> bool:
    """Show the board's next result, or the one before. False if there is none."""
    room = _asking_room(lesson)
    if room is None or not room.seats:
        return False
    results: list[Showing] = ["nothing", "votes"]
    if has_tickets(lesson):
        results.append("scores")
    place = results.index(room.poll(lesson).showing) + by
    if has_result := 0 <= place < len(results):
        ROOMS.show(identity.current(), lesson, results[place])
    return has_result


def _asking_room(lesson: Lesson) -> Room[Lesson] | None:
    return leading.led_room() if lesson.open_question(visitor.current().settings) else None


def _result(room: Room[Lesson], lesson: Lesson, t: Words) -> None:
    poll, students = room.poll(lesson), len(room.seats)
    options = lesson.guess.question(lesson.words(t.lang)).options if lesson.guess else {}
    if poll.showing == "scores":
        everything = scores(tickets(lesson, students))
        draw(class_scores(lesson, students, everything, t), t)
    elif poll.showing == "votes":
        draw([figures.votes(options, poll.tallies, t)], t)
    else:
        st.html(render("pages/room/options.html", labels=options.values()))
