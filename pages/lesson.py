"""The page of any lesson."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

import streamlit as st

from lessons.kit.blocks import Block, Controls, without_pictures
from lessons.kit.controls import PRESENT
from lessons.kit.guess import NO_GUESS, Guess
from lessons.kit.lesson import Lesson, View
from lessons.kit.steps import TRY, enlarged
from lessons.kit.text import Words

from . import step_bar
from .presenting import clicker, keys, slides
from .render.blocks import chart_tables, draw
from .render.inputs import button
from .render.text import prose, text
from .room import board, leading, presenter
from .room.rooms import Stage
from .shell import frame, share, tab, visitor, work

_PRESENTED_FONT = "18"  # of "Try it yourself", which has more to fit on a slide than a step has


def render(root: Lesson) -> None:
    who = visitor.current()
    lesson = root.branch(who.settings)
    t, guess = lesson.words(who.lang), lesson.open_question(who.settings)
    _top(root, lesson, t)
    if clicker.is_at_takeaway():
        slides.takeaway(lesson, t)
        _offer_keys(root, lesson, [], t)
        return

    # Built before the guess too, so that the models are fitted while the learner thinks.
    progress, step = _build(lesson, wait=not guess), lesson.step(who.settings)
    view = progress.built
    with st.container(key="lesson"):
        if guess:
            _ask(lesson, guess, view, t)
        elif step:
            _tell(lesson, view, t)
        else:
            _try(lesson, view, t)
    _offer_keys(root, lesson, view.see, t)
    if not who.is_presenting and not step:
        frame.end(root.path, t)
    work.follow(progress, t, quietly=bool(guess) and not view.prompt)


def topic(root: Lesson) -> tuple[Lesson, Stage]:
    """What a room's phones are to show."""
    settings = visitor.current().settings
    lesson = root.branch(settings)
    if lesson.open_question(settings):
        return lesson, "asking"
    so_far = lesson.steps[: int(settings[lesson.slide])] if lesson.step(settings) else None
    return lesson, "settled" if so_far is None or any(s.settles for s in so_far) else "telling"


def key_actions(root: Lesson) -> dict[str, Callable[[], None]]:
    """What each key does at the visitor's present settings, whether or not they are drawn yet."""
    who = visitor.current()
    lesson, groups = root.branch(who.settings), []
    if who.is_presenting:
        see = [] if clicker.is_at_takeaway() else _build(lesson, wait=False).built.see
        groups = keys.lesson_groups(root, see, lesson.words(who.lang))
    return keys.actions_of(groups) | board.key_actions(lesson)


def _offer_keys(root: Lesson, lesson: Lesson, see: Sequence[Block], t: Words) -> None:
    needs = tab.current().needs
    needs.keys += board.key_actions(lesson)
    if visitor.current().is_presenting:
        groups = keys.lesson_groups(root, see, t)
        needs.keys += keys.actions_of(groups)
        keys.bar([*keys.page_groups(), *groups])


def _build(lesson: Lesson, *, wait: bool) -> work.Progress[View]:
    who = visitor.current()
    settings = who.settings.only(lesson.all_controls)
    view = partial(lesson.view, settings, who.lang)
    return work.build((lesson, who.lang, settings.key()), view, wait=wait)


def _top(root: Lesson, lesson: Lesson, t: Words) -> None:
    who, room = visitor.current(), leading.led_room()
    top = frame.begin(t("title"), t, can_present=True, room_code=room.code if room else "")
    with top.beside_title:
        if lesson.step(who.settings) and who.is_presenting:
            text(step_bar.place(lesson, t), "place")
        elif lesson.steps and not (who.is_presenting or lesson.open_question(who.settings)):
            step_bar.way_back(lesson, t)
        if chooser := lesson.chooser:
            back = partial(who.change, {chooser: chooser.default, root.slide: TRY})
            button("← " + t("overview"), "overview", back, type="tertiary")
    if top.in_menu is None:
        return
    with top.in_menu:
        if not who.is_presenting:
            present = partial(who.change, {PRESENT: True})
            button(t("present"), "present", present, icon=":material/co_present:", width="stretch")
        share.section(root.link(who.settings, who.lang), t)
        presenter.section()


def _ask(lesson: Lesson, guess: Guess, view: View, t: Words) -> None:
    who, room = visitor.current(), leading.led_room()
    if who.is_presenting:  # a lesson that is reset begins again for the class, with no step done
        for key in lesson.problem_keys:
            who.trying.pop(key.partition("|")[0], None)
    with st.container(key="guess"):
        if view.scene:
            with st.container(key="scene"):
                draw(without_pictures(view.scene) if room else view.scene, t)
        text(t("sections.guess"), "eyebrow")
        draw(view.prompt, t)
        question = guess.question(t)
        prose(question.text, "question", t)
        if room:
            board.draw_board(room, lesson)
        else:
            with st.container(horizontal=True, key="options"):
                for option, label in question.options.items():
                    choose = partial(_choose, lesson, guess, option)
                    button(label, f"option-{option}", choose, width="stretch")
        if not who.is_presenting:
            skip = partial(_choose, lesson, guess, NO_GUESS)
            button(t("skip"), "skip", skip, type="tertiary")


def _choose(lesson: Lesson, guess: Guess, option: str) -> None:
    who = visitor.current()
    changes = {**lesson.answering(who.settings, option), **who.after_guess.pop(lesson.name, {})}
    if guess.key and option != NO_GUESS:
        who.answer(guess.key, option)
        with who.in_passing():  # or Back would lead to the same answered page
            who.change(changes)
    else:
        who.change(changes)


def _tell(lesson: Lesson, view: View, t: Words) -> None:
    controls = [block for block in view.see if isinstance(block, Controls)]
    with st.container(key="step"):
        draw([block for block in view.see if not isinstance(block, Controls)], t)
        # Side by side, or the verdict would be below a laptop's window.
        places = (
            st.columns([3, 5], vertical_alignment="center") if controls and view.verdict else ()
        )
        with places[0] if places else nullcontext():
            draw(controls, t)
        with places[1] if places else nullcontext(), st.container(key="verdict"):
            draw(view.verdict, t)
    if not visitor.current().is_presenting:
        step_bar.draw(lesson, t)


def _try(lesson: Lesson, view: View, t: Words) -> None:
    is_presenting = visitor.current().is_presenting
    with st.container(key="see"):
        with st.container(key="verdict"):
            draw(view.verdict, t)
        draw(enlarged(view.see, _PRESENTED_FONT) if is_presenting else view.see, t)
    if not is_presenting:
        _explain(view, t)
        _check(lesson, t)


def _explain(view: View, t: Words) -> None:
    chart_tables(view.see, "see", t)
    for section, blocks in ("why", view.why), ("do", view.do):
        if not blocks:
            continue
        with st.container(key=section):
            st.header(t(f"sections.{section}"), anchor=False)
            draw(blocks, t)
            chart_tables(blocks, section, t)


def _check(lesson: Lesson, t: Words) -> None:
    if lesson.checks:
        with st.container(key="check"):
            st.header(t("sections.check"), anchor=False)
            draw(lesson.exercises(visitor.current().answers.edition, t.lang), t)
