"""Rows that belong to one person or thing."""

import re
from itertools import combinations

import numpy as np
import pandas as pd

from .. import evidence
from ..keys import Group, parts_of
from ..results import AuditAnswers, Finding
from .usable_rows import ENOUGH_COLUMNS, FINE_LEVELS, UsableRows, explained, quantile_bins, repeats

_FEWEST_GROUPS = 8  # unless its name says so, a column with fewer values is just a category
_FEWEST_STEMS = 5
_MOST_DISTINCT = 0.8  # of the rows: a column with more values hardly repeats
_MOST_DISTINCT_IF_NAMED = 0.98
_ALIKE = 0.6  # the share of the other columns' variance that lies between the groups
_SAME_TARGET = 0.5  # the share of the target's variance that lies between them
_FEWEST_COLLISIONS = 10  # that chance must give, for their absence to mean anything
_MOST_PARTS = 6
_MOST_PAIRED = 6  # columns, those with the fewest values first
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|subj|subject|patient|user|customer|client|person|participant|speaker"
    r"|student|device|account|household|session|mrn)s?([\W_]*(id|no|nr|number|code|#))?$)"
    r"|[a-z]I[Dd]$|编号|(患者|病人|用户|客户|受试者|姓名|学号|病历号)$"
)
# A column of numbers named "students" or "n_patient" counts people, and does not name one.
_COUNT_NAME = re.compile(r"(?i)(?<!id)s$|^(n|num|number|count|total)[\W_](?!.*id$)")
_CALENDAR_NAME = re.compile(
    r"(?i)(?<![a-z])(month|mnth|mon|mo|quarter|qtr|season|week|hour|hr|minute|time|year|yr|period)"
    r"s?(?![a-z])|day|[年季月周日时]"
)


def likely_group(usable: UsableRows, time: str | None) -> Group | None:
    """A column, a pair or a part of an id, whose repeated values look like people or things."""
    candidates = repeating_columns(usable, time, _MOST_DISTINCT_IF_NAMED)
    if named := [name for name in candidates if _has_id_name(usable, name)]:
        return Group(max(named, key=usable.levels))
    if time and (name := panel_unit(usable, time)):
        return Group(name)
    stems = (likely_stem(usable, name) for name in usable.of_kind("id", "text", "category"))
    return _relatives(usable, time) or next(filter(None, stems), None)


def _has_id_name(usable: UsableRows, name: str) -> bool:
    may_count = usable.is_number(name) or usable.levels(name) < _FEWEST_GROUPS
    is_flag = usable.is_number(name) and set(usable.frame[name].dropna()) <= {0, 1}
    return bool(_ID_NAME.search(name)) and not (is_flag or (may_count and _COUNT_NAME.search(name)))


def _relatives(usable: UsableRows, time: str | None) -> Group | None:
    """The column whose rows are most alike, or else the pair."""
    names = [name for name in repeating_columns(usable, time) if not _CALENDAR_NAME.search(name)]
    names = sorted(names[:ENOUGH_COLUMNS], key=usable.levels)
    many = [name for name in names if usable.levels(name) >= _FEWEST_GROUPS]
    alike = {Group(name): _likeness(usable, usable.codes[name], name) for name in many}
    if max(alike.values(), default=0) <= _ALIKE:
        for coarser, finer in combinations(names[:_MOST_PAIRED], 2):
            pair = Group(finer, beside=coarser)
            if FINE_LEVELS <= (codes := usable.numbers(pair)).max() + 1 <= len(codes) / 3:
                # A column with many values keeps its pairs together, and is easier to ask about.
                key = Group(finer) if finer in many else pair
                alike[key] = max(alike.get(key, 0), _likeness(usable, codes, finer, coarser))
    return max(alike, key=alike.__getitem__) if max(alike.values(), default=0) > _ALIKE else None


def repeating_columns(
    usable: UsableRows, time: str | None, most: float = _MOST_DISTINCT
) -> list[str]:
    return [
        name
        for name in usable.of_kind("category", "number", "id")
        if 2 <= usable.levels(name) <= most * np.sum(usable.codes[name] >= 0)
        and name != time
        and (not usable.is_number(name) or usable.is_whole(name))
    ]


def panel_unit(usable: UsableRows, time: str) -> str | None:
    """A column whose values come back at many times, but hardly ever twice at one time.

    The month may have a column of its own, and a unit may have a row for each of a few types.
    """
    repeating = sorted(repeating_columns(usable, time)[:ENOUGH_COLUMNS], key=usable.levels)
    calendar = [name for name in repeating if _CALENDAR_NAME.search(name)]
    others = [name for name in repeating if name not in calendar]
    for beside in [], calendar, *([name] for name in others[:_MOST_PAIRED]):
        when = usable.frame.groupby([time, *beside], dropna=False).ngroup().to_numpy()
        shuffled = np.random.default_rng(0).permutation(when)
        fewest = max([2, *(usable.levels(name) for name in beside if name in others)])
        for name in [name for name in others if usable.levels(name) > fewest]:
            unit = usable.codes[name] * (when.max() + 1)
            by_chance = repeats(unit + shuffled)
            if by_chance >= _FEWEST_COLLISIONS and repeats(unit + when) <= by_chance / 5:
                return name
    return None


