"""The questions of a case: name the flaw, point at its line, and choose a repair."""

from lessons.kit.blocks import Problem, Topic
from lessons.kit.guess import NO_GUESS
from lessons.kit.text import Words

from .case import SOUND, Case


def flaw(case: Case, t: Words) -> Problem:
    options = {each: t(f"guess.options.{each}") for each in (*case.suspects, SOUND)}
    return Problem(flaw_key(case), t("flaw.about"), t("guess.question"), options, {case.solution})


def flaw_key(case: Case) -> str:
    return f"{case.name}/flaw"


def line(case: Case, t: Words) -> Problem:
    key, about, text = f"{case.name}/line", t("line.about"), t("line.question")
    reasons = {each: t(f"line.replies.{each}") for each in case.lines}
    return Problem(key, about, text, case.lines, case.faulty_lines, reasons, "slide=2")


def repair(case: Case, t: Words) -> Problem:
    key, about, text = f"{case.name}/repair", t("repair.about"), t("repair.question")
    options = {each: t(f"repair.options.{each}") for each in case.repairs}
    reasons = {each: t(f"repair.replies.{each}", **case.facts) for each in case.repairs}
    return Problem(key, about, text, options, {case.right_repair}, reasons, "slide=3")


def topic(case: Case, t: Words) -> Topic:
    steps = (flaw, line, repair) if case.is_flawed else (flaw,)
    return Topic(t("title"), link_to(case), [step(case, t) for step in steps])


def link_to(case: Case) -> str:
    """It opens on the question, unless an answer is stored, however the case was last left."""
    return f"cases?case={case.name}&guess={NO_GUESS}&reveal=0"
