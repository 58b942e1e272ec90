"""Each side of the server's limits in docs/teachers.md and docs/audit.md.

The numbers are literals, so that changing one in the source fails here.
"""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from starlette.datastructures import Headers
from starlette.responses import Response

from lessons.luck.folds.lesson import LESSON
from pages.audit import jobs
from pages.audit.memory import Memory
from pages.room.rooms import Leader, Rooms
from pages.shell.identity import IdentityMiddleware

MB = 2**20
TAB = Leader("tab", is_presenting=True)


def slot_of(size):
    """Its visitor stays connected."""
    return Mock(size=size, is_present=lambda: True)


def test_a_server_has_fifty_rooms_with_codes_of_four_letters():
    rooms = Rooms()
    *opened, refused = (rooms.lead(str(presenter), TAB) for presenter in range(51))
    assert [room and len(room.code) for room in opened] == [4] * 50
    assert refused is None


def test_a_room_seats_500_students():
    rooms = Rooms()
    code = rooms.lead("teacher", TAB).code
    for student in range(501):
        rooms.join(code, str(student))
    assert len(rooms.find(code).seats) == 500


@pytest.mark.parametrize(("seconds", "is_open"), [(4 * 3600 - 1, True), (4 * 3600, False)])
def test_a_room_ends_four_hours_after_the_last_change(seconds, is_open):
    now = 0
    rooms = Rooms(lambda: now)
    code = rooms.lead("teacher", TAB).code
    now = seconds
    assert bool(rooms.find(code)) == is_open


@pytest.mark.parametrize(
    ("size", "seconds", "is_freed"),
    [(MB + 1, 30 * 60, False), (MB + 1, 30 * 60 + 1, True), (MB, 30 * 60 + 1, False)],
)
def test_an_upload_of_over_one_megabyte_is_freed_after_thirty_idle_minutes(size, seconds, is_freed):
    now, slot = 0, slot_of(size)
    memory = Memory(120, lambda: now)
    memory.admit(slot)
    now = seconds
    memory.sweep()
    assert slot.lose.called == is_freed


@pytest.mark.parametrize(
    ("held", "size", "is_let_in"),
    [
        (400 * MB, 100 * MB, True),
        (400 * MB, 100 * MB + 1, False),
        (500 * MB, MB, True),
        (500 * MB, MB + 1, False),
    ],
)
def test_uploads_share_500_megabytes_and_one_megabyte_is_always_let_in(held, size, is_let_in):
    memory = Memory(120)
    assert memory.admit(slot_of(held))
    assert memory.admit(slot_of(size)) == is_let_in


@pytest.mark.parametrize(("megabytes", "seconds"), [(1, 30), (19, 570), (20, 600), (21, 600)])
def test_a_file_waits_thirty_seconds_a_megabyte_up_to_ten_minutes(megabytes, seconds, monkeypatch):
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: 0))
    assert jobs.place_for(megabytes * MB) == seconds


def test_the_questions_come_in_24_editions():
    first, *later = (LESSON.exercises(edition, "en") for edition in range(25))
    assert [each == first for each in later] == [False] * 23 + [True]


def test_a_browsers_name_lasts_a_year():
    send, page = AsyncMock(), {"type": "http", "headers": [(b"accept", b"text/html")]}
    asyncio.run(IdentityMiddleware(Response())(page, AsyncMock(), send))
    cookie = Headers(scope=send.call_args_list[0].args[0])["set-cookie"]
    assert f"Max-Age={365 * 24 * 3600};" in cookie
