"""The server's one scheduler. This imports little, so that its workers can start early."""

import threading

from cachetools import cached

from core.runtime.cache import Cache, default_folder
from core.runtime.scheduler import Scheduler


@cached({}, condition=threading.Condition())
def shared_cache() -> Cache:
    return Cache(default_folder())


@cached({}, condition=threading.Condition())
def shared_scheduler() -> Scheduler:
    return Scheduler(shared_cache())
