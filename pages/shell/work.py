"""Gets a page its results without ever blocking it for long."""

import math
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import streamlit as st
from cachetools import LRUCache

from core.runtime.fetch import Fetch
from core.runtime.scheduler import Priority
from core.runtime.tasks import Task
from lessons.kit.text import Words

from . import tab, visitor
from .pace import Pace
from .workers import shared_scheduler

Built = TypeVar("Built")

FIRST_WAIT_SECONDS = 0.25  # quick work appears whole, with no flash of a progress bar

_finished: LRUCache[Hashable, Any] = LRUCache(256)
_turns: WeakValueDictionary[Hashable, AbstractContextManager[bool]] = WeakValueDictionary()
_lock = threading.Lock()  # guards both


@dataclass(frozen=True)
class Progress(Generic[Built]):
    built: Built
    missing: list[Task]
    total: int
    key: Hashable = None


def build(key: Hashable, make: Callable[[Fetch], Built], *, wait: bool = True) -> Progress[Built]:
    """What `make` can build by now. The rest is queued; a finished build is kept under `key`."""
    scheduler = shared_scheduler()
    progress = _build_once(key, make, Fetch(scheduler.result))
    _want(missing := progress.missing)
    if wait and missing and scheduler.wait(missing, FIRST_WAIT_SECONDS) < len(missing):
        return build(key, make, wait=False)
    return progress


def _build_once(key: Hashable, make: Callable[[Fetch], Built], fetch: Fetch) -> Progress[Built]:
    """A class opens a page all at once, so the others wait for the first and take its build."""
    with _lock:
        turn = _turns.setdefault(key, threading.Lock())
    with turn:
        with _lock:
            done = _finished.get(key)
        if done is not None:
            return Progress(done, [], 0)
        built = make(fetch)
        if not (missing := fetch.missing):
            with _lock:
                _finished[key] = built
    return Progress(built, missing, len(fetch.results), key)


def progress_bar(share: float, label: str) -> None:
    with st.container(key="progress"):
        st.progress(share, label)


def follow(progress: Progress[Any], t: Words, *, quietly: bool = False) -> None:
    """Keep asking for the missing tasks, and redraw the page as they arrive."""
    scheduler, missing = shared_scheduler(), progress.missing
    if not missing:
        return

    def has_news() -> bool:
        _want(missing)
        return all(map(scheduler.has_ended, missing if quietly else missing[:1]))

    tab.current().needs.news.append(has_news)
    if not quietly:
        done = progress.total - len(missing)
        working = t("working", done=done, total=progress.total)
        progress_bar(done / progress.total, _with_time_left(working, progress, t))


def _want(tasks: list[Task]) -> None:
    """A whole class is watching the tab that leads a room, so its work goes first."""
    priority = Priority.PRESENTER if tab.current().leads_class else Priority.VISITOR
    shared_scheduler().want(id(visitor.current()), tasks, priority)


def _with_time_left(working: str, progress: Progress[Any], t: Words) -> str:
    key, pace = st.session_state.get("pace", (None, Pace()))
    if key != progress.key:
        pace = Pace()
    st.session_state["pace"] = progress.key, pace
    seconds = pace.seconds_left(time.monotonic(), len(progress.missing))
    if seconds is None:
        return working
    if seconds > 90:
        return t("time_left.minutes", working=working, minutes=round(seconds / 60))
    return t("time_left.seconds", working=working, seconds=5 * math.ceil(seconds / 5))
