"""One visitor's settings and answers. They are held here and nowhere else.

A click and a key call `change`; a link, a reload and Back call `arrive`. The widgets and the
address bar only show what is here.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st

from lessons.kit.answers import EDITIONS, Answers
from lessons.kit.controls import LANG, PRESENT, Control, Settings, Value, Values
from lessons.kit.memory import Memory
from lessons.kit.steps import Slide, as_query

from . import course, language

# The controls that a page has at some settings. Those of a branch depend on which one is chosen.
ControlsAt = Callable[[Settings], Sequence[Control[Any]]]

_ON_EVERY_PAGE: tuple[Control[Any], ...] = (LANG, PRESENT)


class Visitor:
    def __init__(self, lang: str) -> None:
        self.memory = Memory(Answers(random.randrange(EDITIONS)))
        self.is_heard = False  # whether the browser has said what it has stored
        self.can_store = True
        self.first_link: Mapping[str, str] = {}
        self.from_link: set[Control[Any]] = set()  # whose values a link gave, and no click
        self.after_guess: dict[str, Values] = {}  # by lesson: where another's link was to lead
        self.trying: dict[str, str] = {}  # the option last chosen, by problem's key
        self.path: str | None = None  # None until the first page
        self.rejected: list[str] = []  # ids whose value in the link was no good
        self.pointed_at: set[Control[Any]] = set()  # by the link, so not to be folded away
        self._is_passing: bool | None = None  # of the changes not yet shown; None without any
        self._shared = Settings({LANG: lang})
        self._by_page: dict[str | None, Settings] = {}

    @property
    def settings(self) -> Settings:
        """Those of the present page. Each page has its own, and keeps them when it is left."""
        return self.settings_of(self.path)

    @property
    def answers(self) -> Answers:
        return self.memory.answers

    @property
    def lang(self) -> str:
        return self[LANG]

    @property
    def is_presenting(self) -> bool:
        return self[PRESENT]

    def __getitem__(self, control: Control[Value]) -> Value:
        return self._holder(control, self.path)[control]

    def settings_of(self, path: str | None) -> Settings:
        if path not in self._by_page:
            self._by_page[path] = course.current().start(path or "")
        return self._by_page[path]

    def change(self, values: Mapping[Control[Any], Any], *, on: str | None = None) -> None:
        """`on` is the path of another page than the present one."""
        if values and on in (None, self.path):
            self._is_passing = False
        for control, value in values.items():
            self._holder(control, on or self.path)[control] = value
        self.from_link -= values.keys()
        if values.keys() != {LANG}:
            self.rejected = []

    @contextmanager
    def in_passing(self) -> Iterator[None]:
        """Changes made here get no step of history, unless one that does is shown with them."""
        is_alone = self._is_passing is not False
        yield
        self._is_passing = is_alone

    def take_passing(self) -> bool:
        """Whether all the changes since the last call were made in passing."""
        is_passing, self._is_passing = self._is_passing, None
        return bool(is_passing)

    def answer(self, key: str, option: str) -> None:
        """What a presenter clicks is the class's answer, so it is not kept."""
        self.trying[key] = option
        if not self.is_presenting:
            self.memory = replace(self.memory, answers=self.answers.adding(key, option))

    def remember(self, memory: Memory) -> None:
        if memory.restarts != self.memory.restarts:
            self.trying.clear()
            self._by_page.clear()
        self.memory = memory

    def arrive(self, path: str, link: Mapping[str, str], controls_at: ControlsAt) -> None:
        if self.path is None:
            self.first_link = link
        self.path = path
        self.read_link(path, link, controls_at)

    def read_link(self, path: str, link: Mapping[str, str], controls_at: ControlsAt) -> None:
        """Give a page the values that a link names. The others stay as they were left.

        The exception is the slide: a link that names any value, but no slide, leaves the steps.
        """
        own = [each for each in controls_at(Settings()) if not isinstance(each, Slide)]
        self._read(path, link, own)  # first, in case it chooses a branch
        controls = controls_at(self.settings_of(path))
        for slide in (each for each in controls if isinstance(each, Slide) and link):
            self.change(slide.from_link(link), on=path)
        self._read(path, link, (*_ON_EVERY_PAGE, *controls))

    def link_to(self, path: str, controls_at: ControlsAt) -> dict[str, str]:
        controls = (*_ON_EVERY_PAGE, *controls_at(self.settings_of(path)))
        return as_query({each: self._holder(each, path)[each] for each in controls})

    def _read(self, path: str, link: Mapping[str, str], controls: Sequence[Control[Any]]) -> None:
        parsed = {each: each.parse(link[each.id]) for each in controls if each.id in link}
        start = course.current().start(path)
        # A language that we do not have leaves the visitor with their own.
        defaults = {each: start[each] for each in parsed} | {LANG: self.lang}
        for each, new in parsed.items():
            self._holder(each, path)[each] = defaults[each] if new is None else new
        self.from_link |= parsed.keys()
        self.rejected = [each.id for each, new in parsed.items() if new is None]
        # Our own addresses name every control, this one too, so there a default points at nothing.
        names_all = PRESENT.id in link
        self.pointed_at = {
            each for each, new in parsed.items() if not (names_all and new == start[each])
        }

    def _holder(self, control: Control[Any], path: str | None) -> Settings:
        return self._shared if control in _ON_EVERY_PAGE else self.settings_of(path)


def current() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor(language.of_browser())
    visitor: Visitor = st.session_state["visitor"]
    return visitor
