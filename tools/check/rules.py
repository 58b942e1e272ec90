"""The findings. Each rule is one function of what the interpreter has traced."""

import ast
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .results import LEVELS, Finding, Place
from .rows import lie_within, may_share, share, splits_of
from .trace import Trace
from .values import ANY_TARGET, Choice, Learning, Score

_LONGEST_NAME = 40


class Fault(NamedTuple):
    """One score that a mistake touches. Those with the same code and step are one finding."""

    code: str
    place: Place
    score: Score
    step: str = ""
    data: ast.AST | str | None = None


Faults = Iterator[Fault]


def learnt_from_scored_rows(trace: Trace, fair: list[Score]) -> Faults:
    for score in fair:
        for each in score.learnt:
            is_shared = isinstance(each, Learning) and share(each.rows, score.rows)
            if isinstance(each, Learning) and is_shared and (code := _code(each, score, fair)):
                step = "statistic" if each.kind == "statistic" else each.step
                yield Fault(code, each.place, score, step, each.source)


def _code(learning: Learning, score: Score, fair: list[Score]) -> str | None:
    fit, kind = score.prediction.fit, learning.kind
    has_trained = fit is None or share(learning.rows, fit.features.rows)
    reads_target = bool(learning.by & {ANY_TARGET, fit.target.column if fit else ANY_TARGET} - {""})
    if kind in ("statistic", "imputation") and reads_target:
        return "target-encoding"
    if kind in ("statistic", "imputation", "preprocessing"):
        if score.kind == "best" and any(each.kind != "best" for each in fair):
            return None  # that score only chose the settings
        return "preprocessing" if has_trained else "refit-on-test"
    if kind == "copies" and any(each.is_grouped for each in splits_of(score.rows)):
        return None
    if kind in ("copies", "oversampling"):
        return "oversampling" if has_trained and fit else None
    if kind == "selection" and learning.step in ("corr", "corrwith") and not reads_target:
        return None
    return kind if kind in LEVELS else None


def chosen_by_scored_rows(trace: Trace, fair: list[Score]) -> Faults:
    """A choice is harmless if other rows then judge it."""
    for choice in trace.choices:
        if _is_judged(choice, fair):
            continue
        later = [each for each in trace.scores[choice.time :] if choice in each.learnt]
        touched = [each for each in later if each in fair or _is_of_test_rows(each)]
        touched = [each for each in touched if may_share(each.rows, choice.rows)]
        among = sorted(choice.among, key=lambda each: each.time)
        if choice.how != "code":
            yield from (
                Fault("test-tuning", choice.place, each, choice.how, choice.source)
                for each in touched
            )
        elif all(each.kind != "held" for each in among) and not touched:
            if all(each.kind != "held" for each in fair):
                yield Fault("best-score", choice.place, among[0], "code")
        elif not all(map(_is_of_a_seed, among)):
            yield from (
                Fault("test-tuning", choice.place, each, "code") for each in touched or among
            )
        elif touched or not choice.among & trace.averaged:  # or else it only gives their range
            yield Fault("seed-picking", choice.place, [*touched, *among][0])


def _is_judged(choice: Choice, fair: list[Score]) -> bool:
    candidates = {each.prediction.fit for each in choice.among}
    first = [min(choice.among, key=lambda each: each.time).rows] if choice.among else []
    judges = (
        e
        for e in fair
        if e.time >= choice.time or e.prediction.fit in candidates or e in choice.among
    )
    return any(not may_share(each.rows, [*first, choice.rows][0]) for each in judges)


def _is_of_a_seed(score: Score) -> bool:
    splits_vary = score.kind == "held" and any(each.varies for each in splits_of(score.rows))
    return score.varied == {"random_state"} or (splits_vary and not score.varied)


def chosen_by_eye(trace: Trace, fair: list[Score]) -> Faults:
    """A loop tries settings on the test rows, and then one such model is scored on them alone."""
    tried = {each for choice in trace.choices for each in choice.among}
    for sweep in fair:
        if (
            sweep.kind == "held"
            and sweep.is_of_a_sweep
            and sweep not in tried
            and sweep.prediction.fit
        ):
            choice = Choice("code", sweep.rows, sweep.place, sweep.time, frozenset({sweep}))
            for each in () if _is_judged(choice, fair) else fair:
                fit, model = each.prediction.fit, sweep.prediction.fit.model
                is_alike = fit and fit.model.name == model.name and fit.model.settings
                if is_alike and each.time > sweep.time and not each.is_of_a_sweep:
                    yield Fault("test-tuning", sweep.place, each, "code")


