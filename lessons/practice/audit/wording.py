"""An audit's scores and method, as plain sentences."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from core.splits import TEST_SIZE
from lessons.kit.blocks import Stat, Tone
from lessons.kit.text import Words, percent
from tools.audit.reading.table import shortened
from tools.audit.results import Audit, Estimate, Finding
from tools.audit.uncertainty import is_drop

from .notices import notices

SHARES = ("accuracy", "balanced_accuracy")
_UNSEEN = ("prepared", "oversampled", "tried", "hidden", "population")
_MOST_LISTED = 10


def score(value: float, metric: str) -> str:
    if metric in SHARES:
        return percent(value)
    form = "z.4g" if metric.startswith("neg_") or abs(value) >= 1000 else "z.3f"
    return format(value, "z,.0f" if 1000 <= abs(value) < 1e12 else form).replace("-", "−")


def interval(estimate: Estimate, metric: str, t: Words) -> str:
    low, high = (score(end, metric) for end in estimate.interval)
    return t("score.interval", low=low, high=high)


def few(items: Iterable[object], t: Words) -> str:
    """The first of a long list, and how many more there are."""
    every = list(items)
    shown, more = t.listing(every[:_MOST_LISTED]), len(every) - _MOST_LISTED
    return t("and_more", items=shown, count=more) if more > 0 else shown


def quoted(names: Iterable[str], t: Words) -> str:
    return few((t("quoted", name=shortened(name)) for name in names), t)


def about(finding: Finding[Any], key: str, columns: Iterable[str], t: Words) -> str:
    """One of a finding's own texts, in the wording for a place or the rows' order if need be."""
    names, key = quoted(columns, t), f"{finding.code}.{key}"
    if stem := finding.evidence.get("stem"):
        names = t("repeated-groups.part", names=names, stem=shortened(stem[1]))
    special = f"{key}_place" if finding.evidence.get("is_place") else "" if names else f"{key}_rows"
    return t(special if special in t else key, names=names)


def subject(audit: Audit, t: Words) -> str:
    """What is predicted, so that a wrong target or a stray class is seen at once."""
    classes = (t("score.class", label=shortened(name), rows=n) for name, n in audit.classes.items())
    said = [t(f"score.{audit.task}", target=audit.target, rows=audit.rows, classes=few(classes, t))]
    said += [t("score.sample", **note.details) for note in audit.notes if note.code == "sampled"]
    if audit.is_scored and audit.metric == "r2":
        said.append(t("score.r2"))
    return t.join(said)


def score_heading(audit: Audit, t: Words) -> str:
    heading = "headings.score_by" if audit.is_scored else "headings.score"
    return t(heading, metric=t(f"metrics.{audit.metric}"))


def headline(audit: Audit, t: Words) -> list[Stat]:
    def stat(name: str, estimate: Estimate, tone: Tone = "plain") -> Stat:
        shown = score(estimate.mean, audit.metric)
        return Stat(t(f"score.{name}"), shown, interval(estimate, audit.metric, t), tone)

    stats = [stat("unfixed", audit.honest, "honest")]
    if audit.fixes:
        naive = stat("naive", audit.naive, "leaky" if audit.is_inflated else "plain")
        stats = [naive, stat("cautious" if audit.assumed else "fixed", audit.honest, "honest")]
    if audit.if_no and audit.if_no != audit.naive:
        stats.append(stat("if_no", audit.if_no))
    return [
        *stats,
        Stat(t("score.baseline"), score(audit.baseline, audit.metric), t("score.no_columns")),
    ]


def leaning(audit: Audit, t: Words) -> list[str]:
    """The question that catches what no check can."""
    if audit.without_them is None:
        return []
    names, poorer = quoted(audit.leans_on, t), score(audit.without_them.mean, audit.metric)
    falls = is_drop(audit.metric, audit.honest.mean, audit.without_them.mean)
    stand_in = [] if falls else [t("leaning.stand_in")]
    return [t("leaning.fact", names=names, score=poorer), *stand_in, t("leaning.question")]


def steps(audit: Audit, t: Words) -> pd.DataFrame:
    """The naive score, then the score after each fix in turn."""
    named = {t("score.naive" if audit.fixes else "score.unfixed"): audit.naive}
    named |= {t(f"fixes.{code}"): estimate for code, estimate in audit.fixes.items()}
    rows = [(name, each.mean, *each.interval) for name, each in named.items()]
    table = pd.DataFrame(rows, columns=["step", "score", "low", "high"])
    labels = [t("fixes.first", step=rows[0][0], score=score(rows[0][1], audit.metric))]
    for (_, before, *_), (name, mean, *_) in pairwise(rows):
        by = _difference(before, mean, audit.metric, t)
        labels.append(t("fixes.next", step=name, score=score(mean, audit.metric), by=by))
    return table.assign(label=labels)


def _difference(before: float, after: float, metric: str, t: Words) -> str:
    """Between the two scores as they are shown, so that a reader's own subtraction agrees."""
    as_number = str.maketrans("−", "-", ",%")
    old, new = (Decimal(score(each, metric).translate(as_number)) for each in (before, after))
    size = format(new - old, "+,").replace("-", "−")
    return t("fixes.points", size=size) if metric in SHARES else size


