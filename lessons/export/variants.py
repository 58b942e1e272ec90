"""Which states of the lessons the exported page holds, and so can show with no server.

Models are fitted for the openings, the steps, the presets, the large switches and the lessons'
links to each other. Any other choice is held if those results are enough to show it.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from core.runtime.cache import MISSING
from core.runtime.fetch import Fetch
from core.runtime.scheduler import Scheduler
from core.runtime.tasks import Task
from lessons.courses.definition import Course
from lessons.kit.blocks import Block, Figure, Text, walk
from lessons.kit.controls import Choice, Control, Settings, Switch
from lessons.kit.lesson import Lesson, View
from lessons.kit.sections import Section, gather
from lessons.kit.steps import END, TAKEAWAY, TRY, Slide

from .links import targets

Result = TypeVar("Result")
Values = dict[Control[Any], Any]


@dataclass(frozen=True)
class Variant:
    """What a section shows whenever the controls that it consulted have these values."""

    when: Values
    blocks: list[Block]


class ExportResults:
    """The results that a course's files are made from, and all that can be shown with them."""

    def __init__(self, course: Course, lang: str, scheduler: Scheduler) -> None:
        self.course, self.lang, self._scheduler = course, lang, scheduler
        self._results: dict[Task, Any] = {}
        self._computed: dict[Lesson, list[Settings]] = defaultdict(list)

    def compute(self, root: Lesson) -> None:
        """Fit the models for a lesson's planned states, and for the states that those link to."""
        for lesson in with_branches(root):
            for settings in _planned(root, lesson):
                blocks = walk(self.view(lesson, settings).blocks)
                self.follow("\n".join(each.markdown for each in blocks if isinstance(each, Text)))
            if lesson.guess:
                self._finish(lesson.guess.judge)

    def follow(self, markdown: str) -> None:
        """Fit the models for the states that this text links to."""
        for target in targets(markdown, self.course.taught):
            self.view(*target)

    def view(self, lesson: Lesson, s: Settings) -> View:
        """The whole view, whatever it costs."""
        self._computed[lesson].append(s)
        return self._finish(partial(lesson.view, s, self.lang))

    def sections(self, lesson: Lesson) -> dict[str, list[Variant]]:
        see = self._variants(lesson, lesson.on_screen)
        see += self._after_a_click(lesson, see)
        rest = {"why": lesson.why, "do": lesson.do, "verdict": lesson.verdict}
        if lesson.guess and lesson.guess.prompt:
            rest["prompt"] = lesson.guess.prompt
        return {"see": see} | {name: self._variants(lesson, rest[name], see) for name in rest}

    def _finish(self, build: Callable[[Fetch], Result]) -> Result:
        """Compute all that `build` fetches, and keep those results."""
        built, fetch = self._scheduler.finish(lambda fetch: (build(fetch), fetch))
        self._results |= fetch.results
        return built

    def _blocks_if_held(self, lesson: Lesson, section: Section, s: Settings) -> list[Block] | None:
        """The section at these settings, or None if it needs a result that was not computed."""
        fetch, t = Fetch(lambda task: self._results.get(task, MISSING)), lesson.words(self.lang)
        blocks = gather(section(s, t, fetch), t)
        return None if fetch.missing else blocks

    def _after_a_click(self, lesson: Lesson, see: Sequence[Variant]) -> list[Variant]:
        """What a click on a chart can lead to.

        The marks are many, so only from the opening and from where the steps lead.
        """
        answer, variants = lesson.guess and lesson.guess.answer, []
        origins = [_values(lesson, each) for each in (lesson.start(), *told(lesson))]
        for start in see:
            when = {each: value for each, value in start.when.items() if each is not answer}
            if not any(_covers([when], origin) for origin in origins):
                continue
            for change in _clicks(start.blocks):
                s = Settings(start.when | change).over(lesson.opening)
                blocks = self._blocks_if_held(lesson, lesson.on_screen, s)
                variants += [Variant(start.when | change, blocks)] if blocks else []
        return variants

    def _variants(
        self, lesson: Lesson, section: Section, within: Sequence[Variant] = ()
    ) -> list[Variant]:
        """All that the section can show with no more fitting.

        The search starts from the computed states and changes one consulted control at a time. If
        `within` is given, it keeps to the states that those variants cover.
        """
        variants: list[Variant] = []
        tried: list[Values] = []
        seen: set[tuple[Any, ...]] = set()
        queue = deque(_values(lesson, each) for each in self._computed[lesson])
        while queue:
            values = queue.popleft()
            if tuple(values.values()) in seen:
                continue
            seen.add(tuple(values.values()))
            is_outside = within and not _covers((each.when for each in within), values)
            if is_outside or _covers(tried, values):
                continue
            s = Settings(values)
            blocks = self._blocks_if_held(lesson, section, s)
            when = {control: values[control] for control in values if control in s.consulted}
            tried.append(when)
            if blocks is not None:
                variants.append(Variant(when, blocks))
                queue += (values | {each: value} for each in when for value in options(each))
        return variants


def with_branches(root: Lesson) -> list[Lesson]:
    return [root, *(root.branches.lessons.values() if root.branches else ())]


def options(control: Control[Any]) -> Sequence[Any]:
    """Every value that a control offers. A number that is typed in offers none."""
    if isinstance(control, Slide):
        return [each for each in control.options if each not in (TAKEAWAY, END)]
    if isinstance(control, Choice):
        return control.options
    return (False, True) if isinstance(control, Switch) else ()


def told(lesson: Lesson) -> list[Settings]:
    """The settings of a learner who goes through each step, and on to "Try it yourself"."""
    states, s = [], lesson.start()
    for name in *lesson.numbered_steps, TRY:
        states.append(s := s.changed(lesson.slide.to(name)))
    return states


def _planned(root: Lesson, lesson: Lesson) -> Iterator[Settings]:
    presets = (each for each in root.presets if root.branch(each) is lesson)
    switches = [each for each in lesson.controls if isinstance(each, Switch) and each.large]
    # A learner may leave for "Try it yourself" at any step.
    trying = (each.changed({lesson.slide: TRY}) for each in told(lesson))
    states = [_values(lesson, each) for each in (lesson.start(), *told(lesson), *trying, *presets)]
    states += [state | {each: not state[each]} for state in states for each in switches]
    return map(Settings, {tuple(state.values()): state for state in states}.values())


def _clicks(blocks: Iterable[Block]) -> Iterator[Values]:
    for figure in walk(blocks):
        if isinstance(figure, Figure) and figure.picks:
            yield from ({figure.picks: int(each)} for each in figure.table[figure.picks.id])


def _covers(conditions: Iterable[Values], values: Values) -> bool:
    return any(each.items() <= values.items() for each in conditions)


def _values(lesson: Lesson, s: Settings) -> Values:
    return {control: s[control] for control in lesson.all_controls}
