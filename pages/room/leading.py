"""Which of the presenter's tabs the room follows.

The one that opened the room leads it. Another takes over if it is told to, if it enters the
presenter view while the leader is not in it, or if the leader has gone, as after a reload.
"""

import time
from dataclasses import dataclass

import streamlit as st

from lessons.kit.lesson import Lesson
from pages.shell import identity, tab, visitor
from pages.streamlit_internals import is_connected

from .rooms import Leader, Room
from .shared import ROOMS

RELOAD_SECONDS = 5.0  # another tab waits this long for a leader that may only be reloading


@dataclass
class _History:
    is_new: bool = True
    has_led: bool = False
    was_presenting: bool = False
    leader_seen: float = 0.0  # when another tab was last known to lead


def own_room() -> Room[Lesson] | None:
    """This browser's room, whichever tab leads it."""
    return ROOMS.presented_by(identity.current())


def led_room() -> Room[Lesson] | None:
    room = own_room()
    return room if room and room.leader and room.leader.session == tab.current().session else None


def interrupted_room() -> Room[Lesson] | None:
    """This browser's room, if the server has restarted and it is not open again yet."""
    room = own_room()
    return room if room and room.leader is None else None


def lead() -> None:
    """Open or reopen the room, or take it over from another tab."""
    ROOMS.lead(identity.current(), Leader(tab.current().session, visitor.current().is_presenting))


def check_in() -> None:
    """Take the lead if it falls to this tab. Every run begins with this."""
    history = _history()
    if led_room() or _is_my_turn():
        lead()
        history.has_led = True
    history.is_new, history.was_presenting = False, visitor.current().is_presenting
    tab.current().leads_class = bool((room := led_room()) and room.seats)


def await_turn() -> None:
    """Draw the page again if the lead falls to this tab later."""
    if _is_in_line():
        tab.current().needs.news.append(lambda: _is_my_turn() or not own_room())


def _is_my_turn() -> bool:
    history, room = _history(), own_room()
    if room is None or room.leader is None:
        return False
    if is_connected(room.leader.session):
        history.leader_seen = time.monotonic()
        begins = visitor.current().is_presenting and not history.was_presenting
        return begins and not room.leader.is_presenting
    has_waited = time.monotonic() > history.leader_seen + RELOAD_SECONDS
    return history.is_new or (has_waited and _is_in_line())


def _is_in_line() -> bool:
    return _history().has_led or visitor.current().is_presenting


def _history() -> _History:
    history: _History = st.session_state.setdefault("leading", _History())
    return history
