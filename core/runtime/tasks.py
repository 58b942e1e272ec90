"""Work in small pieces: the unit that is cached, shared and sent to a worker."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, TypeVar

TaskResult = TypeVar("TaskResult")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Task:
    """A call to a pure function. The arguments' `repr` must say all about them."""

    function: Callable[..., Any]
    args: tuple[Hashable, ...]

    def run(self) -> Any:
        return self.function(*self.args)

    def __str__(self) -> str:
        return f"{self.function.__module__}.{self.function.__qualname__}{self.args!r}"

    @property
    def pieces(self) -> Sequence["Task"]:
        """What goes to the workers."""
        return (self,)

    def assemble(self, results: list[Any]) -> Any:
        """The result, from those of the pieces."""
        return results[0]


@dataclass(frozen=True)
class SlowTask(Task):
    """One that would keep a worker for too long. Its `args` are tasks, which `function` joins."""

    args: tuple[Task, ...]

    def run(self) -> Any:
        return self.assemble([piece.run() for piece in self.args])

    @property
    def pieces(self) -> Sequence[Task]:
        return self.args

    def assemble(self, results: list[Any]) -> Any:
        return self.function(results)


@dataclass(frozen=True)
class Study(Generic[Result]):
    """Tasks, and how to join their results. Any leading whole number of steps joins too."""

    tasks: tuple[Task, ...]
    join: Callable[[list[Any]], Result]
    step: int = 1  # tasks that only make sense together


def study(
    function: Callable[..., TaskResult],
    calls: Iterable[tuple[Hashable, ...]],
    join: Callable[[list[TaskResult]], Result],
) -> Study[Result]:
    return Study(tuple(Task(function, args) for args in calls), join)


def single(function: Callable[..., Result], *args: Hashable) -> Study[Result]:
    return study(function, [args], lambda results: results[0])


def as_one_task(pieces: Study[Any]) -> Task:
    """A study as a task of a larger one. With a single piece, joining must change nothing."""
    return SlowTask(pieces.join, pieces.tasks) if len(pieces.tasks) > 1 else pieces.tasks[0]


def together(studies: Mapping[str, Study[Any]], join: Callable[..., Result]) -> Study[Result]:
    """Studies of equal length as one, whose `join` takes each study's result by its name.

    They advance a task of each at a time, so a partial result covers the same seeds in all.
    """
    rounds = zip(*(each.tasks for each in studies.values()), strict=True)

    def join_all(results: list[Any]) -> Result:
        own = {name: results[turn :: len(studies)] for turn, name in enumerate(studies)}
        return join(**{name: each.join(own[name]) for name, each in studies.items()})

    return Study(tuple(chain.from_iterable(rounds)), join_all, step=len(studies))


def chunks(seeds: Sequence[int], size: int) -> list[tuple[int, ...]]:
    return [tuple(seeds[start : start + size]) for start in range(0, len(seeds), size)]
