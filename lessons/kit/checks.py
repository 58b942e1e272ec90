"""The questions that close a lesson. Each has a new situation, and the learner's own numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from .answers import EDITIONS
from .blocks import Exercise, Problem, Text
from .text import Words


@dataclass(frozen=True)
class Check:
    """Its texts are under `[checks.<id>]`: `about`, `question`, `options` and `replies`."""

    id: str
    right: str
    wrong: tuple[str, ...]
    numbers: Callable[[Random], dict[str, Any]]  # draws the values that its texts quote
    cure: str  # the query of a link to the step that teaches it
    replaces: "Check | None" = None  # whose stored answers still count


def exercises(checks: Sequence[Check], path: str, edition: int, t: Words) -> list[Exercise]:
    """A lesson's checks as one edition has them. No two have the right answer in the same place."""
    random = Random(f"{path} {edition % EDITIONS}")
    fewest_options = min((1 + len(check.wrong) for check in checks), default=0)
    places = random.sample(range(fewest_options), len(checks))
    return [
        _exercise(check, place, path, random, t)
        for check, place in zip(checks, places, strict=True)
    ]


def reply(text: str, t: Words, *, is_right: bool) -> Text:
    if is_right:
        return Text(t("answers.reply.right", reply=text), "right")
    return Text(t("answers.reply.wrong", reply=text), "wrong")


def replies_to(problem: Problem, t: Words) -> dict[str, list[Text]]:
    reasons = problem.reasons.items()
    return {each: [reply(reason, t, is_right=each in problem.right)] for each, reason in reasons}


def _exercise(check: Check, place: int, path: str, random: Random, t: Words) -> Exercise:
    numbers = check.numbers(random)
    order = random.sample(check.wrong, len(check.wrong))
    order.insert(place, check.right)

    def say(key: str) -> str:
        return t(f"checks.{check.id}.{key}", **numbers)

    labels = {option: say(f"options.{option}") for option in order}
    former = _exercise(check.replaces, 0, path, random, t).problem if check.replaces else None
    reasons = {option: say(f"replies.{option}") for option in order}
    key, right = f"{path}/{check.id}", {check.right}
    problem = Problem(
        key, say("about"), say("question"), labels, right, reasons, check.cure, former
    )
    return Exercise(problem, replies_to(problem, t))
