"""Checks as one HTML file, with no script and no outside request."""

from collections.abc import Sequence

from lessons.kit.markup import block_html, render
from tools.check.results import Report

from . import view, wording, words


def html_report(reports: Sequence[Report], costs: wording.Costs, lang: str) -> str:
    tools = {"view": view, "wording": wording, "html": block_html}
    template = "lessons/practice/check/report.html"
    return str(render(template, t=words(lang), reports=reports, costs=costs, **tools))
