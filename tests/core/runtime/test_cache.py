import os
import shutil
import time

import pytest

from core.runtime.cache import MISSING, Cache
from core.runtime.tasks import Task

TASK = Task(pow, (2, 5))


def test_a_result_outlives_a_restart(tmp_path):
    Cache(tmp_path).put(TASK, 32)
    assert Cache(tmp_path).get(TASK) == 32
    assert Cache(tmp_path).get(Task(pow, (2, 6))) is MISSING


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-3], lambda b: b"", lambda b: b.replace(b"right", b"wrong")]
)
def test_a_damaged_entry_is_a_miss(tmp_path, damage):
    Cache(tmp_path).put(TASK, "right")
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert Cache(tmp_path).get(TASK) is MISSING


def test_an_unwritable_folder_means_memory_only(tmp_path):
    (tmp_path / "file").touch()  # no user, not even root, can make a folder under a file
    cache = Cache(tmp_path / "file" / "cache")
    cache.put(TASK, 32)
    assert cache.get(TASK) == 32


def test_the_folder_can_be_deleted_at_any_time(tmp_path):
    cache = Cache(tmp_path / "cache")
    cache.put(Task(pow, (1, 1)), 1)
    shutil.rmtree(tmp_path / "cache")
    cache.put(TASK, 32)
    assert Cache(tmp_path / "cache").get(TASK) == 32


def test_memory_and_disk_are_bounded_and_other_files_are_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    cache = Cache(tmp_path, memory_bytes=100_000, disk_bytes=200_000)
    tasks = [Task(bytes, (number,)) for number in range(60)]
    for task in tasks:
        cache.put(task, bytes(10_000))
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000
    assert cache.get(tasks[0]) is MISSING
    assert cache.get(tasks[-1]) == bytes(10_000)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_an_entry_that_cannot_be_deleted_does_not_stop_the_pruning(tmp_path):
    (tmp_path / "stuck.splitlab").mkdir()  # not even root can unlink a folder
    cache = Cache(tmp_path, disk_bytes=200_000)
    for number in range(60):
        cache.put(Task(bytes, (number,)), bytes(10_000))
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000


def test_other_code_never_gets_an_old_result(tmp_path, monkeypatch):
    Cache(tmp_path).put(TASK, 32)
    monkeypatch.setattr("core.runtime.cache.fingerprint", lambda module: "edited")
    assert Cache(tmp_path).get(TASK) is MISSING


def test_the_disk_gives_up_the_least_recently_used_entry_first(tmp_path):
    tasks = [Task(bytes, (number,)) for number in range(4)]
    for age, task in zip((30, 20, 10), tasks, strict=False):
        before = set(tmp_path.iterdir())
        Cache(tmp_path).put(task, bytes(100_000))
        (entry,) = set(tmp_path.iterdir()) - before
        os.utime(entry, (time.time() - age,) * 2)
    with_room_for_three = Cache(tmp_path, disk_bytes=400_000)
    with_room_for_three.get(tasks[0])
    with_room_for_three.put(tasks[3], bytes(100_000))
    assert [task for task in tasks if Cache(tmp_path).get(task) is MISSING] == [tasks[1]]


def test_memory_gives_up_the_least_recently_used_entry_first(tmp_path):
    tasks = [Task(bytes, (number,)) for number in range(4)]
    cache = Cache(tmp_path / "cache", memory_bytes=400_000)
    for task in tasks:
        cache.put(task, bytes(100_000))
        cache.get(tasks[0])
    shutil.rmtree(tmp_path / "cache")
    assert [task for task in tasks if cache.get(task) is MISSING] == [tasks[1]]
