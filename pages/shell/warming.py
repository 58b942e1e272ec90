"""Runs the warm-up beside the server, and says how far it has come."""

from contextlib import suppress
from dataclasses import dataclass

from core.runtime.fetch import Pending
from lessons import warm_up
from lessons.kit.text import common_words

from . import course
from .workers import shared_cache, shared_scheduler


@dataclass
class Status:
    done: int = 0
    failed: int = 0
    total: int = 1  # until the warm-up has begun and counted

    @property
    def tenths(self) -> int:
        return 10 * self.done // self.total if self.total else 10

    @property
    def ending(self) -> str:
        """The key of the text that says how it ended."""
        if self.failed:
            return "warm_up.failed"
        return "warm_up.not_kept" if shared_cache().fault else "warm_up.over"


status = Status()


def run() -> None:
    t, served = common_words("en"), course.current()
    states, in_core = warm_up.states(served), len(warm_up.core_states(served))
    status.total = len(states)
    print(t("warm_up.begun"), flush=True)
    with suppress(Pending):  # the server is stopping
        for has_succeeded in warm_up.warming(shared_scheduler(), states):
            status.done += 1
            status.failed += not has_succeeded
            if status.done == in_core and "core" in served.parts and not status.failed:
                print(t("warm_up.core"), flush=True)
        print(t(status.ending), flush=True)
