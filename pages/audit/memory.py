"""Limits how long uploads stay in the server's memory, and how much of it they take."""

import gc
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import cached

from pages.streamlit_internals import seconds_a_session_waits

from .jobs import shared_queue
from .slot import Slot

MOST_BYTES = 500 * 2**20
SMALL_BYTES = 2**20  # about what a session takes anyway, so never refused and never idle
IDLE_SECONDS = 30 * 60
SWEEP_SECONDS = 10


@dataclass
class _Visit:
    used: float  # when the page was last drawn
    seen: float  # when the visitor was last connected
    granted: int = 0  # bytes


class Memory:
    def __init__(self, away_seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._away_seconds, self._clock = away_seconds, clock
        self._visits: dict[Slot, _Visit] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._has_garbage = False

    def admit(self, slot: Slot) -> bool:
        """Note that the slot is in use. False if it has grown by more than there is room for."""
        now, size = self._clock(), slot.size
        with self._lock:
            visit = self._visits.setdefault(slot, _Visit(now, now))
            visit.used = visit.seen = now
            if size > max(visit.granted, SMALL_BYTES) and not self._make_room(slot):
                return False
            self._has_garbage |= visit.granted > max(size, SMALL_BYTES)
            visit.granted = size
            return True

    def sweep(self) -> bool:
        """Free the uploads of the absent and the idle. True if a large one has gone lately."""
        now = self._clock()
        with self._lock:
            for slot, visit in list(self._visits.items()):
                if slot.is_present():
                    visit.seen = now
                is_idle = now - visit.used > IDLE_SECONDS and slot.size > SMALL_BYTES
                if is_idle or now - visit.seen > self._away_seconds:
                    self._free(slot)
            has_garbage, self._has_garbage = self._has_garbage, False
        return has_garbage

    def sweep_until_closed(self) -> None:
        while not self._closed.wait(SWEEP_SECONDS):
            if self.sweep():
                gc.collect()  # an idle server would never get round to it
                shared_queue().release_memory()

    def close(self) -> None:
        self._closed.set()

    def _make_room(self, slot: Slot) -> bool:
        """A visitor who is alone always has room, since a file has limits of its own."""
        others = [each for each in self._visits if each is not slot and each.size > SMALL_BYTES]
        for absent in [each for each in others if not each.is_present()]:
            if slot.size + sum(each.size for each in others) > MOST_BYTES:
                self._free(absent)
        held = sum(each.size for each in others)
        return not held or slot.size + held <= MOST_BYTES

    def _free(self, slot: Slot) -> None:
        self._has_garbage |= slot.size > SMALL_BYTES
        del self._visits[slot]
        slot.drop_files()
        if slot.upload:
            slot.lose("upload_lost")


@cached({}, condition=threading.Condition())
def shared_memory() -> Memory:
    """An upload waits for its visitor for as long as Streamlit keeps their session."""
    memory = Memory(seconds_a_session_waits())
    threading.Thread(target=memory.sweep_until_closed, name="uploads", daemon=True).start()
    return memory
