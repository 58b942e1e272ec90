"""A page asks for a result again at every run. These turn that into one job in the queue."""

from collections.abc import Callable, Hashable
from concurrent.futures import wait
from typing import Any, Generic

from lessons.kit.text import Words
from pages.shell import tab
from pages.shell.work import FIRST_WAIT_SECONDS, progress_bar

from .jobs import Job, Result, place_for, shared_queue


class NotReady(Exception):
    def __init__(self, step: str, job: Job[Any]) -> None:
        self.step = step
        self.job = job

    def follow(self, t: Words) -> None:
        """Show the job's progress, and redraw the page whenever that moves."""
        job = self.job

        def state() -> tuple[int, float]:
            return job.ahead(), job.share_done

        ahead, share = shown = state()
        progress_bar(share, t("work.queued", ahead=ahead) if ahead else t(f"work.{self.step}"))
        tab.current().needs.news.append(lambda: job.future.done() or state() != shown)


class Ticket:
    """A visitor's place in the queue, which they keep from one step to the next."""

    def __init__(self, size: Callable[[], int], is_present: Callable[[], bool]) -> None:
        self._size, self._is_present = size, is_present
        self._place: float | None = None

    def submit(self, work: Callable[[Job[Result]], Result]) -> Job[Result]:
        if self._place is None:
            self._place = place_for(self._size())
        return shared_queue().submit(work, self._place, self._is_present)

    def give_up(self) -> None:
        """Or an early visitor would go first with every later change."""
        self._place = None


class Step(Generic[Result]):
    """One step's job. Asking for other work cancels it."""

    def __init__(self, name: str, ticket: Ticket) -> None:
        self.name = name
        self.latest: Result | None = None  # to show while its successor is on the way
        self._ticket = ticket
        self._key: Hashable = None
        self._job: Job[Result] | None = None

    def result(self, key: Hashable, work: Callable[[Job[Result]], Result]) -> Result:
        job = self._job
        # The queue cancels the job of a visitor whose connection is lost, and they may be back.
        if job is None or key != self._key or job.future.cancelled():
            self.cancel()
            job = self._ticket.submit(work)
            self._key, self._job = key, job
            wait([job.future], FIRST_WAIT_SECONDS)
        future = job.future
        if not future.done() or future.cancelled():
            raise NotReady(self.name, job)
        if future.exception():
            self._ticket.give_up()
        self.latest = future.result()
        return self.latest

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def forget(self) -> None:
        self.cancel()
        self.latest = None
