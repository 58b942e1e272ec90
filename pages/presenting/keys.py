"""The presenter's keyboard, and the bar that lists it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from lessons.kit import slides
from lessons.kit.blocks import Action, Block, Controls, walk
from lessons.kit.controls import PRESENT, Choice, Control, Number, Switch, Values
from lessons.kit.lesson import Lesson
from lessons.kit.markup import render
from lessons.kit.steps import TRY
from lessons.kit.text import Words, common_words
from pages.shell import course, tab, visitor

from . import clicker

Actions = Mapping[str, Callable[[], None]]  # by the browser's name for the key

_ACTION_KEYS = "ASD"
_ARROW_KEYS = (("↑ ↓", "", "keys.first_control"), ("⇧ ↑ ↓", "Shift+", "keys.second_control"))


@dataclass(frozen=True)
class KeyGroup:
    """Keys that the bar explains together."""

    shown: str
    label: str
    actions: Actions
    button: str = ""  # the key that a click on the bar presses, if it can be clicked


def page_groups() -> list[KeyGroup]:
    """The keys of every slide. They need no result, so they work even if a page has failed."""
    who, served = visitor.current(), course.current()
    t, path, turn = common_words(who.lang), who.path or "", tab.current().turn_to
    before, after = served.neighbours(path)[0], served.next_slide(path)
    left: Actions = {"ArrowLeft": partial(turn, before)} if before else {}
    right: Actions = {"ArrowRight": partial(turn, after) if after else clicker.close}
    if path not in served.order:  # it was opened by a link, and does not end the course
        right = {}
    if clicker.is_closing():
        left, right = {"ArrowLeft": clicker.leave_closing}, {}
    steps = {"PageDown": clicker.forward, "PageUp": clicker.back}
    return [
        KeyGroup("Page Down", t("keys.step"), steps, "PageDown"),
        KeyGroup("←", t("keys.back"), left, "ArrowLeft"),
        KeyGroup("→", t("keys.next"), right, "ArrowRight"),
        KeyGroup("Esc", t("keys.leave"), {"Escape": _setting({PRESENT: False})}, "Escape"),
    ]


def lesson_groups(root: Lesson, see: Sequence[Block], t: Words) -> list[KeyGroup]:
    """What the other keys do at the present settings. `see` is what is on the projector."""
    who = visitor.current()
    lesson = root.branch(who.settings)
    guess, step = lesson.open_question(who.settings), lesson.step(who.settings)
    found = []
    if guess:
        reveal = _setting(slides.forward(root, who.settings) or {})
        found.append(KeyGroup("Space", t("keys.reveal"), {"Space": reveal}, "Space"))
    if step:
        found.append(KeyGroup("T", t("sections.see"), {"T": _setting(lesson.slide.to(TRY))}, "T"))
    found.append(KeyGroup("0", t("keys.reset"), {"0": _setting(slides.reset(lesson))}, "0"))
    if guess:
        options = [lesson.answering(who.settings, option) for option in guess.options]
        found.append(_numbered(t("keys.guess"), options))
    else:
        found += _control_keys(lesson, see, t)
    if chooser := root.branches and root.branches.chooser:
        following: Values = {chooser: chooser.step(who[chooser], 1)}
        found.append(KeyGroup("N", t("keys.branch"), {"N": _setting(following)}))
    return found


def actions_of(groups: Sequence[KeyGroup]) -> dict[str, Callable[[], None]]:
    return {key: action for group in groups for key, action in group.actions.items()}


def bar(shown: Sequence[KeyGroup]) -> None:
    with st.container(key="keys"):
        st.html(render("pages/presenting/key_bar.html", groups=shown))


def _control_keys(lesson: Lesson, see: Sequence[Block], t: Words) -> list[KeyGroup]:
    """A lesson's large controls keep their keys on every slide."""
    who, found = visitor.current(), []
    shown = [item for block in walk(see) if isinstance(block, Controls) for item in block.shown]
    large = [each for each in lesson.controls if each.is_large]
    items = [*large, *(item for item in shown if item not in large)]
    step = lesson.step(who.settings)

    def moving(control: Control[Any], value: Any) -> Values:
        is_in_view = step is None or control in shown or control in step.sets
        return {control: value} | ({} if is_in_view else lesson.slide.to(TRY))

    steppable = [item for item in items if isinstance(item, Choice | Number)]
    for (name, modifier, text), control in zip(_ARROW_KEYS, steppable, strict=False):
        arrows = {
            f"{modifier}Arrow{way}": _setting(moving(control, control.step(who[control], by)))
            for way, by in (("Up", 1), ("Down", -1))
        }
        found.append(KeyGroup(name, t(text), arrows))
    if switches := [item for item in items if isinstance(item, Switch)]:
        found.append(_numbered(t("keys.switches"), [moving(s, not who[s]) for s in switches]))
    actions = [item for item in items if isinstance(item, Action)]
    for key, action in zip(_ACTION_KEYS, actions, strict=False):
        found.append(KeyGroup(key, action.label, {key: _setting(action.changes)}))
    return found


def _numbered(label: str, changes: Sequence[Values]) -> KeyGroup:
    actions = {str(number): _setting(each) for number, each in enumerate(changes, start=1)}
    return KeyGroup(f"1–{len(changes)}" if len(changes) > 1 else "1", label, actions)


def _setting(values: Values) -> Callable[[], None]:
    return lambda: visitor.current().change({**clicker.to_lesson(), **values})
