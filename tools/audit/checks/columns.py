"""Checks for a column that gives the target away."""

from collections.abc import Collection
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import stats

from ...from_core import ROUNDING
from .. import evidence
from ..procedure import LARGEST
from ..results import AuditAnswers, Finding, Status
from .formulas import formula, is_cut
from .usable_rows import FINE_LEVELS, UsableRows, agreement, explained, quantile_bins

_FALSE_ALARMS = 0.01  # shared among all the columns that a check looks at
_STRONG = 0.88  # worth a question; a legitimate column can be this good
_RECODED = 0.92  # a column with one value for each class, agreeing this often, is a copy
_RESCALED = 0.99  # and so is a number that correlates this well
_CROWD, _EXACT = 0.95, 0.999
_UNEVEN, _ONE_SIDED, _ONE_SIDED_FOR_NUMBERS = 0.2, 0.5, 0.8  # differences in the share filled in
_TELLING_ID = 0.2

Seen = TypeVar("Seen", bound=evidence.Answered)


class Verdict(NamedTuple):
    status: Status
    strength: float
    how: str = "alone"


def _finding(
    code: str, statuses: dict[str, Status], seen: Seen, answers: AuditAnswers
) -> Finding[Seen]:
    """A column that is overruled stays found. One that is not yet known needs no question."""
    found = [name for name, status in statuses.items() if status == "found"]
    seen["overruled"] = [name for name in statuses if name in answers.keep]
    answered = (*found, *answers.keep, *answers.unknown)
    seen["suspects"] = doubtful = [name for name in statuses if name not in answered]
    seen["answered"] = [name for name in statuses if name in answers.unknown]
    if standing := [name for name in found if name not in answers.keep]:
        return Finding(code, "found", standing, seen)
    if doubtful:
        return Finding(code, "ask", doubtful, seen)
    return Finding(code, "found" if found else "clear", found, seen, bool(seen["overruled"]))


