"""A learner's way through the steps: Back, Next, and the short cut to "Try it yourself"."""

from functools import partial

import streamlit as st

from lessons.kit.lesson import Lesson
from lessons.kit.steps import TRY
from lessons.kit.text import Words

from .render.inputs import button
from .render.text import text
from .shell import visitor


def draw(lesson: Lesson, t: Words) -> None:
    who = visitor.current()
    number = int(who[lesson.slide])
    is_last, skip = number == len(lesson.steps), partial(who.change, lesson.slide.to(TRY))
    with st.container(key="step-bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        button(t("steps.back"), "step-back", partial(_move, lesson, -1), disabled=number == 1)
        text(place(lesson, t), "place")
        onward = f"{t('sections.see')} →" if is_last else t("steps.next")
        with st.container(key="step-skip", width="content"):
            if not is_last:
                button(t("sections.see"), "step-try", skip, type="tertiary")
        button(onward, "step-next", partial(_move, lesson, 1), type="primary")


def way_back(lesson: Lesson, t: Words) -> None:
    """Beside the title of "Try it yourself"."""
    who = visitor.current()
    if not lesson.step(who.settings):
        again = partial(who.change, lesson.slide.to("1"))
        button(t("steps.again"), "steps-again", again, type="tertiary")


def place(lesson: Lesson, t: Words) -> str:
    return t("steps.place", number=visitor.current()[lesson.slide], count=len(lesson.steps))


def _move(lesson: Lesson, by: int) -> None:
    """From the step that the visitor is at by now, which quick clicks may have changed."""
    who, order = visitor.current(), [*lesson.numbered_steps, TRY]
    if lesson.step(who.settings):
        who.change(lesson.slide.to(order[max(order.index(who[lesson.slide]) + by, 0)]))
