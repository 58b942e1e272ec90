"""The page on a student's phone."""

from functools import partial

import streamlit as st

from core.runtime.fetch import Fetch
from lessons.kit.blocks import Block, Blocks, Text, without_pictures
from lessons.kit.controls import Settings
from lessons.kit.guess import NO_GUESS, Guess
from lessons.kit.lesson import Lesson
from lessons.kit.sections import gather
from lessons.kit.text import Words
from pages.render.blocks import draw
from pages.render.inputs import button
from pages.render.text import text
from pages.shell import frame, identity, menu, visitor, work

from . import CODE, news
from .rooms import Room
from .shared import ROOMS, scores, words
from .tickets import has_tickets, ticket, tickets_near


def render() -> None:
    who, me, t = visitor.current(), identity.current(), words()
    code = who[CODE]
    # Without a lasting name, every reload would be a new student with a new vote.
    room = ROOMS.join(code, me) if identity.lasting() else None
    frame.begin(t("student.title", code=room.code) if room else t("title"), t)
    with st.container(key="room-student"):
        if not identity.lasting():
            if who.is_heard:
                text(t("join.cookies"), "notice")
        elif room is None and ROOMS.has_ended(code):
            text(t("student.closed"), "lead")
            st.page_link(menu.page(menu.HOME), label=t("student.study") + " →")
            _code_form(t, has_failed=False)
        elif room is None:
            _code_form(t, has_failed=bool(code))
        elif me not in room.seats:
            text(t("join.full"), "notice")
        else:
            news.watch(room, "moves")
            _seat(room, me, t)


def _code_form(t: Words, *, has_failed: bool) -> None:
    # Read from the widgets, with no callback, so it too takes the first click after a restart.
    with st.form("room-join", border=False):
        typed = st.text_input(t("join.field"), key="room-code", autocomplete="off")
        if st.form_submit_button(t("join.enter"), type="primary", width="stretch"):
            visitor.current().change({CODE: CODE.parse(typed)})
            st.rerun()
    if has_failed:
        text(t("join.unknown"), "notice")


def _seat(room: Room[Lesson], me: str, t: Words) -> None:
    lesson = room.topic
    if room.leader is None:
        text(t("student.restarted"), "notice")
    elif room.stage == "over":
        text(t("student.over"), "lead")
        st.page_link(menu.page(menu.HOME), label=t("student.study") + " →")
    elif lesson is None or lesson.guess is None or lesson not in room.polls:
        text(t("student.waiting"), "lead")
    else:
        _before_the_question(room, lesson, lesson.guess, me, t)
        _ballot(room, lesson, lesson.guess, me, t)


def _before_the_question(
    room: Room[Lesson], lesson: Lesson, guess: Guess, me: str, t: Words
) -> None:
    own = lesson.words(t.lang)
    with st.container():
        # Kept, since every phone redraws at each of the presenter's moves.
        scene = work.build((lesson, t.lang, "scene"), lambda _: without_pictures(guess.scene(own)))
        draw(scene.built, own)
        if prompt := guess.prompt:
            key = lesson, t.lang, "prompt"
            shown = work.build(key, lambda fetch: gather(prompt(lesson.start(), own, fetch), own))
            draw(shown.built, own)
            work.follow(shown, t, quietly=True)
        if has_tickets(lesson):
            # Sealed during the vote: neighbours who compare scores would see the answer.
            seed, is_sealed = room.seats[me], room.takes_votes and not room.poll(lesson).is_second
            near = None if is_sealed else scores(tickets_near(lesson, seed))
            draw(ticket(lesson, seed, near, t), t)


def _ballot(room: Room[Lesson], lesson: Lesson, guess: Guess, me: str, t: Words) -> None:
    question = guess.question(lesson.words(t.lang))
    poll = room.poll(lesson)
    chosen = poll.votes.get(me)
    text(question.text, "question")
    with st.container(key="options", gap="xsmall"):
        for option, label in question.options.items():
            button(
                t("student.yours", option=label) if option == chosen else label,
                f"vote-{lesson.path}-{lesson.scope}-{option}",
                partial(ROOMS.vote, room.code, me, lesson, option),
                type="primary" if option == chosen else "secondary",
                disabled=not room.takes_votes,
                width="stretch",
            )
    if room.stage == "settled":
        told = work.build(
            (lesson, t.lang, "told", chosen), partial(_verdict, lesson, guess, chosen, t.lang)
        )
        draw(told.built, t)
        work.follow(told, t, quietly=True)
        return
    asking = "again" if poll.is_second else "choose"
    state = "ended" if not room.takes_votes else "voted" if chosen else asking
    text(t(f"student.{state}"), "card")


def _verdict(
    lesson: Lesson, guess: Guess, chosen: str | None, lang: str, fetch: Fetch
) -> list[Block]:
    """The right answer, and the reply to this student's vote if it was another."""
    t = lesson.words(lang)

    def blocks() -> Blocks:
        s = Settings({guess.answer: chosen or NO_GUESS}).over(lesson.opening)
        answer, replies = guess.right_answer(t, fetch), list(guess.verdict(s, t, fetch))
        if not any(isinstance(each, Text) and each.style == "right" for each in replies):
            yield answer
        yield from replies

    return gather(blocks(), t)
