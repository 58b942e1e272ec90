"""A lesson's takeaway, and the slide that closes the course."""

import re

import streamlit as st

from core.runtime.fetch import Fetch
from lessons.kit.blocks import Blocks
from lessons.kit.controls import LANG
from lessons.kit.lesson import Lesson
from lessons.kit.markup import render
from lessons.kit.sections import gather
from lessons.kit.text import Words, common_words
from pages.render.blocks import draw
from pages.render.text import text
from pages.room import presenter
from pages.shell import frame, network, visitor, work

from . import keys

_HABITS = ("luck", "leaks", "choices")
# Chinese texts put it after the bold, but here the bold sentence has a colour of its own.
_FULL_STOP = re.compile(r"\*\*([。？])$")


def takeaway(lesson: Lesson, t: Words) -> None:
    """It also gives the question's answer, which a reveal with no guess does not name."""

    def answer(fetch: Fetch) -> Blocks:
        if guess := lesson.guess:
            yield guess.right_answer(t, fetch)
            if guess.solution:
                yield from guess.solution(lesson.start(), t, fetch)

    progress = work.build((lesson, t.lang, "answer"), lambda fetch: gather(answer(fetch), t))
    with st.container(key="takeaway"):
        text(_FULL_STOP.sub(r"\1**", lesson.takeaway(t.lang)), "takeaway")
        with st.container(key="asked"):
            draw(progress.built, t)
    work.follow(progress, t)


def closing() -> None:
    t = common_words(visitor.current().lang)
    top = frame.begin(t("slides.closing"), t, can_present=True)
    if top.in_menu:
        with top.in_menu:
            presenter.section()
    home = network.base_url()
    link = f"{home}?{LANG.id}={t.lang}"
    with st.container(key="closing"):
        st.html(
            render(
                "pages/presenting/closing.html",
                t=t,
                habits=_HABITS,
                link=link,
                shown=home.removeprefix("http://").rstrip("/"),
                image=network.qr_code(link),
                is_local=not network.reaches_others(),
            )
        )
    keys.bar(keys.page_groups())
