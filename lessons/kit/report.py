"""What a learner's answers come to: a tally, the topics to revisit, and a table to hand in."""

from collections.abc import Iterator

import pandas as pd

from .answers import Answers
from .blocks import Problem, Report, Topic
from .text import Words

COLUMNS = ("topic", "id", "question", "answer", "result")
RESULTS = ("right", "wrong", "open")


def result(problem: Problem, answers: Answers) -> str:
    """One of `RESULTS`."""
    chosen = answers.to(problem)
    if chosen is None:
        return "open"
    return "right" if chosen in problem.right else "wrong"


def counted(topic: Topic, answers: Answers) -> Iterator[Problem]:
    """A replaced problem counts if it was answered, and then its successor need not be."""
    for problem in topic.problems:
        former = problem.replaces
        if former and answers.to(former):
            yield former
        if answers.to(problem) or not (former and answers.to(former)):
            yield problem


def tally(report: Report, answers: Answers) -> dict[str, int]:
    results = [result(each, answers) for topic in report.topics for each in counted(topic, answers)]
    answered = len(results) - results.count("open")
    return {"total": len(results), "answered": answered, "right": results.count("right")}


def to_revisit(report: Report, answers: Answers) -> list[tuple[Topic, list[str]]]:
    """Each topic that had a wrong answer, and what those problems were about."""
    missed = (
        (
            topic,
            [each.about for each in counted(topic, answers) if result(each, answers) == "wrong"],
        )
        for topic in report.topics
    )
    return [(topic, abouts) for topic, abouts in missed if abouts]


def as_table(report: Report, answers: Answers, t: Words) -> pd.DataFrame:
    rows = [
        (
            topic.title,
            problem.key,
            without_markdown(problem.text),
            without_markdown(problem.options.get(answers.to(problem) or "", "")),
            t(f"answers.results.{result(problem, answers)}"),
        )
        for topic in report.topics
        for problem in counted(topic, answers)
    ]
    return pd.DataFrame(rows, columns=[t(f"answers.columns.{name}") for name in COLUMNS])


def without_markdown(text: str) -> str:
    return text.replace("```python", "").replace("`", "").replace("**", "").strip()
