"""An audit as one HTML file, with no script and no outside request."""

from collections.abc import Callable

from lessons.kit.blocks import Stats
from lessons.kit.markup import block_html, render
from tools.audit.results import Audit

from . import conclusions, wording, words
from .figures import padded
from .findings import cards, passed

_CHART_WIDTH = 600


def html_report(audit: Audit, name: str, lang: str) -> str:
    t = words(lang)
    steps, splits = wording.steps(audit, t), audit.luck.scores.tolist()
    every = cards(audit, t)
    test_scores = conclusions.crossing_scores(audit.test, audit.metric, t) if audit.test else []
    report = render(
        "lessons/practice/audit/report.html",
        t=t,
        title=t("report.title", name=name, target=audit.target),
        audit=audit,
        wording=wording,
        headline=block_html(Stats(wording.headline(audit, t))),
        conclusions=conclusions,
        test_scores=block_html(Stats(test_scores)) if test_scores else "",
        cards=[card for card in every if not card.is_quiet],
        passed=passed(every, t),
        width=_CHART_WIDTH,
        steps=steps,
        step_x=_x_scale(audit.baseline, *steps["low"], *steps["high"]),
        splits=splits,
        split_x=_x_scale(*splits) if splits else None,
    )
    return str(report)


def _x_scale(*scores: float) -> Callable[[float], int]:
    """From a score to its pixel, on an axis that holds all of these."""
    low, high = padded(*scores)
    return lambda score: round(_CHART_WIDTH * (score - low) / (high - low))
