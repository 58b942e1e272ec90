"""How a lesson asks for results without waiting for them."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any, TypeVar

from .cache import MISSING
from .tasks import Study, Task

Result = TypeVar("Result")


class Pending(Exception):
    """The result is not ready yet."""


class Fetch:
    """Hands a lesson the results that exist, and notes the tasks that are still to do.

    `look_up` gives a task's result, or MISSING. It is asked once for each task, so everything that
    is built from one `Fetch` sees the same results.
    """

    def __init__(self, look_up: Callable[[Task], Any]) -> None:
        self._look_up = look_up
        self.results: dict[Task, Any] = {}  # of every task that was asked for

    @property
    def missing(self) -> list[Task]:
        """In the order that they were asked for, which is the order they are computed in."""
        return [task for task, result in self.results.items() if result is MISSING]

    def __call__(self, study: Study[Result]) -> Result:
        """The whole result. Raises Pending until then."""
        return self.partial(study, at_least=len(study.tasks))

    def partial(self, study: Study[Result], at_least: int = 1) -> Result:
        """The result of the leading steps that are done. Raises Pending while too few are."""
        for task in study.tasks:
            if task not in self.results:
                self.results[task] = self._look_up(task)
        asked = (self.results[task] for task in study.tasks)
        results = list(takewhile(lambda result: result is not MISSING, asked))
        steps = len(results) // study.step
        if steps < at_least and len(results) < len(study.tasks):
            raise Pending
        return study.join(results[: steps * study.step])

    def if_ready(self, study: Study[Result]) -> Result | None:
        return self.if_started(study, at_least=len(study.tasks))

    def if_started(self, study: Study[Result], at_least: int = 1) -> Result | None:
        try:
            return self.partial(study, at_least)
        except Pending:
            return None
