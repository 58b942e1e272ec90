"""The shape of every lesson: a scene and a guess, then see, why, do, and a check."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from core.errors import InputError
from core.runtime.fetch import Fetch, Pending

from .blocks import Block, Blocks, Exercise, Folded, Question, Style, Text, Topic, Waiting
from .checks import Check, exercises
from .controls import Choice, Control, Settings, Switch
from .text import Words

Section = Callable[[Settings, Words, Fetch], Blocks]
Facts = dict[str, Any]
Values = Mapping[Control[Any], Any]

NO_GUESS = "none"
_NOT_YET_MADE = Choice("guess", NO_GUESS, ())


@dataclass(frozen=True)
class Guess:
    """One question about one setting. The right option is computed, like all else.

    If other options tie with it, the judge lists them among its values as `also_right`.
    """

    options: tuple[str, ...]
    given: Callable[[], Facts]  # the values that the question states
    judge: Callable[[Fetch], tuple[str, Facts]]  # the right option, and values for the replies
    fixes: tuple[Control[Any], ...] = ()  # the controls whose values the question is about
    describe: Callable[[Words], str] | None = None  # those values, if `guess.setting` cannot
    settled: Callable[[Settings], bool] = lambda _: True  # whether the answer is on screen yet
    prompt: Section | None = None  # what has to be seen before the question can be answered
    scene: Callable[[Words], Sequence[Block]] = lambda _: ()  # whose rows these are
    solution: Section | None = None  # follows the answer on the presenter's last slide
    key: str = ""  # if the guess is marked, the key of its problem
    about: Values = field(default_factory=dict)  # the values asked about, if not the defaults
    opening: Values = field(default_factory=dict)  # its lesson's
    scopes: tuple[str, ...] = ()  # of its texts
    answer: Choice[str] = _NOT_YET_MADE  # a field, so that a copy keeps the same control

    def __post_init__(self) -> None:
        if self.answer is _NOT_YET_MADE:
            answer = Choice("guess", NO_GUESS, (NO_GUESS, *self.options))
            object.__setattr__(self, "answer", answer)

    @property
    def setting(self) -> dict[Control[Any], Any]:
        """What a guess returns the page to: the values that the lesson opens with."""
        return {control: self.opening.get(control, control.default) for control in self.fixes}

    def choosing(self, option: str) -> dict[Control[Any], Any]:
        """The changes that make this guess, and reveal the setting that was asked about."""
        return self.setting | {self.answer: option}

    def question(self, t: Words) -> Question:
        t = t.within(*self.scopes)
        labels = {option: self._label(option, t) for option in self.options}
        story = t("story", **self.given()) if "story" in t else ""
        return Question(
            t("guess.question", story=story, **self.given()), self.answer, labels, self.setting
        )

    def verdict(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        chosen, t = s[self.answer], t.within(*self.scopes)
        if chosen == NO_GUESS:
            return
        label = self._label(chosen, t)
        if not self.settled(s):
            yield Text(t("guess.unsettled", guess=label), "card")
            return
        try:
            right, facts = self.judge(fetch)
        except Pending:
            yield Text(t("verdict.pending", guess=label), "card")
            return
        reply = "guess.reply" if "guess.reply" in t else f"guess.replies.{chosen}"
        lines = [t(reply, **self.given() | facts)]
        if "guess.reason" in t:
            lines.append(t("guess.reason"))
        if self.fixes:
            asked = Settings(self.about)
            has_moved = any(s[control] != asked[control] for control in self.fixes)
            setting = self.describe(t) if self.describe else t("guess.setting", **self.given())
            lines.append(t("verdict.moved" if has_moved else "verdict.setting", setting=setting))
        outcome: Style = "right" if chosen in (right, *facts.get("also_right", ())) else "wrong"
        yield Text(t(f"verdict.{outcome}", guess=label, reply=t.join(lines)), outcome)

    def _label(self, option: str, t: Words) -> str:
        return t(f"guess.options.{option}", **self.given())


def nearest(options: Mapping[str, float], value: float) -> str:
    return min(options, key=lambda option: abs(options[option] - value))


@dataclass(frozen=True)
class View:
    verdict: list[Block]
    see: list[Block]
    why: list[Block]
    do: list[Block]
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
    see: Section
    why: Section
    do: Section
    presets: Sequence[Settings] = ()  # warmed up after the beats
    # From the opening, what each press of the clicker changes once the answer has been revealed.
    beats: Callable[[Settings], Sequence[Values]] = lambda _: ()
    branches: Branches | None = None
    checks: Sequence[Check] = ()
    regression_checks: Sequence[Check] = ()  # in their place, if a course opens with such a target
    practice: Callable[[Words], Sequence[Topic]] = lambda _: ()  # the problems in its sections
    scope: str = ""  # of a branch's texts
    reveal: Switch = field(default_factory=lambda: Switch("reveal", False))
    opening: Values = field(default_factory=dict)  # a course's values in place of the defaults
    guess_about: Callable[[Values], Guess] | None = None  # other values of the controls it fixes

    @cached_property
    def path(self) -> str:
        """The lesson's address, which is its folder's name with hyphens."""
        return self.folder.name.replace("_", "-")

    @property
    def all_controls(self) -> tuple[Control[Any], ...]:
        return (*self.controls, self.guess.answer, self.reveal) if self.guess else self.controls

    @cached_property
    def problem_keys(self) -> list[str]:
        """The lesson is ticked once all of these have been answered."""
        return [problem.key for topic in self.topics(0, "en") for problem in topic.problems]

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
        """Relative to the app's address. Every value is spelled out, in case a default changes."""
        values = {each.id: each.spell(s[each]) for each in self.branch(s).all_controls}
        return f"{self.path}?{urlencode({'lang': lang, 'present': int(present), **values})}"

    def branch(self, s: Settings) -> "Lesson":
        """The lesson that the page shows at these settings."""
        if not self.branches:
            return self
        return self.branches.lessons.get(s[self.branches.chooser], self)

    def open_question(self, s: Settings) -> Guess | None:
        """The guess, until it is made or skipped."""
        if self.guess and not s[self.reveal] and s[self.guess.answer] == NO_GUESS:
            return self.guess
        return None

    def view(self, s: Settings, lang: str, fetch: Fetch) -> View:
        """As much of the lesson as the finished results allow."""
        t = self.words(lang)
        see = gather(self.see(s, t, fetch), t)  # first, so that it is computed first
        verdict = gather(self.guess.verdict(s, t, fetch), t) if self.guess else []
        why, do = (gather(each(s, t, fetch), t, seen=see) for each in (self.why, self.do))
        shown_first = self.guess.prompt if self.guess else None
        prompt = gather(shown_first(s, t, fetch), t) if shown_first else []
        return View(verdict, see, why, do, prompt, list(self.guess.scene(t)) if self.guess else [])


def folded(name: str, section: Iterable[Block], t: Words) -> Folded:
    """Blocks behind the label `folded.<name>`. The rest of the page does not wait for them."""
    return Folded(name, t(f"folded.{name}"), gather(section, t))


def gather(section: Iterable[Block], t: Words, seen: Sequence[Block] = ()) -> list[Block]:
    """A section's blocks, ending in a placeholder or a notice if it could not finish."""
    blocks: list[Block] = []
    try:
        for block in section:
            blocks.append(block)  # one by one: what came before a failure stays
    except Pending:
        blocks.append(Waiting())
    except InputError as error:
        key = f"errors.{error.code}"
        notice = Text(t(key, **error.details) if key in t else str(error), "notice")
        if notice not in seen:
            blocks.append(notice)
    return blocks