def _counts(levels: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Level by class, for the levels and classes that occur."""
    counts: np.ndarray = stats.contingency.crosstab(levels, classes).count
    return counts


def _beyond_chance(counts: np.ndarray, columns: int) -> bool:
    test = stats.chi2_contingency(counts, correction=False, lambda_="log-likelihood")
    return bool(test.pvalue < _FALSE_ALARMS / columns)


def target_copy(
    usable: UsableRows, skip: Collection[str], answers: AuditAnswers
) -> Finding[evidence.Giveaways]:
    names = [name for name in usable.of_kind("number", "category") if name not in skip]
    verdicts = {name: _judged(usable, name) for name in names}
    if not usable.has_classes and any(_CROWD <= v.strength < _RESCALED for v in verdicts.values()):
        # Among towns or firms, everything grows with size, and only an exact match is telling.
        doubtful = {
            name: each for name, each in verdicts.items() if _RESCALED <= each.strength < _EXACT
        }
        verdicts |= {name: each._replace(status="ask") for name, each in doubtful.items()}
    if usable.is_number(usable.target) and len(np.unique(usable.y)) > 2:
        numbers = [n for n in names if usable.is_number(n) and verdicts[n].status != "found"]
        how, parts = formula(usable, numbers)
        verdicts |= dict.fromkeys(parts, Verdict("found", 1.0, how))
    verdicts = {name: each for name, each in verdicts.items() if each.status != "clear"}
    if answers.time and answers.time in verdicts:  # a trend can follow time this closely
        verdicts[answers.time] = verdicts[answers.time]._replace(status="ask")
    seen = evidence.Giveaways(
        strength={name: each.strength for name, each in verdicts.items()},
        how={name: each.how for name, each in verdicts.items()},
        overruled=[],
        answered=[],
    )
    return _finding("target-copy", {n: each.status for n, each in verdicts.items()}, seen, answers)


def _judged(usable: UsableRows, name: str) -> Verdict:
    known = usable.codes[name] >= 0
    if known.mean() < 0.5 or usable.levels(name) < 2 or np.ptp(usable.y[known]) == 0:
        return Verdict("clear", 0.0)
    by_chance = _FALSE_ALARMS / len(usable.codes)

    def is_cut_into(classes: np.ndarray, column: str) -> bool:
        values = usable.frame[column].to_numpy()[known]
        return usable.is_number(column) and is_cut(values, classes[known], by_chance)

    if usable.has_classes and is_cut_into(usable.y, name):
        return Verdict("found", 1.0, "cut")
    if usable.levels(name) <= FINE_LEVELS and is_cut_into(usable.codes[name], usable.target):
        return Verdict("found", 1.0, "band")
    return (_against_classes if usable.has_classes else _against_values)(usable, name, known)


def _against_classes(usable: UsableRows, name: str, known: np.ndarray) -> Verdict:
    """Strength is the balanced accuracy of reading the class off the column."""
    levels, y = usable.codes[name][known], usable.y[known]
    is_number, most = usable.kinds[name] == "number", max(min(len(y) // 10, 20), y.max() + 2)
    if is_number and usable.levels(name) > most:
        if (share := explained(usable.frame[name].to_numpy()[known], y) ** 0.5) >= _RESCALED:
            return Verdict("found", share)
        levels = quantile_bins(levels, most)
    elif usable.levels(name) > max(len(y) / 5, most):
        return Verdict("clear", 0.0)  # with so many values, any column would seem to fit
    counts = _counts(levels, y)
    recall = counts / counts.sum(axis=0)
    strength = float(recall.max(axis=1).sum() / counts.shape[1])
    if strength < _STRONG or not _beyond_chance(counts, len(usable.codes)):
        return Verdict("clear", strength)
    precision = counts[np.arange(len(counts)), recall.argmax(axis=1)] / counts.sum(axis=1)
    is_recoded = usable.levels(name) <= counts.shape[1] and precision.min() >= 0.5
    return Verdict("found" if is_recoded and strength >= _RECODED else "ask", strength)


def _against_values(usable: UsableRows, name: str, known: np.ndarray) -> Verdict:
    """Strength is a correlation: of values, of ranks, or with the means of the categories."""
    levels, y = usable.codes[name][known], usable.y[known]
    if not usable.is_number(name) or usable.kinds[name] == "category":
        strength = explained(y, levels) ** 0.5 if usable.levels(name) <= len(y) / 5 else 0.0
    else:
        values = usable.frame[name].to_numpy()[known].clip(-LARGEST, LARGEST)
        pairs = (values, y), (levels, np.searchsorted(np.unique(y), y))
        strength = max(abs(float(np.corrcoef(*p)[0, 1])) for p in pairs if p[0].std() * p[1].std())
    by_luck = np.tanh(stats.norm.isf(_FALSE_ALARMS / len(usable.codes)) / max(len(y) - 3, 1) ** 0.5)
    if strength < max(_STRONG, by_luck):
        return Verdict("clear", strength)
    return Verdict("found" if strength >= _RESCALED else "ask", strength)


def missingness(usable: UsableRows, answers: AuditAnswers) -> Finding[evidence.Blanks]:
    gappy = [name for name, codes in usable.codes.items() if codes.min() < 0 <= codes.max()]
    statuses: dict[str, Status] = {}
    seen = evidence.Blanks(filled={}, overruled=[], answered=[])
    for name in gappy:
        counts = _counts(usable.codes[name] >= 0, usable.classes)
        filled = counts[1] / counts.sum(axis=0)
        # A class of a few rows can have any share by luck, so it sets neither extreme.
        sizeable = filled[counts.sum(axis=0) >= min(10, np.sort(counts.sum(axis=0))[-2:].min())]
        low, high = float(sizeable.min()), float(sizeable.max())
        apart = high - low + ROUNDING
        is_uneven = apart >= _UNEVEN and _beyond_chance(counts, len(gappy))
        if usable.has_classes:
            is_found = is_uneven and (apart >= _ONE_SIDED or low <= high / 10 + ROUNDING)
            is_found = is_found or _in_one_class_only(counts, len(gappy))
        else:  # only large houses have a pool to describe, and that is known beforehand
            is_found = is_uneven and apart >= _ONE_SIDED_FOR_NUMBERS
        if is_found or is_uneven:
            statuses[name], seen["filled"][name] = "found" if is_found else "ask", [low, high]
    return _finding("missingness", statuses, seen, answers)


def _in_one_class_only(counts: np.ndarray, columns: int) -> bool:
    """Whether one class has all of the blanks, or all of the values, beyond chance."""
    for row in counts:
        if np.count_nonzero(row) == 1:
            two_by_two = np.c_[counts[:, row > 0], counts[:, row == 0].sum(axis=1)]
            if stats.fisher_exact(two_by_two).pvalue < _FALSE_ALARMS / columns / len(row):
                return True
    return False


def identifier(
    usable: UsableRows, skip: Collection[str], answers: AuditAnswers
) -> Finding[evidence.Ids]:
    """An id that follows the target is found for now. Scoring tells whether it matters."""
    ids = [name for name in usable.of_kind("id") if name not in skip]
    in_order = {name: usable.classes[np.argsort(usable.codes[name], kind="stable")] for name in ids}
    strength = {name: agreement(each[1:], each[:-1]) for name, each in in_order.items()}
    telling = [name for name in ids if strength[name] > max(_TELLING_ID, 3 / len(usable.y) ** 0.5)]
    kept = [name for name in ids if name in answers.keep]
    seen = evidence.Ids(strength=strength, telling=telling, overruled=kept, answered=[])
    if standing := [name for name in telling if name not in kept]:
        return Finding("identifier", "found", standing, seen)
    if telling:
        return Finding("identifier", "found", telling, seen, overruled=True)
    return Finding("identifier", "clear", [name for name in ids if name not in kept], seen)
