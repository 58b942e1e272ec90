"""The lesson of one case. Each question stays out of sight until the one before it is answered."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from core.runtime.fetch import Fetch
from lessons.kit.bars import reported_against_new
from lessons.kit.blocks import (
    Block,
    Blocks,
    Card,
    Cards,
    Code,
    Columns,
    Exercise,
    Figure,
    Stat,
    Stats,
    Text,
    table,
)
from lessons.kit.checks import replies_to, reply
from lessons.kit.controls import Choice, Settings
from lessons.kit.gaps import as_printed, shown_gap
from lessons.kit.guess import NO_GUESS, Guess
from lessons.kit.lesson import Lesson
from lessons.kit.sections import folded
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words

from . import problems
from .case import CASES, SOUND, Case
from .experiment import AS_WRITTEN, Outcome, outcomes
from .notebooks.tables import NEW_ROWS

FOLDER = Path(__file__).parent
CASE = Choice("case", "all", ("all", *(case.name for case in CASES)), has_widget=False)


@dataclass(frozen=True)
class CaseLesson:
    case: Case
    following: Case | None

    def lesson(self) -> Lesson:
        return Lesson(
            FOLDER,
            (CASE,),
            self.guess,
            self.see,
            why=_nothing,
            do=_nothing,
            steps=self.steps,
            chooser=CASE,
            practice=lambda t: [problems.topic(self.case, t)],
            scope=self.case.name,
        )

    @cached_property
    def guess(self) -> Guess:
        return Guess(
            (*self.case.suspects, SOUND),
            given=lambda: self.case.facts,
            judge=lambda _: (self.case.solution, {}),
            prompt=self.prompt,
            solution=self.solution if self.case.is_flawed else None,
            key=problems.flaw_key(self.case),
        )

    @property
    def steps(self) -> list[Step]:
        rest = (self.finding_the_line, self.repairing) if self.case.is_flawed else (self.approving,)
        return [Step(self.comparing, settles=True), *map(Step, rest)]

    def comparing(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        written = fetch(outcomes(self.case.name))[AS_WRITTEN]
        yield _bars(written, t, is_flawed=self.case.is_flawed, lane=130)
        yield caption(t, "flawed" if self.case.is_flawed else "sound")

    def finding_the_line(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        yield self._line(t, then=[])

    def repairing(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        """Without the changed lines, which would not fit a slide."""
        whole = self._repair(fetch(outcomes(self.case.name)), t)
        yield Exercise(whole.problem, whole.replies)

    def approving(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        yield Code(self.case.code(), {})
        yield Text(t("guess.reason"), "caption")

    def prompt(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        runs = fetch.if_ready(outcomes(self.case.name))
        score = f"{runs[AS_WRITTEN].reported.mean():.1%}" if runs else "…"
        proud = Stats([Stat(t("proud"), score)])
        story = Text(t("story", **self.case.facts))
        yield Columns([1, 2], [[story, proud], [Code(self.case.code(), {})]])

    def solution(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        repaired = fetch(outcomes(self.case.name))[self.case.right_repair]
        yield Text(t("repaired", reported=repaired.reported.mean(), new=repaired.new.mean()))
        yield self.case.diff(self.case.right_repair)

    def see(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        case = self.case
        if s[self.guess.answer] == NO_GUESS:
            flaw = t(f"guess.options.{case.solution}")
            yield Text(t("revealed", flaw=flaw, reason=t("guess.reason")), "card")
            yield Text(t("skipped"), "note")
        runs = fetch(outcomes(case.name))
        written = runs[AS_WRITTEN]
        reports = t("reports", reported=written.reported.mean())
        sentence = Text(t.join([reports, _comparison(written, t, case.is_flawed)]), "sentence")
        story = Text(t("story", **case.facts), "note")
        yield Columns([1, 1], [[sentence, story], [_bars(written, t, is_flawed=case.is_flawed)]])
        if case.is_flawed:
            yield self._line(t, then=[self._repair(runs, t)])
        else:
            yield Code(case.code(), {})
            yield from self._closing(runs, t)
        yield self._onward(t)

    def _line(self, t: Words, then: list[Block]) -> Exercise:
        problem = problems.line(self.case, t)
        return Exercise(problem, replies_to(problem, t), then, is_code=True)

    def _repair(self, runs: dict[str, Outcome], t: Words) -> Exercise:
        problem = problems.repair(self.case, t)
        replies = {
            each: _tried(runs[each], problem.reasons[each], t, works=each in problem.right)
            for each in problem.options
        }
        previews = {each: [self.case.diff(each)] for each in problem.options}
        return Exercise(problem, replies, list(self._closing(runs, t)), previews)

    def _closing(self, runs: dict[str, Outcome], t: Words) -> Blocks:
        yield Text(t("why", **self.case.facts))
        kind = "flawed" if self.case.is_flawed else "sound"
        yield Text(t(f"catalogue.{kind}", leak=self.case.leak), "note")
        yield folded("method", _method(runs, t), t)
        yield self.case.script()

    def _onward(self, t: Words) -> Cards:
        if self.following is None:
            return Cards({"": [Card(t("finish"), "", f"cases?{CASE.id}={CASE.default}")]})
        title = t("next_case", title=t(f"{self.following.name}.title"))
        return Cards({"": [Card(title, "", problems.link_to(self.following))]})


def _nothing(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    """A section of its own would be in view from the start, and give the steps away."""
    yield from ()


def _bars(outcome: Outcome, t: Words, *, is_flawed: bool, lane: int = 56) -> Figure:
    means = outcome.reported.mean(), outcome.new.mean()
    return reported_against_new(*means, t, is_leaky=is_flawed, lane=lane)


def _tried(outcome: Outcome, reason: str, t: Words, *, works: bool) -> list[Block]:
    reported, new = f"{outcome.reported.mean():.1%}", f"{outcome.new.mean():.1%}"
    scores = [
        Stat(t("repair.reported"), reported, tone="honest" if works else "leaky"),
        Stat(t("columns.new"), new, tone="truth"),
    ]
    said = reply(t.join([reason, _comparison(outcome, t, not works)]), t, is_right=works)
    return [Columns([2, 3], [[Stats(scores)], [said]])]


def _comparison(outcome: Outcome, t: Words, is_flawed: bool) -> str:
    gap = shown_gap(outcome.reported, outcome.new)
    said = t(f"comparison.{gap.direction}", new=as_printed(outcome.new.mean()), gap=gap.points)
    if is_flawed or gap.direction == "unclear":
        return said
    return t.join([said, t("comparison.estimate")])


def _method(runs: dict[str, Outcome], t: Words) -> Blocks:
    data = t("method.data", datasets=len(runs[AS_WRITTEN].new))
    yield Text(t.join([data, t("method.new", rows=NEW_ROWS)]))
    yield table(
        [t(f"columns.{name}") for name in ("version", "reported", "new", "margin")],
        [
            (
                f"`{name}`",
                f"{each.reported.mean():.1%}",
                f"{each.new.mean():.1%}",
                f"±{100 * each.inflation.margin:.1f}",
            )
            for name, each in runs.items()
        ],
    )
    yield Text(t("method.margin"), "note")


CASE_LESSONS = {
    case.name: CaseLesson(case, following).lesson()
    for case, following in zip(CASES, (*CASES[1:], None), strict=True)
}
