"""Exercises, and the report on a learner's answers."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

import streamlit as st

from lessons.kit import report
from lessons.kit.blocks import Block, Exercise, Report
from lessons.kit.markup import macro
from lessons.kit.text import Words
from pages.shell import visitor

from .inputs import button, download_table
from .text import prose, text

Draw = Callable[[Sequence[Block], Words], None]

# The style sheet colours an answer by its type. A container for each would slow every redraw.
_BUTTON_TYPES = {"open": "secondary", "right": "primary", "wrong": "tertiary"}


def exercise(block: Exercise, t: Words, draw: Draw) -> None:
    who, problem = visitor.current(), block.problem
    first = None if who.is_presenting else who.answers.to(problem)
    # What was clicked for a class is not the presenter's own answer.
    chosen = who.trying.get(problem.key, first) if first or who.is_presenting else None
    with st.container(key=f"exercise-{problem.key}"):
        prose(problem.text, "asked", t)
        with st.container(key=f"lines-{problem.key}") if block.is_code else nullcontext():
            for option, label in problem.options.items():
                outcome = "right" if option in problem.right else "wrong"
                look = _BUTTON_TYPES[outcome if option == chosen else "open"]
                choose = partial(who.answer, problem.key, option)
                shown = _as_code(label) if block.is_code else label
                key = f"{problem.key}-{option}"
                with st.container(key=f"previewed-{key}") if block.previews else nullcontext():
                    button(shown, f"answer-{key}", choose, type=look, width="stretch")
                    draw(block.previews.get(option, ()), t)
                    if block.previews and option == chosen:
                        draw(block.replies[option], t)
        if chosen is not None:
            draw([] if block.previews else block.replies[chosen], t)
            if first is not None and first not in problem.right:
                text(t("answers.kept"), "note")
    if chosen is not None:
        draw(block.then, t)


def _as_code(line: str) -> str:
    indent = len(line) - len(line.lstrip())
    return "`" + "\N{NO-BREAK SPACE}" * indent + line.lstrip() + "`"  # Markdown drops plain spaces


def standing(block: Report, t: Words) -> None:
    """Nothing is drawn before the first answer."""
    answers = visitor.current().answers
    tally = report.tally(block, answers)
    if not tally["answered"]:
        return
    with st.container(key="report"):
        text(t("answers.tally", **tally), "sentence")
        if missed := report.to_revisit(block, answers):
            st.html(macro("revisit", missed, t))
        table = report.as_table(block, answers, t)
        download_table(t("answers.download"), table, "splitlab-answers.csv")
