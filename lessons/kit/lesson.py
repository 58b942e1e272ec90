"""The shape of every lesson: a guess, its steps, and then try it, why, do, and the checks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from core.runtime.fetch import Fetch

from .blocks import Block, Blocks, Exercise, Topic
from .checks import Check, exercises
from .controls import Choice, Control, Settings, Switch, Values
from .guess import NO_GUESS, Guess
from .sections import Section, gather
from .steps import TRY, Slide, Step, arranged, as_query
from .text import Words

_NOT_YET_MADE = Slide.of((), {})


@dataclass(frozen=True)
class View:
    """What is on the page. At a step, `see` is that step, and nothing follows it."""

    verdict: list[Block]
    see: list[Block]
    why: list[Block] = field(default_factory=list)
    do: list[Block] = field(default_factory=list)
    prompt: list[Block] = field(default_factory=list)  # stands above the open question
    scene: list[Block] = field(default_factory=list)  # stands above the prompt

    @property
    def blocks(self) -> list[Block]:
        return self.scene + self.prompt + self.verdict + self.see + self.why + self.do


@dataclass(frozen=True)
class Branches:
    """Lessons that share one page. The chooser's default is the page's own overview."""

    chooser: Choice[str]
    lessons: Mapping[str, "Lesson"]


@dataclass(frozen=True, eq=False)
class Lesson:
    folder: Path  # of its texts
    controls: tuple[Control[Any], ...]
    guess: Guess | None
    see: Section  # "Try it yourself"
    why: Section
    do: Section
    steps: Sequence[Step] = ()
    presets: Sequence[Settings] = ()  # warmed up after the steps
    branches: Branches | None = None
    checks: Sequence[Check] = ()
    regression_checks: Sequence[Check] = ()  # in their place, if a course opens with such a target
    practice: Callable[[Words], Sequence[Topic]] = lambda _: ()  # the problems in its sections
    scope: str = ""  # of a branch's texts
    chooser: Choice[str] | None = None  # of a branch: the one of its controls that leads to it
    opening: Values = field(default_factory=dict)  # a course's values in place of the defaults
    guess_about: Callable[[Values], Guess] | None = None  # other values of the controls it fixes
    # These two are fields, so that a copy keeps the same controls.
    reveal: Switch = field(default_factory=lambda: Switch("reveal", False))
    slide: Slide = _NOT_YET_MADE

    def __post_init__(self) -> None:
        if self.slide is _NOT_YET_MADE:
            slide = Slide.of(self.steps, {self.reveal: True} if self.guess else {})
            object.__setattr__(self, "slide", slide)

    @cached_property
    def path(self) -> str:
        """The lesson's address, which is its folder's name with hyphens."""
        return self.folder.name.replace("_", "-")

    @property
    def name(self) -> str:
        """Browsers store a learner's guess and place under it."""
        return f"{self.path}/{self.scope}" if self.scope else self.path

    @property
    def all_controls(self) -> tuple[Control[Any], ...]:
        asking = (self.guess.answer, self.reveal) if self.guess else ()
        return (*self.controls, *asking, self.slide)

    @property
    def numbered_steps(self) -> dict[str, Step]:
        """By their values of `slide`."""
        return {str(number): step for number, step in enumerate(self.steps, 1)}

    @cached_property
    def problem_keys(self) -> list[str]:
        """The lesson is ticked once all of these have been answered."""
        return [problem.keys for topic in self.topics(0, "en") for problem in topic.problems]

    def exercises(self, edition: int, lang: str) -> list[Exercise]:
        """Its checks, with one edition's numbers."""
        return exercises(self.checks, self.path, edition, self.words(lang))

    def topics(self, edition: int, lang: str) -> list[Topic]:
        """All that is marked in it."""
        t, checks = self.words(lang), [each.problem for each in self.exercises(edition, lang)]
        link = f"{self.path}?{self.reveal.id}=1" if self.guess else self.path
        return [*self.practice(t), *([Topic(t("title"), link, checks)] if checks else [])]

    def words(self, lang: str) -> Words:
        return Words(self.folder, lang, (self.scope,) if self.scope else ())

    def takeaway(self, lang: str) -> str:
        """For the setting that its question is about."""
        return self.words(lang).within(*(self.guess.scopes if self.guess else ()))("takeaway")

    def start(self) -> Settings:
        """The settings of a visitor who has changed nothing."""
        return Settings(self.opening)

    def opened_at(self, values: Values) -> "Lesson":
        """The lesson as a course gives it: it and its branches open with these values."""
        if not values:
            return self
        guess, branches = self.guess, self.branches
        if guess:
            moved = {each: values[each] for each in guess.fixes if each in values}
            if self.guess_about and any(moved[each] != each.default for each in moved):
                guess = self.guess_about(moved)
            guess = replace(guess, opening=values)
        if branches:
            opened = {name: each.opened_at(values) for name, each in branches.lessons.items()}
            branches = replace(branches, lessons=opened)
        is_regression = guess and "regression" in guess.scopes
        checks = self.regression_checks if is_regression and self.regression_checks else self.checks
        return replace(self, opening=values, guess=guess, branches=branches, checks=checks)

    def link(self, s: Settings, lang: str, *, present: bool = False) -> str:
        """Relative to the app's address."""
        values = as_query({each: s[each] for each in self.branch(s).all_controls})
        return f"{self.path}?{urlencode({'lang': lang, 'present': int(present), **values})}"

    def branch(self, s: Settings) -> "Lesson":
        """The lesson that the page shows at these settings."""
        if not self.branches:
            return self
        return self.branches.lessons.get(s[self.branches.chooser], self)

    def open_question(self, s: Settings) -> Guess | None:
        """The guess, until it is made or skipped."""
        guess = self.guess
        if guess and s[self.slide] == TRY and not s[self.reveal] and s[guess.answer] == NO_GUESS:
            return guess
        return None

    def answering(self, s: Settings, option: str = NO_GUESS) -> dict[Control[Any], Any]:
        """The changes that make a guess, or skip it, and lead on to the first step.

        If a link has set a control, they lead to "Try it yourself", where its value can be seen.
        """
        changes: dict[Control[Any], Any] = {}
        if self.guess and option != NO_GUESS:
            changes = self.guess.setting | {self.guess.answer: option}
        start, own = self.start(), (each for each in self.controls if each is not self.chooser)
        is_as_opened = all(changes.get(each, s[each]) == start[each] for each in own)
        return changes | self.slide.to("1" if self.steps and is_as_opened else TRY)

    def step(self, s: Settings) -> Step | None:
        return self.numbered_steps.get(s[self.slide])

    def on_screen(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        """The present step, or else "Try it yourself"."""
        step = self.step(s)
        yield from arranged(gather(step.show(s, t, fetch), t)) if step else self.see(s, t, fetch)

    def verdict(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        """At the step that settles the guess, one who made none is given the answer."""
        step = self.step(s)
        if self.guess is None or (step and not step.settles):
            return
        if step and s[self.guess.answer] == NO_GUESS:
            yield self.guess.right_answer(t, fetch)
        else:
            yield from self.guess.verdict(s, t, fetch)

    def view(self, s: Settings, lang: str, fetch: Fetch) -> View:
        """As much of the lesson as the finished results allow."""
        t = self.words(lang)
        see = gather(self.on_screen(s, t, fetch), t)  # first, so that it is computed first
        verdict = gather(self.verdict(s, t, fetch), t)
        if self.step(s):
            return View(verdict, see)
        why, do = (gather(each(s, t, fetch), t, seen=see) for each in (self.why, self.do))
        shown_first = self.guess.prompt if self.guess else None
        prompt = gather(shown_first(s, t, fetch), t) if shown_first else []
        return View(verdict, see, why, do, prompt, list(self.guess.scene(t)) if self.guess else [])
