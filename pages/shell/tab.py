"""The visitor's browser tab: its key presses, its address bar and its timer.

`tab.js` is the other end. Streamlit may drop or merge requests that come quickly, so the script
numbers the key presses and sends them again until we have answered them.
"""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import streamlit as st

from lessons.kit.markup import joined_scripts
from pages.streamlit_internals import DeltaGenerator, session_id

from .visitor import Visitor

POLL_SECONDS = 0.5
# Streamlit reruns a page after a lost connection only if it has a timer, so an idle one has too.
_IDLE_SECONDS = 24 * 3600
_SCRIPT = joined_scripts(Path(__file__).parent, "held", "memory", "tab")
_KEY = "tab"
_LOG = logging.getLogger(__name__)


@dataclass
class Needs:
    """What a page asks of the tab while it is drawn."""

    keys: list[str] = field(default_factory=list)  # that mean something now
    news: list[Callable[[], bool]] = field(default_factory=list)  # each says when to draw again
    scroll_to: str = ""  # the key of a fold that the link points into


class Tab:
    def __init__(self) -> None:
        self.session = session_id()
        self.needs = Needs()
        self.leads_class = False  # a room with students in it
        self.destination: str | None = None  # the page that a key or a link has asked for
        self._presses: deque[tuple[int, str]] = deque()
        self._received = self._answered = self._rewrites = 0
        self._path, self._address = "", dict[str, str]()

    def answer_presses(self, act: Callable[[str], None]) -> None:
        """Pass the presses to `act` in order. Those after a page turn wait for the new page.

        A press is a key's name or, for a click on a link, the address that it leads to from "/".
        What the browser has stored comes the same way, as JSON.
        """
        while self._presses and self.destination is None:
            number, press = self._presses[0]
            # A run that a newer request cuts short raises no Exception, and keeps its press.
            try:
                act(press)
            except Exception:
                _LOG.exception("The press %r failed.", press)
            self._presses.popleft()
            self._answered = number

    def arrive(self, path: str, address: dict[str, str]) -> None:
        """The script spells out a new page's address in place, so a link is one step of history."""
        self._path, self._address, self.destination = path, address, None
        self._rewrites += 1

    def turn_to(self, path: str) -> None:
        if path != self._path:
            self.destination = path

    def show_address(self, address: dict[str, str], *, is_passing: bool) -> None:
        """A change is a step of history, which Back undoes. A passing one is spelled out in place.

        Streamlit tells a new session the last address that it wrote itself, so only a step is sure
        to outlast a restart.
        """
        if is_passing:
            self._rewrites += 1
        elif address != self._address:
            st.query_params.from_dict(address)
        self._address = address

    def connect(self, place: DeltaGenerator, who: Visitor, go_to: str | None) -> None:
        """Tell the script where things stand. `go_to` is the destination's address."""
        data = {
            "path": self._path,
            "query": self._address,
            "rewrites": self._rewrites,
            "goTo": go_to,
            "answered": self._answered,
            "keys": self.needs.keys,
            "lang": who.lang,
            "scrollTo": self.needs.scroll_to,
            "memory": {"text": replace(who.memory, lang=who.lang).spell(), "isHeard": who.is_heard},
        }
        with place:
            script = st.components.v2.component("tab", js=_SCRIPT)
            sent = script(key=_KEY, data=data, on_presses_change=self._receive)
            # A rerun that came during a page turn would lead back to the page that is being left.
            _poll([] if go_to else self.needs.news)
        if self._queue(sent.presses):  # Streamlit had forgotten the script, and did not call back
            st.rerun()

    def _receive(self) -> None:
        self._queue(st.session_state.get(_KEY, {}).get("presses"))

    def _queue(self, presses: list[tuple[int, str]] | None) -> bool:
        """Whether any of them is new."""
        new = [(number, key) for number, key in presses or [] if number > self._received]
        self._presses += new
        self._received = max([self._received, *(number for number, _ in new)])
        return bool(new)


def current() -> Tab:
    tab: Tab = st.session_state.setdefault("browser-tab", Tab())
    return tab


def _poll(news: list[Callable[[], bool]]) -> None:
    """The app's only fragment. It draws nothing and never moves, so a late tick harms no page."""
    is_first_call = True

    @st.fragment(run_every=POLL_SECONDS if news else _IDLE_SECONDS)
    def tick() -> None:
        nonlocal is_first_call
        if not is_first_call and any(has_news() for has_news in news):
            st.rerun()
        is_first_call = False

    tick()
