"""Each side of the scheduler's and the cache's limits in docs/architecture.md.

The numbers are literals, so that changing one in the source fails here.
"""

import os
from unittest.mock import Mock

import pytest

from core.runtime.cache import MISSING, Cache
from core.runtime.scheduler import Scheduler
from core.runtime.tasks import Task
from core.runtime.usage import Usage

MB = 2**20


@pytest.mark.parametrize(("cores", "workers"), [(3, 3), (4, 4), (5, 4)])
def test_there_is_a_worker_for_each_core_up_to_four(cores, workers, tmp_path, monkeypatch):
    monkeypatch.setattr("core.runtime.scheduler.cpu_count", lambda: cores)
    monkeypatch.setattr("core.runtime.scheduler.Worker", worker := Mock())
    Scheduler(Cache(tmp_path)).close()
    assert worker.call_count == workers


@pytest.mark.parametrize(("tasks_left", "weight"), [(299, 1), (300, 1), (303, 1.01), (600, 2)])
def test_a_share_shrinks_in_proportion_past_three_seconds_of_work(tasks_left, weight, monkeypatch):
    usage, now = Usage(), 0
    monkeypatch.setattr("core.runtime.usage.monotonic", lambda: now)
    usage.begin("task", "visitor")
    now = 0.01
    usage.end("task")
    assert usage.weighted("visitor", tasks_left) == pytest.approx(weight * usage.seconds("visitor"))


@pytest.mark.parametrize(("megabytes", "is_kept"), [(63, True), (64, False)])
def test_memory_holds_64_megabytes_with_each_entrys_overhead(megabytes, is_kept, tmp_path):
    (tmp_path / "file").touch()  # a folder cannot be made under it, so only memory is used
    cache, result = Cache(tmp_path / "file" / "cache"), bytes(MB)
    tasks = [Task(bytes, (number,)) for number in range(megabytes)]
    for task in tasks:
        cache.put(task, result)
    assert (cache.get(tasks[0]) is not MISSING) == is_kept


@pytest.mark.parametrize(("spare", "is_kept"), [(MB // 10, True), (0, False)])
def test_the_disk_is_pruned_until_a_tenth_of_256_megabytes_is_free(spare, is_kept, tmp_path):
    old = tmp_path / "old.splitlab"
    old.touch()
    os.truncate(old, 256 * MB * 9 // 10 - spare)  # sparse, so nothing is written
    os.utime(old, (0, 0))
    Cache(tmp_path).put(Task(pow, (2, 5)), 32)
    assert old.exists() == is_kept
