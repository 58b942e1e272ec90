"""What each mistake costs in the leak catalogue."""

from contextlib import closing
from typing import NamedTuple

from core.runtime.cache import MISSING, Cache, default_folder
from core.runtime.fetch import Fetch
from core.runtime.tasks import Task

_SAME_NAME = (
    "no-test-set oversampling selection target-encoding test-tuning seed-picking best-score time"
)
LEAKS = {each: each for each in _SAME_NAME.split()}  # the catalogue's, by a finding's code
LEAKS |= {"target-in-features": "proxy", "preprocessing": "scaling"}


class Cost(NamedTuple):
    leaky: float  # in percent, as the catalogue prints it
    honest: float


def cost(leak: str, fetch: Fetch) -> Cost:
    from core.leaks.runs import leak_runs
    from lessons.kit.gaps import as_printed

    runs = fetch(leak_runs(leak))
    return Cost(as_printed(runs.mean("leaky")), as_printed(runs.mean("honest")))


def kept_cost(leak: str) -> Cost:
    """For the command. It is kept as two numbers, so that later runs need no scikit-learn."""
    cache, task = Cache(default_folder()), Task(_computed, (leak,))
    if (found := cache.get(task)) is MISSING:
        cache.put(task, found := task.run())
    return Cost(*found)


def _computed(leak: str) -> Cost:
    from core.runtime.scheduler import Scheduler

    with closing(Scheduler(Cache(default_folder()))) as scheduler:
        return scheduler.finish(lambda fetch: cost(leak, fetch))
