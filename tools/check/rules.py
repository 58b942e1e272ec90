"""The findings. Each rule is one function of what the interpreter has traced."""

import ast
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .results import LEVELS, Finding, Place
from .rows import may_share, share, splits_of, steps_of
from .trace import Trace
from .values import ANY_TARGET, Choice, Learning, Score

_LONGEST_NAME = 40
_OF_A_SCALER = ("std", "var", "min", "max")


class Fault(NamedTuple):
    """One score that a mistake touches."""

    code: str
    place: Place
    score: Score
    way: str = ""  # in which the mistake was made, if its code has several
    data: ast.AST | str | None = None
    step: str = ""  # what the user's code calls the step that learnt


Faults = Iterator[Fault]


def learnt_from_scored_rows(trace: Trace, fair: list[Score]) -> Faults:
    for score in *fair, *(each for each in trace.scores if each.is_of_test_rows):
        for each in (each for each in score.learnt if isinstance(each, Learning)):
            if share(each.rows, score.rows) and (code := _code(each, score, fair)):
                yield Fault(code, each.place, score, each.kind, each.source, each.step)


def _code(learning: Learning, score: Score, fair: list[Score]) -> str | None:
    fit, kind = score.prediction.fit, learning.kind
    has_trained = fit is None or share(learning.rows, fit.features.rows)
    reads_target = bool(learning.by & {ANY_TARGET, fit.target.column if fit else ""} - {""})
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
    if kind == "ranked":
        return "selection" if reads_target else None
    return kind if kind in LEVELS else None


def chosen_by_scored_rows(trace: Trace, fair: list[Score]) -> Faults:
    """A choice is harmless if other rows then judge it."""
    for choice in (each for each in trace.choices if not _is_judged(each, trace, fair)):
        later = (each for each in trace.scores[choice.time :] if choice in each.learnt)
        touched = [each for each in later if each in fair or each.is_of_test_rows]
        touched = [each for each in touched if may_share(each.rows, choice.rows)]
        among, place = sorted(choice.among, key=lambda each: each.time), choice.place
        if choice.how != "code":
            yield from (Fault("test-tuning", place, s, choice.how, choice.source) for s in touched)
        elif all(each.kind != "held" for each in among) and not touched:
            if all(each.kind != "held" for each in fair):
                yield Fault("best-score", place, among[0])
        elif not _are_repeats(among):
            yield from (Fault("test-tuning", place, each) for each in touched or among)
        elif touched or not choice.among & trace.described:
            is_reseeded = among[0].varied or any(each.varies for each in splits_of(among[0].rows))
            code = "seed-picking" if is_reseeded else "test-tuning"
            yield Fault(code, place, [*touched, *among][0])


def _is_judged(choice: Choice, trace: Trace, fair: list[Score]) -> bool:
    candidates = {each.prediction.fit for each in choice.among}
    rows = min(choice.among, key=lambda each: each.time).rows if choice.among else choice.rows
    judges = [
        each for each in fair if each.time >= choice.time or each.prediction.fit in candidates
    ]
    judges += (each for each in _held_back(trace) if each.time >= choice.time)
    return any(not may_share(each.rows, rows) for each in judges)


def _held_back(trace: Trace) -> list[Score]:
    """Predictions for rows that were split off, which may be scored in a way that we miss."""
    return [
        each for each in trace.predictions if steps_of(each.rows) and not each.is_on_training_rows
    ]


def _are_repeats(scores: list[Score]) -> bool:
    """Whether these are of one model with one setting, on other splits or with other seeds."""
    fits = {each.prediction.fit for each in scores}
    return len(fits) == 1 and all(s.varied <= {"random_state"} and not s.is_cut for s in scores)


def chosen_by_eye(trace: Trace, fair: list[Score]) -> Faults:
    """A loop tries settings on the test rows, and then one such model is scored on them alone."""
    tried = {each for choice in trace.choices for each in choice.among}
    for sweep in (s for s in fair if s.kind == "held" and s.is_of_a_sweep and s not in tried):
        choice = Choice("code", sweep.rows, sweep.place, sweep.time, frozenset({sweep}))
        for each in () if _is_judged(choice, trace, fair) else fair:
            fit, swept = each.prediction.fit, sweep.prediction.fit
            is_alike = fit and swept and fit.model.name == swept.model.name and fit.model.settings
            if is_alike and each.time > sweep.time and not each.is_of_a_sweep:
                yield Fault("test-tuning", sweep.place, each)


def best_score_alone(trace: Trace, fair: list[Score]) -> Faults:
    if all(each.kind == "best" for each in fair) and not _held_back(trace):
        yield from (Fault("best-score", each.place, each) for each in fair)


def scored_on_training_rows(trace: Trace, fair: list[Score]) -> Faults:
    is_alone = not (fair or _held_back(trace) or any(s.is_of_test_rows for s in trace.scores))
    for each in (each for each in trace.scores if each.is_on_training_rows):
        fit = each.prediction.fit
        if not fit or "vague" in fit.features.marks | each.prediction.features.marks:
            continue
        ways = {e.how if isinstance(e, Choice) else e.kind for e in each.learnt}
        if each.is_of_test_rows and not ways & {"search", "oversampling"}:  # those have their rules
            yield Fault("no-test-set", fit.place, each, "fitted", fit.source)
        elif is_alone:
            has_swapped = any(side == "test" for _, side in steps_of(fit.features.rows))
            yield Fault(
                "no-test-set", fit.place if has_swapped else each.place, each, "", fit.source
            )


def target_among_features(trace: Trace, fair: list[Score]) -> Faults:
    for each in trace.scores:
        fit = each.prediction.fit
        name = fit.target.column if fit and fit.target.only else ""
        if fit and name and fit.features.has_column(name) and "columns" not in fit.model.roles:
            yield Fault("target-in-features", fit.features.made_at or fit.place, each, data=name)


def shuffled_series(trace: Trace, fair: list[Score]) -> Faults:
    for each in fair:
        shuffled = [s for s in splits_of(each.rows) if s.is_shuffled and not s.is_grouped]
        if shuffled and "lagged" in each.prediction.features.marks:
            yield Fault("time", shuffled[-1].place, each)


def one_split(trace: Trace, fair: list[Score]) -> Faults:
    splits = [(each, splits_of(each.rows)) for each in fair if trace.scores]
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
    """One for each step that learnt, or else for each code. `scores` are the real ones' places."""
    groups: dict[tuple[str, str], list[Fault]] = {}
    for fault in sorted(found, key=lambda each: (each.place, each.score.place, each.step)):
        is_of_a_step = fault.way in ("preprocessing", "imputation", "selection")
        groups.setdefault((fault.code, fault.step if is_of_a_step else ""), []).append(fault)
    made = []
    for (code, _), group in groups.items():
        first, splits = group[0], splits_of(group[0].score.rows)
        scales = any(each.step in _OF_A_SCALER for each in group if each.way == "statistic")
        sources = {"step": first.step, "data": first.data, "scored": first.score.prediction.source}
        finding = Finding(
            code,
            "scaling" if scales and LEVELS[code] == "small" else first.way,
            sorted({each.place for each in group}),
            splits[0].place if splits else None,
            sorted({each.score.place for each in group} & scores),
            {role: _name(source) for role, source in sources.items()},
        )
        made.append(finding)
    return sorted(made, key=lambda each: (list(LEVELS).index(each.code), each.places))


def _name(code: ast.AST | str | None) -> str:
    text = ast.unparse(code) if isinstance(code, ast.AST) else code or ""
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
