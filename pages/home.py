"""What this is, the course, and how far the visitor has come."""

import streamlit as st

from lessons import home
from lessons.courses.definition import Course, words
from lessons.kit import hand_in
from lessons.kit.text import Words, common_words

from .render.blocks import draw
from .render.inputs import button
from .render.text import text
from .room import PATH as ROOM
from .shell import course, frame, menu, recall, tab, visitor, warming


def render() -> None:
    who, served = visitor.current(), course.current()
    title = served.title(who.lang)
    t = words(who.lang) if title else common_words(who.lang)
    with st.container(key="hero"):
        pitch, picture = st.columns([5, 6], gap="large", vertical_alignment="center")
        with pitch:
            frame.begin(title or t("home.headline"), t, is_plain=bool(title))
            text(t("home.line"), "lead")
            _way_in(served, t)
        with picture:
            draw([home.splitting(t.lang)], t)
    with st.container(key="answers"):
        if who.answers.chosen or who.memory.places:
            _answers(served, t)
    _restoring(t)
    parts = {
        name: {path: served.page_words(path, t.lang) for path in part}
        for name, part in served.parts.items()
    }
    with st.container(key="course"):
        draw([home.course_cards(parts, served.taught, t, served.note)], t)
        st.page_link(menu.page(ROOM))
    _readiness(t)


def _way_in(served: Course, t: Words) -> None:
    answers, order = visitor.current().answers, served.order
    checked = {lesson.path for lesson in served.taught if answers.has_all(lesson.problem_keys)}
    done = checked | set(visitor.current().memory.done).intersection(order)
    # A page with nothing to answer is never ticked, so it is not counted, and it waits until last.
    unmarked = {lesson.path for lesson in served.taught if not lesson.problem_keys}
    counted = set(next(iter(served.parts.values()))) - unmarked
    left = sorted((path for path in order if path not in done), key=unmarked.__contains__)
    following = menu.page(left[0] if done and left else order[0])
    label = t("home.resume", title=following.title) if done else t("home.start")
    with st.container(key="start", width="content"):
        st.page_link(following, label=label + " →")
    progress = t("home.progress", done=len(done & counted), total=len(counted))
    text(progress if done else _length(served, t), "note")


def _length(served: Course, t: Words) -> str:
    if not served.titles:
        return t("home.time", minutes=home.minutes(served.taught_parts["core"]))
    key = "home.timed_length" if served.total_minutes else "home.length"
    return t(key, count=len(served.order), minutes=served.total_minutes)


def _readiness(t: Words) -> None:
    """One quiet line, which follows the warm-up in tenths."""
    shown = warming.status.tenths
    with st.container(key="readiness"):
        text(
            t(warming.status.ending) if shown == 10 else t("warm_up.status", share=shown / 10),
            "note",
        )
    if shown < 10:
        tab.current().needs.news.append(lambda: warming.status.tenths != shown)


def _answers(served: Course, t: Words) -> None:
    who = visitor.current()
    st.header(t("answers.heading"), anchor=False)
    draw([home.course_report(served.taught, who.answers.edition, t.lang)], t)
    text(t("hand_in.label"), "body")
    st.code(hand_in.code_of(who.memory), language=None, wrap_lines=True)
    text(t("answers.stored"), "note")
    with st.expander(t("answers.clear"), type="compact"):
        text(t("answers.clear_warning"), "body")
        button(t("answers.clear_confirm"), "clear-answers", _start_again)


def _start_again() -> None:
    who = visitor.current()
    who.remember(who.memory.cleared())
    st.session_state.pop("restoring", None)


def _restoring(t: Words) -> None:
    def restore() -> None:
        who = visitor.current()
        memory = hand_in.restored(who.memory, st.session_state["pasted-code"])
        st.session_state["restoring"] = "restored" if memory else "damaged"
        if memory:
            who.remember(memory)
            recall.put_back(who)

    with st.container(key="restore"), st.expander(t("hand_in.restore"), type="compact"):
        with st.form("restore-form", border=False):
            st.text_area(t("hand_in.paste"), key="pasted-code", height=68)
            st.form_submit_button(t("hand_in.submit"), on_click=restore)
        if outcome := st.session_state.get("restoring"):
            text(t(f"hand_in.{outcome}"), "notice")
