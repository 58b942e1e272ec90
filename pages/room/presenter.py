"""The presenter's menu and notices. Every action goes by who the browser is, never by the code."""

from functools import partial

import streamlit as st

from lessons.kit.lesson import Lesson
from lessons.kit.markup import render
from lessons.kit.text import Words
from pages.render.inputs import button, download_table
from pages.render.text import text
from pages.shell import identity, network, visitor

from . import CODE, PATH, counts, leading, news
from .rooms import Room, Stage
from .shared import ROOMS, words


def bring_along(topic: Lesson | None, stage: Stage) -> None:
    """Take the phones to what this tab shows, if it leads a room."""
    if leading.led_room():
        ROOMS.move(identity.current(), topic, stage)


def attend() -> None:
    """Listen for the room's news or, if the room does not follow this tab, say so."""
    t, room = words(), leading.own_room()
    if room is None:
        return
    if leading.led_room():
        news.watch(room, "changes")
        return
    leading.await_turn()
    if room.leader is None or visitor.current().is_presenting:
        with st.container(key="room-notice", horizontal=True, vertical_alignment="center"):
            _offer_to_lead(room, "notice", t)


def section() -> None:
    """The room's part of the header's menu."""
    t, room = words(), leading.own_room()
    fold = st.expander(t("menu.title"), room is not None, icon=":material/groups:", key="room-menu")
    with fold, st.container(key="room-panel"):
        if not network.reaches_others():
            text(t("menu.local"), "notice")
        if room is None:
            text(t("menu.about"), "body")
            button(t("menu.open"), "room-open", leading.lead, type="primary")
            if st.session_state["room-open"]:  # clicked, and still there is no room
                text(t("menu.busy"), "notice")
        elif not leading.led_room():
            _offer_to_lead(room, "menu", t)
        else:
            invitation(room, t)
            text(t("students", count=len(room.seats)), "body")
            _endings(room, t)


def invitation(room: Room[Lesson], t: Words) -> None:
    """The link names no language, so that each phone uses its own."""
    page = network.base_url() + PATH
    link = f"{page}?{CODE.id}={room.code}"
    picture = {"image": network.qr_code(link), "alt": t("projector.qr", code=room.code)}
    st.html(render("pages/room/invitation.html", code=room.code, link=link, page=page, **picture))


def _offer_to_lead(room: Room[Lesson], place: str, t: Words) -> None:
    state = "elsewhere" if room.leader else "restarted"
    text(t(f"{state}.notice", code=room.code), "body")
    has_key = state == "restarted" and visitor.current().is_presenting
    label = t(f"{state}.lead") + " `Page Down`" * has_key
    button(label, f"room-lead-{place}", leading.lead, type="primary")
    if room.leader is None:  # so it has no votes
        button(t("menu.close"), f"room-close-{place}", partial(ROOMS.close, identity.current()))
    elif place == "menu":
        _endings(room, t)


def _endings(room: Room[Lesson], t: Words) -> None:
    """The download, and the two buttons that discard votes. If there are any, those ask first."""
    me, votes, state = identity.current(), counts.table(room.polls, t), st.session_state
    endings = {"clear": partial(ROOMS.clear_all, me), "close": partial(ROOMS.close, me)}

    def ask(name: str) -> None:
        latest = leading.own_room()  # a vote may have come since this was drawn
        if latest and any(any(poll.rounds) for poll in latest.polls.values()):
            state["room-ending"] = name
        else:
            endings[name]()

    def confirm(name: str) -> None:
        state.pop("room-ending", None)
        endings[name]()

    if asked := state.get("room-ending"):
        text(t("menu.warning"), "notice")
    with st.container(horizontal=True, gap="xsmall"):
        download_table(t("menu.download"), votes, f"splitlab-votes-{room.code}.csv")
        if asked:
            button(t(f"menu.confirm.{asked}"), "room-confirm", partial(confirm, asked))
            button(t("menu.cancel"), "room-cancel", partial(state.pop, "room-ending", None))
        else:
            for name in endings:
                button(t(f"menu.{name}"), f"room-end-{name}", partial(ask, name))
