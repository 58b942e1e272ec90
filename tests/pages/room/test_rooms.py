import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from pages.room import rooms as module
from pages.room.register import Register
from pages.room.rooms import IDLE_SECONDS, Leader, Rooms, tidy_code

TAB = Leader("tab", is_presenting=True)


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def rooms(clock):
    return Rooms(lambda: clock.now, max_rooms=2, max_students=3)


@pytest.fixture
def code(rooms):
    """A room that is asking about folds, where one student has voted."""
    code = rooms.lead("teacher", TAB).code
    rooms.move("teacher", "folds", "asking")
    rooms.join(code, "first")
    rooms.vote(code, "first", "folds", "a")
    return code


def tally(rooms, code, topic="folds"):
    return rooms.find(code).poll(topic).tallies[-1]


def test_a_vote_can_change_until_the_reveal_and_counts_once(rooms, code):
    rooms.join(code, "first")
    rooms.vote(code, "first", "folds", "b")
    rooms.show("teacher", "folds", "votes")
    rooms.vote(code, "first", "folds", "c")
    assert tally(rooms, code) == {"b": 1}
    assert rooms.find(code).seats == {"first": 1}


def test_late_votes_are_dropped_and_earlier_ones_wait_for_the_way_back(rooms, code):
    rooms.move("teacher", "folds", "telling")
    rooms.vote(code, "first", "folds", "b")
    rooms.move("teacher", "leakage", "asking")
    rooms.vote(code, "first", "folds", "c")
    assert (tally(rooms, code), tally(rooms, code, "leakage")) == ({"a": 1}, {})


@pytest.mark.parametrize("showing", ["votes", "nothing"])
def test_the_first_vote_stands_when_the_question_comes_back(rooms, code, showing):
    rooms.show("teacher", "folds", showing)
    rooms.move("teacher", "folds", "telling")
    rooms.move("teacher", "folds", "asking")
    rooms.show("teacher", "folds", "nothing")
    rooms.vote(code, "first", "folds", "b")
    assert tally(rooms, code) == {"a": 1}


def test_a_rehearsal_or_a_glance_at_another_lesson_does_not_end_the_vote(rooms):
    code = rooms.lead("teacher", TAB).code
    for stage in "asking", "telling", "asking":
        rooms.move("teacher", "folds", stage)
    rooms.join(code, "first")
    rooms.move("teacher", "leakage", "telling")
    for topic in "folds", "leakage":
        rooms.move("teacher", topic, "asking")
        assert rooms.find(code).takes_votes


def test_votes_that_are_shown_before_there_are_any_do_not_end_the_voting(rooms, code):
    rooms.move("teacher", "leakage", "asking")
    rooms.show("teacher", "leakage", "votes")
    rooms.vote(code, "first", "leakage", "b")
    assert tally(rooms, code, "leakage") == {"b": 1}
    assert rooms.find(code).poll("leakage").showing == "nothing"


def test_a_second_vote_is_kept_beside_the_first_and_there_is_no_third(rooms, code):
    rooms.ask_again("teacher", "folds")  # too early
    for option in "b", "c":
        rooms.show("teacher", "folds", "votes")
        rooms.ask_again("teacher", "folds")
        rooms.vote(code, "first", "folds", option)
    assert rooms.find(code).poll("folds").tallies == [{"a": 1}, {"b": 1}]


def test_after_a_restart_only_its_presenter_can_reopen_a_room(clock, tmp_path):
    def start():
        rooms = Rooms(lambda: clock.now)
        rooms.resume(Register(tmp_path / "rooms.json"))
        return rooms

    before = start()
    code, closed = before.lead("teacher", TAB).code, before.lead("other", TAB).code
    before.close("other")
    stored = (tmp_path / "rooms.json").read_text()
    assert "teacher" not in stored

    after = start()
    assert after.find(closed) is None
    for name in "student", code, stored.split('"')[1]:
        assert after.lead(name, TAB).code != code
    assert after.find(code).leader is None
    assert after.lead("teacher", TAB) == after.find(code)
    assert after.find(code).leader == TAB

    clock.now = IDLE_SECONDS
    assert start().find(code) is None
    (tmp_path / "rooms.json").write_text(stored[:20])
    assert start().presented_by("teacher") is None


def test_clearing_reopens_the_vote_and_keeps_the_seats(rooms, code):
    rooms.show("teacher", "folds", "scores")
    rooms.clear("teacher", "folds")
    assert tally(rooms, code) == {}
    rooms.vote(code, "first", "folds", "b")
    rooms.clear("teacher", "leakage")
    assert tally(rooms, code) == {"b": 1}
    rooms.clear_all("teacher")
    assert tally(rooms, code) == {}


def test_neither_a_seat_nor_the_code_gives_control(rooms, code):
    before = rooms.find(code)
    for name in "first", code, "":
        rooms.show(name, "folds", "votes")
        rooms.move(name, "leakage", "asking")
        rooms.ask_again(name, "folds")
        rooms.clear(name, "folds")
        rooms.clear_all(name)
        rooms.close(name)
    assert rooms.find(code) == before


def test_students_hear_only_of_the_presenters_real_changes(rooms, code):
    before = rooms.find(code)
    rooms.move("teacher", "folds", "asking")
    assert rooms.find(code) == before
    rooms.join(code, "second")
    rooms.vote(code, "second", "folds", "a")
    assert (rooms.find(code).moves, rooms.find(code).changes) == (before.moves, before.changes + 2)
    rooms.show("teacher", "folds", "votes")
    assert rooms.find(code).moves == before.moves + 1


def test_rooms_are_bounded_in_size_and_number(rooms, code):
    for student in "second", "third", "fourth":
        rooms.join(code, student)
        rooms.vote(code, student, "folds", "a")
    assert rooms.find(code).seats == {"first": 1, "second": 2, "third": 3}
    assert tally(rooms, code) == {"a": 3}
    assert rooms.lead("another", TAB)
    assert rooms.lead("one too many", TAB) is None
    assert rooms.lead("teacher", TAB).code == code
    rooms.close("teacher")
    assert rooms.join(code, "first") is None
    assert rooms.lead("one too many", TAB)


def test_only_the_presenter_keeps_a_room_alive(rooms, code, clock):
    clock.now = IDLE_SECONDS - 1
    rooms.move("teacher", "leakage", "asking")
    clock.now += IDLE_SECONDS - 1
    assert rooms.join(code, "second")
    clock.now += 1
    assert rooms.presented_by("teacher") is None
    assert rooms.find(code) is None
    assert rooms.lead("teacher", TAB).seats == {}


def test_codes_are_unique_and_forgive_case_and_spaces(monkeypatch):
    monkeypatch.setattr(module, "CODE_LETTERS", "BC")
    rooms = Rooms()
    codes = {rooms.lead(str(number), TAB).code for number in range(16)}
    assert len(codes) == 16
    assert tidy_code(" bc cb ") in codes


def test_no_seat_or_vote_is_lost_between_threads():
    rooms = Rooms()
    code = rooms.lead("teacher", TAB).code
    rooms.move("teacher", "folds", "asking")

    def attend(student):
        rooms.join(code, student)
        rooms.vote(code, student, "folds", "a")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(attend, map(str, range(400))))
    finally:
        sys.setswitchinterval(interval)
    assert sorted(rooms.find(code).seats.values()) == list(range(1, 401))
    assert tally(rooms, code) == {"a": 400}