def luck(audit: Audit, t: Words) -> str:
    drawn = audit.luck
    if not len(drawn.scores):
        return t("luck.undefined")
    low, high = (score(end, audit.metric) for end in (drawn.scores.min(), drawn.scores.max()))
    said = [t("luck.range", count=len(drawn.scores), low=low, high=high)]
    in_folds = 1 - 1 / audit.split.details["folds"]
    if audit.split.code != "forward" and in_folds > 1 - TEST_SIZE:
        said.append(t("luck.fewer_rows", single=1 - TEST_SIZE, folds=in_folds))
    if audit.task == "classification":
        said.append(t("luck.row", rows=drawn.n_test, points=drawn.points))
    if audit.split.code == "forward":
        said.append(t("luck.moving_cut"))
    return t.join(said)


def method(audit: Audit, t: Words) -> str:
    metric, intervals = t(f"metrics.{audit.metric}"), t(f"intervals.{audit.task}")
    return t("method", metric=metric, split=split(audit, t), intervals=intervals)


def split(audit: Audit, t: Words) -> str:
    details = audit.split.details
    said = [t(f"split.{audit.split.code}", **details)]
    if details["repeats"] > 1:
        said.append(t("split.repeats", **details))
    if details["group"] is not None:
        said.append(t(f"split.{details['of']}", names=quoted(details["group"], t)))
    if details["copies"]:
        said.append(t("split.copies"))
    if details["is_pooled"]:
        said.append(t("split.pooled"))
    return t("between_clauses").join(said)


def changes(audit: Audit, t: Words, *, in_terminal: bool = False) -> list[str]:
    """The columns and rows that were dropped, and all that was assumed."""
    by_reason: dict[str, list[str]] = {}
    for column, reason in audit.left_out.items():
        by_reason.setdefault(reason, []).append(column)
    columns = [
        t("dropped.columns", reason=t(f"reasons.{reason}"), names=quoted(names, t))
        for reason, names in by_reason.items()
    ]
    rows = [
        t("dropped.rows", reason=t(f"reasons.{reason}"), count=len(each), rows=_ranges(each, t))
        for reason, each in audit.dropped_rows.items()
        if each
    ]
    notes = notices(audit.notes, t, in_terminal=in_terminal)
    return [*columns, *rows, *notes] or [t("dropped.nothing")]


def unseen(t: Words) -> list[str]:
    return [t(f"unseen.{name}") for name in _UNSEEN]


def _ranges(numbers: Sequence[int], t: Words) -> str:
    """The first runs of numbers, and how many numbers follow them."""
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1)
    shown = t.listing(
        f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in runs[:_MOST_LISTED]
    )
    more = sum(map(len, runs[_MOST_LISTED:]))
    return t("and_more", items=shown, count=more) if more else shown
