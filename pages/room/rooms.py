"""Live rooms: a presenter, the students who joined, and their votes."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from .polls import Poll, Showing
from .register import Register, Registration, digest

Topic = TypeVar("Topic", bound=Hashable)
# The question, the steps before its answer is shown, any slide after that, and the closing slide.
Stage = Literal["asking", "telling", "settled", "over"]

# No digits and no vowels: nothing looks like something else, and no code spells a word.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 4
MAX_ROOMS = 50
MAX_STUDENTS = 500
IDLE_SECONDS = 4 * 3600


class Leader(NamedTuple):
    """The one tab of the presenter's browser that the phones follow."""

    session: str
    is_presenting: bool


@dataclass(frozen=True)
class Room(Generic[Topic]):
    """A room at one moment. It never changes, so any thread may read it."""

    code: str
    leader: Leader | None = None  # None from a restart until the presenter reopens the room
    topic: Topic | None = None
    stage: Stage = "telling"
    seats: Mapping[str, int] = field(default_factory=dict)  # student to number, from 1
    polls: Mapping[Topic, Poll] = field(default_factory=dict)  # of the topics that were asked about
    moves: int = 0  # counts the presenter's changes, which are all that a student has to hear of
    changes: int = 0  # counts the students' too

    def poll(self, topic: Topic) -> Poll:
        return self.polls.get(topic, Poll())

    @property
    def takes_votes(self) -> bool:
        return self.stage == "asking" and self.topic is not None and self.poll(self.topic).is_open


class Rooms(Generic[Topic]):
    """A code lets a student join and vote. All else takes the presenter's secret name."""

    def __init__(
        self,
        clock: Callable[[], float] = time.time,  # a monotonic clock stops while a laptop sleeps
        max_rooms: int = MAX_ROOMS,
        max_students: int = MAX_STUDENTS,
    ) -> None:
        self._clock, self._max_rooms, self._max_students = clock, max_rooms, max_students
        self._lock = threading.RLock()
        self._rooms: dict[str, Room[Topic]] = {}  # by code
        self._entries: dict[str, Registration] = {}  # by the digest of the presenter's name
        self._ended: deque[str] = deque(maxlen=max_rooms)  # the latest codes
        self._register: Register | None = None

    def resume(self, register: Register) -> None:
        """Hold the codes that were open before a restart, and note the open ones from now on."""
        with self._lock:
            self._register, self._entries = register, register.read()
            self._rooms = {entry.code: Room(entry.code) for entry in self._entries.values()}

    def lead(self, presenter: str, leader: Leader) -> Room[Topic] | None:
        """Open or reopen the presenter's one room, led by this tab. None if there are too many."""
        with self._lock:
            if not self.presented_by(presenter) and len(self._rooms) < self._max_rooms:
                while (code := _new_code()) in self._rooms:
                    pass
                self._rooms[code] = Room(code)
                self._keep_alive(presenter, code)
            self._steer(presenter, lambda _: {"leader": leader})
            return self.presented_by(presenter)

    def close(self, presenter: str) -> None:
        with self._lock:
            self._remove(digest(presenter))

    def find(self, code: str) -> Room[Topic] | None:
        with self._lock:
            now = self._clock()
            for owner in [name for name, entry in self._entries.items() if entry.deadline <= now]:
                self._remove(owner)
            return self._rooms.get(code)

    def has_ended(self, code: str) -> bool:
        with self._lock:
            return code in self._ended

    def presented_by(self, presenter: str) -> Room[Topic] | None:
        with self._lock:
            entry = self._entries.get(digest(presenter))
            return self.find(entry.code) if entry else None

    def move(self, presenter: str, topic: Topic | None, stage: Stage) -> None:
        """Once a class has seen the answer its vote stands, even if the question comes back."""

        def moved(room: Room[Topic]) -> dict[str, Any]:
            polls = dict(room.polls)
            if topic is not None and stage == "asking":
                polls.setdefault(topic, Poll())
            elif topic is not None and topic in polls and room.seats:
                polls[topic] = polls[topic].closed()
            return {"topic": topic, "stage": stage, "polls": polls}

        self._steer(presenter, moved)

    def show(self, presenter: str, topic: Topic, showing: Showing) -> None:
        self._change_poll(presenter, topic, lambda poll: poll.shown(showing))

    def ask_again(self, presenter: str, topic: Topic) -> None:
        self._change_poll(presenter, topic, Poll.asked_again)

    def clear(self, presenter: str, topic: Topic) -> None:
        """Forget the votes on one topic, and let the class vote anew."""
        self._change_poll(presenter, topic, lambda _: Poll())

    def clear_all(self, presenter: str) -> None:
        self._steer(presenter, lambda _: {"polls": {}})

    def join(self, code: str, student: str) -> Room[Topic] | None:
        """The room, in which the student has a seat unless it is full."""
        with self._lock:
            room = self.find(code)
            if room and student not in room.seats and len(room.seats) < self._max_students:
                return self._store(room, seats={**room.seats, student: len(room.seats) + 1})
            return room

    def vote(self, code: str, student: str, topic: Topic, option: str) -> None:
        """Replaces the student's earlier vote. One that comes too late is dropped."""
        with self._lock:
            room = self.find(code)
            if room and student in room.seats and room.topic == topic and room.takes_votes:
                poll = room.poll(topic).with_vote(student, option)
                self._store(room, polls={**room.polls, topic: poll})

    def _change_poll(self, presenter: str, topic: Topic, change: Callable[[Poll], Poll]) -> None:
        self._steer(
            presenter, lambda room: {"polls": {**room.polls, topic: change(room.poll(topic))}}
        )

    def _steer(self, presenter: str, change: Callable[[Room[Topic]], dict[str, Any]]) -> None:
        """Only this keeps a room alive, so that a forgotten phone cannot."""
        with self._lock:
            room = self.presented_by(presenter)
            if room and (changed := replace(room, **change(room))) != room:
                self._store(changed, moves=room.moves + 1)
                self._keep_alive(presenter, room.code)

    def _store(self, room: Room[Topic], **fields: Any) -> Room[Topic]:
        self._rooms[room.code] = replace(room, changes=room.changes + 1, **fields)
        return self._rooms[room.code]

    def _keep_alive(self, presenter: str, code: str) -> None:
        self._entries[digest(presenter)] = Registration(code, self._clock() + IDLE_SECONDS)
        self._note_entries()

    def _remove(self, owner: str) -> None:
        if entry := self._entries.pop(owner, None):
            del self._rooms[entry.code]
            self._ended.append(entry.code)
            self._note_entries()

    def _note_entries(self) -> None:
        if self._register:
            self._register.write(self._entries)


def tidy_code(typed: str) -> str:
    return "".join(typed.split()).upper()


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