def likely_stem(usable: UsableRows, name: str) -> Group | None:
    """The coarsest part of an id whose rows share their target or look alike."""
    ids = usable.frame[name]
    is_code = not usable.is_number(name) and ids.str.contains(" ").mean() < 0.5
    if not is_code or usable.levels(name) <= _MOST_DISTINCT * ids.count():
        return None
    parts = parts_of(ids)
    count = min(int(parts.str.len().max()), _MOST_PARTS)
    slices = [(0, -1), (0, -2), *((0, stop) for stop in range(1, count))]
    slices += [(start, start + 1) for start in range(1, count)]
    levels: dict[tuple[int, int], int] = {}
    for ends in slices if count > 1 else []:
        stems = pd.factorize(parts.str[slice(*ends)].str.join("_"))[0]
        size = int(stems.max()) + 1
        if not _FEWEST_STEMS <= size <= _MOST_DISTINCT * len(stems):
            continue
        shares_target = explained(usable.y.astype(float), stems) > _SAME_TARGET
        is_the_class = usable.has_classes and shares_target and size <= usable.y.max() + 1
        if not is_the_class and (shares_target or _likeness(usable, stems, name) > _ALIKE):
            levels[ends] = size
    return Group(name, min(levels, key=levels.__getitem__)) if levels else None


def _likeness(usable: UsableRows, codes: np.ndarray, name: str, beside: str = "") -> float:
    """How alike the rows that share a value are, from 0 to 1, beyond what `beside` explains."""
    others = [
        each for each in usable.of_kind("number")[:ENOUGH_COLUMNS] if each not in (name, beside)
    ]
    measured = [usable.frame[other].to_numpy() for other in others]
    # Neighbouring values of a measurement are alike too. Those of an id are not.
    coarse = usable.codes[name] // 4 + 1 if usable.is_number(name) else np.zeros_like(codes)
    coarse = coarse * (len(codes) + 1) + usable.codes.get(beside, 0) + 1
    shares = []
    for values in [*measured, usable.y.astype(float)]:
        exact = explained(values, codes)
        is_fixed = exact > 0.99 and codes.max() + 1 >= FINE_LEVELS and not beside
        follows_order = is_fixed and (
            explained(values, quantile_bins(codes, 4)) > 0.4 or explained(values, coarse) > 0.8
        )
        if is_fixed and not follows_order:
            return 1.0  # a fixed trait, such as a height or a diagnosis
        unexplained = 1 - explained(values, coarse) if exact else 1
        shares.append(max(0.0, 1 - (1 - exact) / unexplained) if unexplained > 0.1 else 0.0)
    *of_columns, of_target = shares
    # Rows that share their target need be only half as alike.
    return float(np.mean(of_columns)) * (1 + (of_target > _SAME_TARGET)) if len(others) > 1 else 0.0


def named_group(usable: UsableRows, name: str, suspected: Group | None) -> Group:
    """Naming an id that hardly repeats means the person or thing inside it, if there is one."""
    if suspected and name in suspected.columns:
        return suspected
    named = likely_stem(usable, name) or Group(name)
    # An answer that changes no split must not hide the column that would.
    return named if has_repeats(usable, named) else suspected or named


def has_repeats(usable: UsableRows, group: Group) -> bool:
    return repeats(usable.numbers(group)) > 0


def repeated_groups(
    usable: UsableRows, group: Group | None, answers: AuditAnswers
) -> Finding[evidence.Groups]:
    code, seen = "repeated-groups", evidence.Groups()
    if group is None:
        return Finding(code, "clear" if answers.group is False else "not-checked", [], seen)
    if not has_repeats(usable, group):
        return Finding(code, "clear", [group.column], evidence.Groups(named=group.column))
    values = group.values(usable.frame)
    sizes = values.value_counts()
    seen = evidence.Groups(groups=len(sizes), largest=int(sizes.max()))
    if group.parts:
        row = values.first_valid_index()
        seen["stem"] = [usable.frame[group.column][row], values[row]]
    if group.regions:
        seen["is_place"] = True
    if answers.group is False:
        return Finding(code, "clear", group.columns, seen, overruled=True)
    if answers.group in group.columns:
        return Finding(code, "found", group.columns, seen)
    if answers.group:
        seen["named"] = answers.group
    return Finding(code, "ask", group.columns, seen)
