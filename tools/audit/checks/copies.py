"""Rows that repeat others: exactly, under a new id or date, or in their text."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .. import evidence
from ..keys import Key, Near, Same, SameText, lies_within
from ..results import AuditAnswers, Finding, Status
from .usable_rows import FINE_LEVELS, UsableRows, label_text, repeats

_SHUFFLES = 5
_TIMES_CHANCE = 3  # repeats must outnumber those by chance this many times, and by this many rows
_SAME_TARGET = 0.8  # real copies bring their target with them
_RARE_TO_COMMON = 0.4  # real copies hit rare rows about as often as common ones
_MOST = 0.5  # of the rows: if more are copies, that is always worth a question
_LONG_TEXT = 20  # characters; two people may both write "Thank you"
EXAMPLES = 3  # pairs of copies that are shown


@dataclass(frozen=True)
class FoundCopies:
    status: Status
    exact: Key
    near: Near | None
    evidence: evidence.Copies

    @property
    def keys(self) -> tuple[Key, ...]:
        return (self.exact,) if self.near is None else (self.exact, self.near)


def find_copies(usable: UsableRows) -> FoundCopies:
    ids, dates = _ids(usable), usable.of_kind("date")
    ways = [_identical(usable, ids, [])]
    if dates and len(ids) + len(dates) < len(usable.codes):
        ways.append(_identical(usable, ids, dates))
    ways += [_same_text(usable, name) for name in usable.of_kind("text")]
    found = [way for way in ways if way.status == "found"]
    return max(found, key=lambda way: repeats(usable.numbers(way.exact)), default=ways[0])


def with_near(copies: FoundCopies, near: Near, usable: UsableRows) -> FoundCopies:
    exact, close = usable.numbers(copies.exact), usable.numbers(near)
    extra = repeats(usable.numbers(copies.exact, near)) - repeats(exact)
    if not extra:
        return copies
    distinct = ~pd.Series(exact).duplicated().to_numpy()
    seen = copies.evidence.copy()
    seen["near_copies"], seen["examples"] = extra, _pairs(close[distinct], usable.frame[distinct])
    return replace(copies, status="found", near=near, evidence=seen)


def keys_needed(keys: tuple[Key, ...], usable: UsableRows) -> tuple[Key, ...]:
    """Without the keys that the last one makes unnecessary, so that the script stays short."""
    last = usable.numbers(keys[-1])
    return (*(key for key in keys[:-1] if not lies_within(usable.numbers(key), last)), keys[-1])


def duplicate_rows(copies: FoundCopies, answers: AuditAnswers) -> Finding[evidence.Copies]:
    overruled = answers.keep_duplicates and copies.status != "clear"
    status = "clear" if overruled and copies.status == "ask" else copies.status
    seen = copies.evidence.copy()
    seen["overruled"] = answers.keep_duplicates
    return Finding("duplicate-rows", status, [], seen, overruled)


def _ids(usable: UsableRows) -> list[str]:
    """One or two all-distinct whole-number columns, among others that repeat, are ids too."""
    ids = usable.of_kind("id")
    distinct = [
        name
        for name in usable.of_kind("number", "category", "text")
        if usable.levels(name) == len(usable.y)
    ]
    return ids + (distinct if len(distinct) <= 2 and all(map(usable.is_whole, distinct)) else [])


def _identical(usable: UsableRows, ids: list[str], dates: list[str]) -> FoundCopies:
    names = [name for name in usable.codes if name not in ids + dates]
    if not names:
        alone = Same((usable.target,))
        return FoundCopies("clear", alone, None, _counted(usable, usable.numbers(alone)))
    key = Same((usable.target, *ids, *dates))
    numbers = usable.numbers(key)
    seen, count = _counted(usable, numbers), repeats(numbers)
    seen["apart_from"] = dates
    if not count:
        return FoundCopies("clear", key, None, seen)
    seen["by_chance"] = by_chance = _repeats_by_chance(usable, names, usable.classes)

    first = ~pd.Series(numbers).duplicated().to_numpy()
    is_copied = np.bincount(numbers)[numbers[first]] > 1
    # For each distinct row and each column, how many distinct rows have that value.
    sharing = np.array([np.bincount(c := usable.codes[name][first] + 1)[c] for name in names])
    has_own_values = (sharing[:, is_copied] == 1).sum(axis=0).max() >= 2
    is_excess = count > _TIMES_CHANCE * (by_chance + 1)
    looks_real = (
        any(usable.levels(name) >= FINE_LEVELS for name in names)
        and seen["copies"] >= _SAME_TARGET * count
        and (
            (is_excess and _hits_rare_rows(is_copied, np.log(sharing).sum(axis=0)))
            or (has_own_values and not by_chance)
        )
    )
    is_doubtful = is_excess and seen["copies"] >= count / 2
    if seen["copies"] > _MOST * len(numbers):
        # So many copies shape the classes, which then explain them away.
        whatever_class = _repeats_by_chance(usable, names, np.zeros(len(numbers)))
        looks_real, is_doubtful = looks_real or count > _TIMES_CHANCE * (whatever_class + 1), True
    status: Status = "found" if looks_real else "ask" if is_doubtful else "clear"
    return FoundCopies(status, key, None, seen)


def _repeats_by_chance(usable: UsableRows, names: list[str], classes: np.ndarray) -> float:
    """How many rows repeat when each column is shuffled by itself, within the classes."""
    rng = np.random.default_rng(0)
    keys = np.zeros((_SHUFFLES, len(usable.y)), dtype=np.int64)
    for name in names:
        hashed = rng.integers(2**62, size=usable.levels(name) + 1)[usable.codes[name]]
        keys += hashed[np.argsort(classes + rng.random(keys.shape))]
        if not any(map(repeats, keys)):
            break
    return float(np.mean([repeats(key) for key in keys]))


def _hits_rare_rows(is_copied: np.ndarray, commonness: np.ndarray) -> bool:
    """Chance repeats the rows that are made of common values."""
    middle = np.median(commonness)
    rare, common = is_copied[commonness <= middle], is_copied[commonness >= middle]
    return bool(rare.mean() >= _RARE_TO_COMMON * common.mean())


def _same_text(usable: UsableRows, name: str) -> FoundCopies:
    numbers = usable.numbers(SameText(name))
    seen = _counted(usable, numbers)
    seen["text"] = name
    is_long = usable.frame[name].str.len().to_numpy() >= _LONG_TEXT
    return FoundCopies(
        "found" if repeats(numbers[is_long]) else "clear", SameText(name), None, seen
    )


def _counted(usable: UsableRows, numbers: np.ndarray) -> evidence.Copies:
    rows = pd.DataFrame({"key": numbers, "label": usable.frame[usable.target].to_numpy()})
    copied = rows["label"][rows.duplicated()]
    one_class = usable.has_classes and copied.nunique() == 1 and len(copied) > 1
    return evidence.Copies(
        copies=len(copied),
        conflicts=int((rows.groupby("key")["label"].transform("nunique") > 1).sum()),
        by_chance=0.0,
        only_class=label_text(copied.iloc[0]) if one_class else None,
        overruled=False,
        apart_from=[],
        text=None,
        near_copies=0,
        examples=_pairs(numbers, usable.frame),
    )


def _pairs(numbers: np.ndarray, frame: pd.DataFrame) -> list[list[int]]:
    shown = pd.unique(numbers[pd.Series(numbers).duplicated()])[:EXAMPLES]
    return [(frame.index[numbers == number][:2] + 1).tolist() for number in shown]
