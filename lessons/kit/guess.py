"""The question that opens a lesson, and the verdict on a learner's answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.runtime.fetch import Fetch, Pending

from .blocks import Block, Blocks, Question, Style, Text
from .controls import Choice, Control, Settings, Values
from .sections import Facts, Section
from .text import Words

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

    def question(self, t: Words) -> Question:
        t = t.within(*self.scopes)
        labels = {option: self._label(option, t) for option in self.options}
        story = t("story", **self.given()) if "story" in t else ""
        return Question(
            t("guess.question", story=story, **self.given()), self.answer, labels, self.setting
        )

    def right_answer(self, t: Words, fetch: Fetch) -> Text:
        """With the question, since alone it would seem to answer whatever else is on screen."""
        rights, t = self.rights(fetch), t.within(*self.scopes)
        labels = (self._label(option, t) for option in self.options if option in rights)
        asked = t("guess.question", story="", **self.given()).replace("**", "").strip()
        answer = t("slides.answer", answer=t("between_clauses").join(labels))
        return Text(t.join([asked, answer]), "right")

    def verdict(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        """Nothing, if no guess was made."""
        chosen, t = s[self.answer], t.within(*self.scopes)
        if chosen == NO_GUESS:
            return
        label = self._label(chosen, t)
        try:
            _, facts = self.judge(fetch)
        except Pending:
            yield Text(t("verdict.pending", guess=label), "card")
            return
        lines = [self.reply(chosen, t, facts)]
        asked = Settings(self.about)
        if any(s[control] != asked[control] for control in self.fixes):
            setting = self.describe(t) if self.describe else t("guess.setting", **self.given())
            lines.append(t("verdict.moved", setting=setting))
        outcome: Style = "right" if chosen in self.rights(fetch) else "wrong"
        yield Text(t(f"verdict.{outcome}", guess=label, reply=t.join(lines)), outcome)

    def rights(self, fetch: Fetch) -> set[str]:
        right, facts = self.judge(fetch)
        return {right, *facts.get("also_right", ())}

    def reply(self, option: str, t: Words, facts: Facts) -> str:
        """`facts` are the judge's, and `t` is within the guess's scopes."""
        key = "guess.reply" if "guess.reply" in t else f"guess.replies.{option}"
        said = t(key, **self.given() | facts)
        return t.join([said, t("guess.reason")]) if "guess.reason" in t else said

    def _label(self, option: str, t: Words) -> str:
        return t(f"guess.options.{option}", **self.given())


def nearest(options: Mapping[str, float], value: float) -> str:
    return min(options, key=lambda option: abs(options[option] - value))