def best_score_alone(trace: Trace, fair: list[Score]) -> Faults:
    if all(each.kind == "best" for each in fair):
        yield from (Fault("best-score", each.place, each, "search") for each in fair)


def scored_on_training_rows(trace: Trace, fair: list[Score]) -> Faults:
    for each in trace.scores:
        fit = each.prediction.fit
        if (
            fit is None
            or not each.is_on_training_rows
            or "vague" in fit.features.marks | each.prediction.features.marks
        ):
            continue
        if (
            _is_of_test_rows(each)
            and "search" not in fit.model.roles
            and not any(getattr(e, "how", "") == "search" for e in each.learnt)
        ):
            yield Fault("no-test-set", fit.place, each, "fitted", fit.source)
        elif not fair and not any(map(_is_of_test_rows, trace.scores)):
            yield Fault("no-test-set", each.place, each, "alone", fit.source)


def _is_of_test_rows(score: Score) -> bool:
    """Whether the rows were set aside, though the model was then fitted on all of them."""
    fit = score.prediction.fit
    if fit is None or not lie_within(score.rows, fit.features.rows):
        return False
    seen = {step for part in fit.features.rows for step in part.steps}
    sides = {(split, side) for part in score.rows for split, side in part.steps} - seen
    return any(split.kind == "holdout" and side == "test" for split, side in sides)


def target_among_features(trace: Trace, fair: list[Score]) -> Faults:
    for each in trace.scores:
        fit = each.prediction.fit
        if (
            fit
            and fit.target.only
            and fit.target.column
            and fit.features.has_column(fit.target.column)
        ):
            yield Fault(
                "target-in-features",
                fit.features.made_at or fit.place,
                each,
                data=fit.target.column,
            )


def shuffled_series(trace: Trace, fair: list[Score]) -> Faults:
    for each in fair:
        shuffled = [s for s in splits_of(each.rows) if s.is_shuffled and not s.is_grouped]
        if shuffled and "lagged" in each.prediction.features.marks:
            yield Fault("time", shuffled[-1].place, each)


def one_split(trace: Trace, fair: list[Score]) -> Faults:
    splits = [(each, splits_of(each.rows)) for each in fair if each in trace.scores]
    if not any(split.varies for _, found in splits for split in found):
        yield from (Fault("one-split", found[0].place, each) for each, found in splits if found)


RULES: tuple[Callable[[Trace, list[Score]], Faults], ...] = (
    learnt_from_scored_rows,
    chosen_by_scored_rows,
    chosen_by_eye,
    best_score_alone,
    scored_on_training_rows,
    target_among_features,
    shuffled_series,
    one_split,
)


def faults(trace: Trace) -> list[Fault]:
    """With no score, as in a few pasted lines, the rows that were set aside stand in for one."""
    fair = [each for each in trace.scores or trace.set_aside if not each.is_on_training_rows]
    fair = [each for each in fair if each.kind != "watched"] or fair
    return [fault for rule in RULES for fault in rule(trace, fair)]


def findings(found: list[Fault], scores: set[Place]) -> list[Finding]:
    """The gravest first. `scores` are the places of the real ones."""
    groups: dict[tuple[str, str], list[Fault]] = {}
    for fault in sorted(found, key=lambda each: (each.place, each.score.place, each.step)):
        step = fault.step if fault.code in ("preprocessing", "refit-on-test", "selection") else ""
        groups.setdefault((fault.code, step), []).append(fault)
    made = []
    for (code, _), faults in groups.items():
        first, splits = faults[0], splits_of(faults[0].score.rows)
        names = {
            "step": first.step,
            "data": _name(first.data),
            "scored": _name(first.score.prediction.source),
        }
        places = sorted({each.place for each in faults})
        touched = sorted({each.score.place for each in faults} & scores)
        made.append(Finding(code, places, splits[0].place if splits else None, touched, names))
    return sorted(made, key=lambda each: (list(LEVELS).index(each.code), each.places))


def _name(code: ast.AST | str | None) -> str:
    text = ast.unparse(code) if isinstance(code, ast.AST) else code or ""
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
